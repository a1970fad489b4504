"""Finds which lines of an edited sentence continue which lines of its earlier version.

Words, multiword tokens and empty nodes form one sequence, in the order of the file.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from annotator.nlp.treebank.tree import Token

WORD, MULTIWORD, EMPTY_NODE = KINDS = ("word", "multiword token", "empty node")

Signature = tuple[str, str, int]


class Hunk(NamedTuple):
    """The base's lines from `start` up to `end` became those from `new_start` up to `new_end`."""

    start: int
    end: int
    new_start: int
    new_end: int

    @property
    def growth(self) -> int:
        return (self.new_end - self.new_start) - (self.end - self.start)


class Alignment(NamedTuple):
    hunks: list[Hunk]
    sources: dict[int, int]  # for each line that continues one, the index of that line in the base


def kind_of(line: Token) -> str:
    return WORD if line.is_word else MULTIWORD if line.is_multiword else EMPTY_NODE


def signature(line: Token) -> Signature:
    """What must be equal for two lines to count as the same piece of text."""
    return kind_of(line), line.form, len(line.span) if line.is_multiword else 1


def align(base: Sequence[Token], edited: Sequence[Token]) -> Alignment:
    anchors = _anchors([signature(line) for line in base], [signature(line) for line in edited])
    sources = {new: old for old, new in anchors}
    hunks = []
    start = new_start = 0
    for end, new_end in [*anchors, (len(base), len(edited))]:
        if (start, new_start) != (end, new_end):
            hunks.append(hunk := Hunk(start, end, new_start, new_end))
            sources.update(_pairs_within(hunk, base, edited))
        start, new_start = end + 1, new_end + 1
    return Alignment(hunks, sources)


def _anchors(old: list[Signature], new: list[Signature]) -> list[tuple[int, int]]:
    """The index pairs of the lines that did not change."""
    shorter = min(len(old), len(new))
    prefix = next((i for i in range(shorter) if old[i] != new[i]), shorter)
    rest = shorter - prefix
    suffix = next((i for i in range(rest) if old[-1 - i] != new[-1 - i]), rest)
    middle = _common(old[prefix : len(old) - suffix], new[prefix : len(new) - suffix])
    return [
        *((i, i) for i in range(prefix)),
        *((prefix + i, prefix + j) for i, j in middle),
        *((len(old) - i, len(new) - i) for i in range(suffix, 0, -1)),
    ]


def _common(old: list[Signature], new: list[Signature]) -> list[tuple[int, int]]:
    """A longest common subsequence. One that moves no line is preferred."""
    lengths = [[0] * (len(new) + 1) for _ in range(len(old) + 1)]
    for i in reversed(range(len(old))):
        row, below = lengths[i], lengths[i + 1]
        for j in reversed(range(len(new))):
            row[j] = below[j + 1] + 1 if old[i] == new[j] else max(below[j], row[j + 1])
    if len(old) == len(new):
        in_place = [(i, i) for i in range(len(old)) if old[i] == new[i]]
        if len(in_place) == lengths[0][0]:
            return in_place
    common = []
    i = j = 0
    while i < len(old) and j < len(new):
        if old[i] == new[j]:
            common.append((i, j))
            i, j = i + 1, j + 1
        elif lengths[i + 1][j] >= lengths[i][j + 1]:
            i += 1
        else:
            j += 1
    return common


def _pairs_within(
    hunk: Hunk, base: Sequence[Token], edited: Sequence[Token]
) -> Iterator[tuple[int, int]]:
    """Respelled lines pair one for one. A split or joined word pairs with its first piece."""
    for kind in KINDS:
        old = [i for i in range(hunk.start, hunk.end) if kind_of(base[i]) == kind]
        new = [j for j in range(hunk.new_start, hunk.new_end) if kind_of(edited[j]) == kind]
        if len(old) == len(new):
            yield from zip(new, old, strict=True)
        elif kind == WORD:
            old_letters, old_starts = _spelling(base, old)
            new_letters, new_starts = _spelling(edited, new)
            if old_letters == new_letters:
                yield from ((j, old_starts[at]) for at, j in new_starts.items() if at in old_starts)


def _spelling(lines: Sequence[Token], indices: list[int]) -> tuple[str, dict[int, int]]:
    """The letters of some words, and which word starts at each offset in them."""
    forms = ["".join(lines[index].form.split()) for index in indices]
    offsets = accumulate(map(len, forms), initial=0)
    return "".join(forms), dict(zip(offsets, indices, strict=False))
