"""Turns annotated sentences back into the running text that the tokeniser learns from."""

import unicodedata
from collections.abc import Iterable, Iterator
from itertools import pairwise

from annotator.nlp.rawtext.multiwords import Occurrence, are_storable
from annotator.nlp.rawtext.pieces import Piece, plain, windows
from annotator.nlp.treebank.sentence import Sentence, Token, split_items

_NO_TOKEN = Token("0", "")


def running_tokens(sentence: Sentence) -> list[Piece]:
    """The tokens with their spacing, which is guessed where the file does not give it."""
    tokens = sentence.surface_tokens
    if all(token.space_after for token in tokens[:-1]):
        gaps = [_usual_gap(left.form, right.form) for left, right in pairwise(tokens)]
    else:
        gaps = [_recorded_gap(token) for token in tokens[:-1]]
    gaps.append(_recorded_gap(tokens[-1]) or " ")
    return [Piece(token.form, gap) for token, gap in zip(tokens, gaps, strict=True)]


def occurrences(sentences: Iterable[Sentence]) -> Iterator[Occurrence]:
    for sentence in sentences:
        for before, token, after in windows(sentence.surface_tokens, 1, 1, _NO_TOKEN):
            forms = [token.form]
            if token.is_multiword:
                forms = [sentence.words[number - 1].form for number in token.span]
            if are_storable([token.form, *forms]):
                yield Occurrence(before.form, token.form, after.form, tuple(map(plain, forms)))


def _recorded_gap(token: Token) -> str:
    if not token.space_after:
        return ""
    spaces = [item for item in split_items(token.misc) if item.startswith("SpacesAfter=")]
    return "\n" if spaces and r"\n" in spaces[0] else " "


def _usual_gap(left: str, right: str) -> str:
    closes = right[0] in ".,;:!?" or unicodedata.category(right[0]) == "Pe"
    opens = unicodedata.category(left[-1]) == "Ps"
    elides = left[-1] in "'’" and left[0].isalpha() and right[0].isalpha()
    return "" if opens or elides or (closes and not right[-1].isalnum()) else " "
