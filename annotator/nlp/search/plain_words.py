"""Turns a search for plain words into Grew requests."""

import re
import unicodedata
from itertools import combinations, islice, pairwise

from annotator.nlp.search.regexes import escaped

MOST_WORDS = 30
_LOOKS_LIKE_GREW = re.compile(r"\w\s*[{\[]|\w\s*->|\]->|\w\s*<<?\s*[^\W\d]|\w\.\w+\s*(=|<>)")
_MOST_WORDS_IN_TOKEN = 5
_MOST_READINGS = 32
_UNSPACED_SCRIPTS = ("CJK", "HIRAGANA", "KATAKANA")


def is_plain(text: str) -> bool:
    return not _LOOKS_LIKE_GREW.search(text)


def readings(text: str) -> list[list[str]]:
    """The ways in which a treebank may have cut the text into tokens, as typed first.

    `dell'Unione` may be one token, `dell'` and `Unione`, `dell` and `'Unione`, or three tokens.
    """
    text = " ".join(text.split())
    places = [place for place in range(1, len(text)) if _may_cut(text, place)]
    fewest_first = (cuts for n in range(len(places)) for cuts in combinations(places, n))
    chosen = [*islice(fewest_first, _MOST_READINGS - 1), tuple(places)]
    ways = (
        [word for start, end in pairwise([0, *cuts, len(text)]) for word in text[start:end].split()]
        for cuts in chosen
    )
    return [words for words in ways if len(words) <= MOST_WORDS]


def as_grew(words: list[str]) -> str:
    """A request for neighbours with these forms or lemmas, in any letter case.

    A multiword token is found by its own form too, and then its further words are stepped over.
    """
    values = [f"/{escaped(word)}/i" for word in words]
    names = ["X"] if len(words) == 1 else [f"X{n}" for n in range(1, len(words) + 1)]
    clauses = [
        f"{name} [form={value}]|[lemma={value}]|[textform={value}]"
        for name, value in zip(names, values, strict=True)
    ]
    filters = []
    for (x, y), value in zip(pairwise(names), values, strict=False):
        clauses += [f"{x} << {y}", f"length({x},{y}) <= {_MOST_WORDS_IN_TOKEN}"]
        filters += [
            f"without {{ {x} [textform<>{value}]; length({x},{y}) > 1 }}",
            f'without {{ Token$ [textform<>"_"]; {x} << Token$; Token$ << {y} }}',
        ]
    return "\n".join([f"pattern {{ {'; '.join(clauses)} }}", *filters])


def _may_cut(text: str, place: int) -> bool:
    """Beside punctuation, between Chinese or Japanese characters, and before English `n't`."""
    before, after = text[place - 1], text[place]
    if " " in (before, after) or unicodedata.category(after).startswith("M"):
        return False
    return _stands_alone(before) or _stands_alone(after) or bool(re.match("n['’]t", text[place:]))


def _stands_alone(character: str) -> bool:
    is_sign = unicodedata.category(character)[0] in "PS"
    return is_sign or unicodedata.name(character, "").startswith(_UNSPACED_SCRIPTS)
