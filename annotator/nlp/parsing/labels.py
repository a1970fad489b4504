"""The labels that a sentence shows, and the parts that labels share."""

from collections.abc import Iterator
from typing import NamedTuple

from annotator.nlp.treebank.tree import BLANK, Tree, split_items

TAG_COLUMNS = ("upos", "xpos", "feats")
LABEL_COLUMNS = (*TAG_COLUMNS, "deprel")
ON_ROOT, ON_WORD = "root", "word"
OPEN = ""  # a tag that is not annotated; `_` in FEATS says that there are no features


class Tags(NamedTuple):
    upos: str
    xpos: str
    feats: str


def given_labels(sentence: Tree, column: str) -> list[str | None]:
    """Each word's label, or None where it is not annotated."""
    cells = [getattr(word, column) for word in sentence.words]
    if column == "feats" and any(cell != BLANK for cell in cells):
        # Among words that have features, a tagged word without any really has none.
        return [None if word.feats == word.upos == BLANK else word.feats for word in sentence.words]
    return [None if cell == BLANK else cell for cell in cells]


def given_tags(sentence: Tree) -> Iterator[Tags]:
    columns = (given_labels(sentence, column) for column in TAG_COLUMNS)
    for upos, xpos, feats in zip(*columns, strict=True):
        yield Tags(upos or OPEN, xpos or OPEN, feats or OPEN)


def base_of(relation: str) -> str:
    """`acl` for `acl:relcl`."""
    return relation.partition(":")[0]


def parts_of(feats: str) -> list[str]:
    """`Case=Nom` and `Number=Sing` for `Case=Nom|Number=Sing`."""
    return split_items(feats) if feats else []


def attribute_of(part: str) -> str:
    """`Case` for `Case=Nom`."""
    return part.partition("=")[0]
