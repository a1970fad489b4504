"""Describes the place after each unit of a text by hashed features, for the segmenter.

A unit is a letter in a script without spaces, and otherwise a run of letters or digits: a
syllable in Vietnamese. Place `i` lies between unit `i` and unit `i + 1`.
"""

import zlib
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from enum import StrEnum
from functools import cached_property, lru_cache
from itertools import product
from typing import Protocol

import numpy as np
import regex

from annotator.nlp.rawtext.pieces import UNSPACED, Piece, atoms, can_join, is_address, plain, shape

VECTOR_ROLES = 5  # the two encoder pieces on each side of a place, or the one piece around it

_CLASSES = regex.compile(
    r"(?P<numeral>[〇零一二三四五六七八九十百千万萬億亿兩两])|(?P<han>\p{Han})"
    r"|(?P<hiragana>\p{Hiragana})|(?P<katakana>[\p{Katakana}ー])"
    r"|(?P<leading_vowel>[เแโใไ])|(?P<final_vowel>[ะาำๅ])|(?P<marked>\p{Lo}\p{M})"
)
_LETTER = regex.compile(r".[\p{M}\p{Cf}]*", regex.DOTALL)
# Runs of units, as (start, length). A place's left neighbour is at 0, and its right one at 1.
_UNIT_RUNS = [(start, size) for size in (1, 2, 3) for start in range(-2, 5 - size)]
_UNIT_RUNS += [(start, 4) for start in range(-3, 2)]
_CLASS_RUNS = [(0, 2), (-1, 3), (0, 3), (-1, 4), (-2, 4), (0, 4)]
_LONGEST_PIECE = 8  # in characters, of those that are looked up in the encoder's vocabulary


class Kind(StrEnum):
    """The kinds of place that a segmenter can be asked about."""

    UNSPACED = "unspaced"  # between letters of a script without spaces
    LETTERS = "letters"  # between letters of any script
    SPACE = "space"  # a single space between letters or digits
    GAP = "gap"  # any spacing
    ANY = "any"


class EncodedText(Protocol):
    @property
    def offsets(self) -> np.ndarray:
        """[piece, 2]: where each of the encoder's pieces starts and ends, in characters."""

    @property
    def vectors(self) -> np.ndarray:
        """[piece, width]"""

    @property
    def number_of(self) -> Callable[[str], int | None]:
        """A piece's place in the encoder's vocabulary, which lists the commonest first."""


class Junctions:
    def __init__(self, text: str, *, by_letter: bool = False) -> None:
        """The text starts with a visible character."""
        self.text = text
        self.units = list(_letters(atoms(text)) if by_letter else atoms(text))
        gaps = np.array([len(unit.gap) for unit in self.units])
        self._next_starts = np.cumsum([len(unit.text) for unit in self.units] + gaps)
        self.offsets = self._next_starts - gaps  # of each place, before any spacing
        self._has_gap = gaps > 0
        is_word = np.array([unit.text[0].isalnum() for unit in self.units])
        self._between_words = is_word & _at(is_word, 1)

    def places(self, kinds: Collection[Kind]) -> np.ndarray:
        """The numbers of the places of any of these kinds."""
        chosen = np.zeros(len(self.units), bool)
        for kind in kinds:
            chosen |= self._is_of(kind)
        return np.flatnonzero(chosen[:-1])

    def _is_of(self, kind: Kind) -> np.ndarray:
        touching = self._between_words & ~self._has_gap
        if kind == Kind.UNSPACED:
            unspaced = np.array([UNSPACED.match(unit.text) is not None for unit in self.units])
            address = np.array([is_address(unit.text) for unit in self.units])
            return touching & (unspaced | _at(unspaced, 1)) & ~address & ~_at(address, 1)
        if kind == Kind.LETTERS:
            is_letter = np.array([unit.text[0].isalpha() for unit in self.units])
            return touching & is_letter & _at(is_letter, 1)
        if kind == Kind.SPACE:
            return self._between_words & np.array([can_join(unit.gap) for unit in self.units])
        return self._has_gap | (kind == Kind.ANY)

    def templates(self, encoded: EncodedText | None) -> list[Sequence[np.ndarray]]:
        """Each template's columns, which have a value for every place."""
        templates = list(self._unit_templates())
        if encoded:
            templates += [*self._piece_templates(encoded), *self._vocabulary_templates(encoded)]
        return templates

    def pieces_around(self, places: np.ndarray, encoded: EncodedText) -> np.ndarray:
        """[place, role]: the piece whose vector plays each role, or -1 where none does."""
        left, right = (side[places] for side in self._sides(encoded))
        following = np.where(right + 1 < len(encoded.offsets), right + 1, -1)
        none = np.full(len(places), -1)
        between = np.stack([left - 1, left, right, following, none], axis=1)
        inside = np.stack([none, none, none, none, left], axis=1)
        return np.where((left == right)[:, None], inside, between)

    @cached_property
    def _identities(self) -> np.ndarray:
        return np.array([_identity(unit.text) for unit in self.units], np.int64)

    @cached_property
    def _classes(self) -> np.ndarray:
        classes = np.array([_class(unit.text) for unit in self.units], np.int64)
        return classes + (self._has_gap & self._between_words)

    def _unit_templates(self) -> Iterator[Sequence[np.ndarray]]:
        units, classes = self._identities, self._classes
        for column, runs in ((units, _UNIT_RUNS), (classes, _CLASS_RUNS)):
            shifted = {step: _at(column, step) for step in range(-3, 5)}
            for start, size in runs:
                yield [shifted[start + step] for step in range(size)]
        yield units, _at(classes, 1)
        yield classes, _at(units, 1)
        yield _at(classes, -1), units, _at(classes, 1)
        yield classes, _at(units, 1), _at(classes, 2)
        yield units == _at(units, 1), _at(units, -1) == _at(units, 1), units == _at(units, 2)
        # How long the stretches between spaces are, on each side: Thai spaces out its clauses.
        stretch: np.ndarray = np.cumsum(self._has_gap) - self._has_gap
        length = (2 * np.log2(np.bincount(stretch)[stretch])).astype(int)
        yield (length * self._has_gap,)
        yield (_at(length, 1) * self._has_gap,)

    def _piece_templates(self, encoded: EncodedText) -> Iterator[Sequence[np.ndarray]]:
        """Where the encoder cuts the text is good evidence, since its pieces are common words."""
        unit, next_unit = self._identities, _at(self._identities, 1)
        kind, next_kind = self._classes, _at(self._classes, 1)
        starts, ends = encoded.offsets.T
        left, right = self._sides(encoded)
        inside = left == right
        pieces, lengths = self._hashes(starts, ends), np.minimum(ends - starts, 6)
        before = np.clip(self.offsets - starts[left], 0, 8)
        after = np.clip(ends[right] - self._next_starts, 0, 8)
        head = self._hashes(starts[left], self.offsets)
        tail = self._hashes(self._next_starts, ends[right])
        yield from ([head], [tail], [head, next_unit], [unit, tail])
        for columns in (
            [],
            [kind, next_kind],
            [before, after],
            [before, after, kind, next_kind],
            [before, after, _at(lengths, -1)[left]],
            [before, after, _at(lengths, 1)[right]],
            [pieces[left], before],
            [pieces[left], after],
            [pieces[right], before],
            [pieces[right], after],
            [pieces[left], pieces[right], before],
            [unit],
            [unit, before],
            [next_unit],
            [next_unit, after],
            [head],
            [head, next_kind],
            [tail],
            [tail, kind],
            [kind, next_kind, _at(kind, 2), after],
            [kind, next_kind, _at(kind, -1), before],
            [kind, next_kind, _at(inside, -1), _at(inside, 1)],
        ):
            yield inside, *columns

    def _vocabulary_templates(self, encoded: EncodedText) -> Iterator[Sequence[np.ndarray]]:
        """The encoder's vocabulary serves as a dictionary: which of its words meet at a place."""
        text, at = self.text, self.offsets
        rarities = np.zeros((_LONGEST_PIECE + 1, len(text) + 1), np.int64)  # [length, start]
        for size in range(1, _LONGEST_PIECE + 1):
            numbers = (encoded.number_of(text[i : i + size]) for i in range(len(text) - size + 1))
            found = [(number or 0).bit_length() for number in numbers]
            rarities[size, : len(found)] = found

        def rarity(before: int, after: int) -> np.ndarray:
            """Of the piece with so many characters on each side of the place; 0 if it is none."""
            return rarities[before + after, np.maximum(at - before, 0)] * (at >= before)

        def longest(spans: Sequence[tuple[int, int]]) -> np.ndarray:
            ranked = enumerate(sorted(spans, key=sum), start=1)
            return np.max([number * (rarity(*span) > 0) for number, span in ranked], axis=0)

        sizes, halves = range(2, _LONGEST_PIECE + 1), range(1, _LONGEST_PIECE // 2 + 1)
        ending, starting = longest([(n, 0) for n in sizes]), longest([(0, n) for n in sizes])
        across = longest(list(product(halves, halves)))
        yield from ([ending], [starting], [across], [ending, starting, across], [rarity(1, 1)])
        yield from ([rarity(2, 0), rarity(0, 2)], [rarity(1, 0), rarity(0, 1)])

    def _sides(self, encoded: EncodedText) -> list[np.ndarray]:
        """For each place, the piece that holds the character before it, and the one after it."""
        starts = encoded.offsets[:, 0]
        characters = (self.offsets - 1, self._next_starts)
        return [np.maximum(np.searchsorted(starts, at, "right") - 1, 0) for at in characters]

    def _hashes(self, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
        spans = zip(starts.tolist(), ends.tolist(), strict=True)
        return np.array([_hash(self.text[start:end].strip()) for start, end in spans], np.int64)


def hashed(templates: Sequence[Sequence[np.ndarray]], places: np.ndarray) -> np.ndarray:
    """[place, template]: a 32-bit hash of what each template finds at each place."""
    hashes = np.empty((len(places), len(templates)), np.uint32)
    for number, columns in enumerate(templates):
        mixed = np.full(len(places), number + 1, np.uint64)
        for column in columns:
            mixed = (mixed ^ column[places].astype(np.uint64)) * np.uint64(0x9E3779B97F4A7C15)
            mixed ^= mixed >> np.uint64(29)
        hashes[:, number] = mixed >> np.uint64(32)
    return hashes


def _letters(units: Iterable[Piece]) -> Iterator[Piece]:
    for unit in units:
        is_word = unit.text[0].isalpha() and not is_address(unit.text)
        *letters, last = _LETTER.findall(unit.text) if is_word else [unit.text]
        yield from (Piece(letter, "") for letter in letters)
        yield Piece(last, unit.gap)


def _at(column: np.ndarray, step: int) -> np.ndarray:
    """The value `step` units further on, or zero beyond the text."""
    margin = abs(step)
    return np.pad(column, margin)[margin + step : margin + step + len(column)]


def _hash(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))


@lru_cache(maxsize=1 << 14)
def _identity(unit: str) -> int:
    return _hash("0" * min(len(unit), 4) if unit.isdigit() else plain(unit))


@lru_cache(maxsize=1 << 14)
def _class(unit: str) -> int:
    found = _CLASSES.match(unit)
    return _hash((found and found.lastgroup) or shape(unit))
