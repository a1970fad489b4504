"""What the network sees of a word: its spelling, cut up so that new words resemble known ones."""

import unicodedata
from functools import lru_cache
from itertools import groupby

from annotator.nlp.treebank.tree import Tree

ROOT = "root"
IN_MULTIWORD = "multiword"
_PREFIXES = (2, 3, 4, 5, 6)
_SUFFIXES = (1, 2, 3, 4, 5)
_LONGEST_FORM = 40
SPELLING_FEATURES = 2 + len(_PREFIXES) + len(_SUFFIXES)


@lru_cache(maxsize=20_000)
def spelling_features(form: str) -> tuple[str, ...]:
    """The word, its shape and its affixes, each marked with its kind."""
    form = unicodedata.normalize("NFKC", form[-_LONGEST_FORM:]).replace("’", "'")
    word = "".join("0" if letter.isdigit() else letter for letter in form.lower())
    return (
        f"w {word}",
        f"c {_shape(form)}",
        *(f"p {word[:size]}" for size in _PREFIXES if size <= len(word)),
        *(f"s {word[-size:]}" for size in _SUFFIXES if size < len(word)),
    )


def short_features(form: str) -> list[str]:
    """Its shape, and the affixes that are too short to give the word away."""
    word, shape, *affixes = spelling_features(form)
    longest = {"p": min(3, len(word) - 3), "s": 4}  # a feature's kind takes two characters
    return [shape, *(affix for affix in affixes if len(affix) - 2 <= longest[affix[0]])]


def words_in_multiwords(sentence: Tree) -> list[int]:
    return [word for token in sentence.tokens if token.is_multiword for word in token.span]


def _shape(form: str) -> str:
    """Runs of capitals, small letters, digits and punctuation, by Unicode category."""
    return "".join(category for category, _ in groupby(map(unicodedata.category, form)))[:8]


def language_feature(code: str | None) -> str:
    return f"l {code}"
