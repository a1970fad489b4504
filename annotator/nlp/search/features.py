"""Where a node's feature is in a CoNLL line: in a column, in FEATS or in MISC."""

import json
import re
from functools import cache
from importlib.resources import files

from annotator.nlp.treebank.tree import BLANK, Token, join_items, split_items

ANCHOR_FORM, EMPTY_FORM = "__0__", "__EMPTY__"
ANCHOR = Token("0", ANCHOR_FORM)
TEXTFORM, WORDFORM = "textform", "wordform"
FREQUENCY, CONFIDENCE, VALIDATION = "Frequency", "Confidence", "Validation"
COLUMNS = ("form", "lemma", "upos", "xpos", "feats", "deprel", "misc")
UNWRITABLE = ("id", "__id__", "head", "deprel", "deps", "__out__", FREQUENCY, VALIDATION)
_FORCED = {"__FEATS__": "feats", "__MISC__": "misc"}


def item_name(name: str) -> tuple[str, str | None]:
    """The name in the file, and the column if a prefix asks for one. `A__b` is `A[b]`."""
    column = next((column for prefix, column in _FORCED.items() if name.startswith(prefix)), None)
    bare = name.split("__", 2)[2] if column else name
    return re.sub(r"(?<=.)__(\w+)$", r"[\1]", bare), column


def layered_name(key: str) -> str:
    """`Number[psor]` is `Number__psor` in Grew."""
    return key.replace("[", "__").removesuffix("]")


def grew_name(key: str) -> str:
    """For an entry of FEATS. One that UD lacks needs the prefix, or a rule would add it to MISC."""
    name = layered_name(key)
    return name if is_morphological(key) else f"__FEATS__{name}"


def item_value(cell: str | None, key: str) -> str | None:
    if cell is None or key not in cell:
        return None
    pairs = (item.partition("=") for item in cell.split("|"))
    return next((value for name, _, value in pairs if name == key), None)


def is_morphological(key: str) -> bool:
    """Whether UD lists this feature. Its name then means FEATS, even if MISC has it too."""
    return key.partition("[")[0] in _ud_feature_names()


def feature_of(token: Token, name: str) -> str | None:
    if name in (*COLUMNS, "id", "head", "deps"):
        value = getattr(token, name)
        return None if value == BLANK and name != "form" else value
    key, column = _place(token, name)
    return item_value(getattr(token, column), key)


def with_feature(token: Token, name: str, value: str | None) -> Token:
    if name in COLUMNS:
        return token._replace(**{name: value or BLANK})  # type: ignore[arg-type]
    if value == feature_of(token, name):
        return token
    key, column = _place(token, name)
    if column == "misc":
        return token.with_misc(key, value)
    items = [item for item in split_items(token.feats) if item.partition("=")[0] != key]
    added = [] if value is None else [f"{key}={value}"]
    return token._replace(feats=join_items(sorted(items + added, key=str.lower)))


def _place(token: Token, name: str) -> tuple[str, str]:
    key, column = item_name(name)
    if column is None:
        is_there = item_value(token.feats, key) is not None
        column = "feats" if is_there or is_morphological(key) else "misc"
    return key, column


@cache
def _ud_feature_names() -> frozenset[str]:
    """The feature names of all the languages that UD's validator knows."""
    listing = json.loads((files("udtools") / "data" / "feats.json").read_bytes())
    return frozenset(key.partition("[")[0] for each in listing["features"].values() for key in each)
