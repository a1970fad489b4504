"""Turns annotated sentences back into the running text that the tokeniser learns from."""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from annotator.nlp.rawtext.multiwords import Occurrence, are_storable
from annotator.nlp.rawtext.pieces import Piece, plain
from annotator.nlp.treebank.tree import Token, Tree, split_items


class Example(NamedTuple):
    tokens: list[Piece]
    occurrences: list[Occurrence]


def example_of(sentence: Tree) -> Example:
    tokens = sentence.surface_tokens
    return Example(_spaced(tokens), list(_occurrences(tokens, sentence.words)))


def _spaced(tokens: list[Token]) -> list[Piece]:
    """The tokens with their spacing, which is guessed where the file does not give it."""
    if all(token.space_after for token in tokens[:-1]):
        gaps = [_usual_gap(left.form, right.form) for left, right in pairwise(tokens)]
    else:
        gaps = [_recorded_gap(token) for token in tokens[:-1]]
    gaps.append(_recorded_gap(tokens[-1]) or " ")
    return [Piece(token.form, gap) for token, gap in zip(tokens, gaps, strict=True)]


def _occurrences(tokens: list[Token], words: Sequence[Token]) -> Iterator[Occurrence]:
    forms = ["", *(token.form for token in tokens), ""]
    for before, token, after in zip(forms, tokens, forms[2:], strict=False):
        parts: tuple[str, ...] = (plain(token.form),)
        if token.is_multiword:
            parts = tuple(plain(words[number - 1].form) for number in token.span)
        if are_storable([token.form, *parts]):
            yield Occurrence(before, token.form, after, parts)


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
