"""Reads one token's line, and checks that a sentence's IDs are in order."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from annotator.nlp.errors import InputError
from annotator.nlp.treebank.layout import Layout
from annotator.nlp.treebank.tree import BLANK, MAX_WORDS, Token

MAX_TOKEN_CHARACTERS = 20_000
HOLDS_NUL = "the line holds a NUL character; if the file is UTF-16, name its encoding"

_NUMBER = "[1-9][0-9]{0,5}"
_ID = re.compile(rf"{_NUMBER}(-{_NUMBER})?|(0|{_NUMBER})\.{_NUMBER}")
_HEAD = re.compile(rf"_|0|{_NUMBER}")
_WORD_IDS = frozenset(map(str, range(1, MAX_WORDS + 1)))  # most lines then need no regex


class LineFault(NamedTuple):
    line: int
    cause: str


def read_token(line: str, layout: Layout, place: int = 0) -> Token:
    """`place` is the ID, in a layout that has no column for it."""
    if "\0" in line:
        raise InputError(HOLDS_NUL)
    if len(line) > MAX_TOKEN_CHARACTERS:
        raise InputError(f"the line has over {MAX_TOKEN_CHARACTERS:,} characters")
    count = len(layout.columns)
    cells = _with_arguments(line, count) if layout.spreads_arguments else _cells(line, count)
    token = layout.token(cells, place)
    if token.id in _WORD_IDS and token.head in _WORD_IDS:
        return token
    if not _ID.fullmatch(token.id):
        cause = f"ID {token.id[:20]!r} is not a number, a range (2-3) or an empty node (2.1)"
        if token.id.startswith('"'):
            raise InputError(f"{cause}; save the file without quotation marks around its cells")
        raise InputError(f"{cause}; start a title or a note with #")
    if token.is_multiword and len(token.span) < 2:
        raise InputError(f"the range {token.id} must run from a lower ID to a higher one")
    if not _HEAD.fullmatch(token.head):
        raise InputError(f"HEAD {token.head[:20]!r} is not a word's ID, 0 or _")
    return token


def _cells(line: str, count: int) -> list[str]:
    cells = line.strip(" ").split("\t")
    if len(cells) == count and " " not in line and "" not in cells:
        return cells
    if len(cells) >= count and not "".join(cells[count:]).strip():
        return [cell.strip(" ") or BLANK for cell in cells[:count]]
    if len(spaced := line.split()) == count:
        return spaced
    cause = f"expected {count} columns separated by tabs, found {len(cells)}"
    if len(cells) > 1:
        raise InputError(cause)
    if max(line.count(","), line.count(";")) >= count - 1:
        raise InputError(f"{cause}; save the file with tabs, not commas or semicolons")
    raise InputError(f"{cause}; start a title or a note with #")


def _with_arguments(line: str, count: int) -> list[str]:
    """The last of the `count` cells takes all that remain, and is empty if none do."""
    width = line.strip().count("\t") + 1
    cells = _cells(line, max(width if width >= count - 1 else len(line.split()), count - 1))
    if any(" " in cell for cell in cells[count - 1 :]):
        raise InputError("a semantic role holds a space; remove it")
    return [*cells[: count - 1], " ".join(cells[count - 1 :])]


def check_numbering(numbered_tokens: Sequence[tuple[int, Token]]) -> Iterator[LineFault]:
    """Words count up from 1. A range comes just before its words, and node 3.1 after word 3."""
    word_count = sum([token.id.isdigit() for _, token in numbered_tokens])
    first_line = numbered_tokens[0][0]
    if word_count == 0:
        yield LineFault(first_line, "the sentence has no words")
    if word_count > MAX_WORDS:
        yield LineFault(first_line, f"the sentence has over {MAX_WORDS:,} words; split it")
    last_word = last_empty = covered = 0
    for number, token in numbered_tokens:
        if token.id.isdigit():
            if int(token.id) != last_word + 1:
                hint = "; is a blank line missing above it?" if token.id == "1" else ""
                if number == first_line:
                    hint = "; is there a blank line too many above it?"
                yield LineFault(number, f"expected word {last_word + 1}, found {token.id}{hint}")
            last_word, last_empty = int(token.id), 0
        elif token.is_multiword:
            if token.span.start != last_word + 1 or token.span.start <= covered:
                cause = "must stand just before its first word, and overlap no other"
                yield LineFault(number, f"the range {token.id} {cause}")
            elif token.span[-1] > word_count:
                yield LineFault(number, f"the range {token.id} runs past the last word")
            covered = token.span[-1]
        else:
            last_empty += 1
            if token.id != (expected := f"{last_word}.{last_empty}"):
                yield LineFault(number, f"expected empty node {expected}, found {token.id}")
