"""Which words keep company in some sentences: co-occurrences, collocations and their places."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from annotator.nlp.extraction.syntax import escaped
from annotator.nlp.extraction.text import Text, term_of
from annotator.nlp.treebank.running_text import Indices, Mask
from annotator.nlp.treebank.tree import BLANK, is_punctuation

WINDOW = 14  # two words co-occur within a stretch of this many, with no punctuation in it
POSITIONS = (*range(-7, 0), *range(1, 8))

_FUNCTION_TAGS = frozenset("ADP AUX CCONJ DET PART PRON PUNCT SCONJ SYM".split())
_FUNCTION_SHARE = 0.004  # without tags, a term this common is taken for a function word
_FUNCTION_COUNT = 30


@dataclass(frozen=True)
class Pair:
    first: str
    second: str
    count: int
    association: float  # logDice: 14 if each always comes with the other, 1 less for half as often


@dataclass(frozen=True)
class Collocate:
    term: str
    counts: list[int]  # at each of POSITIONS


class Contexts:
    """The tokens of the chosen sentences. Each array has one entry for each token."""

    def __init__(self, text: Text, sentences: Indices, *, every_word: bool = False) -> None:
        terms = text.written.terms
        stops = terms.where(is_punctuation)
        kept = np.isin(text.sentence_of_token, sentences) & ~stops
        self.terms = terms.values
        self.tokens = np.flatnonzero(kept if every_word else kept & _is_content(text))
        self.codes = terms.codes[self.tokens].astype(np.int64)
        self.stretches = (np.cumsum(stops) + text.sentence_of_token)[self.tokens]
        self.frequencies = np.bincount(self.codes, minlength=len(self.terms))

    def commonest(self, most: int) -> list[str]:
        codes = np.argsort(-self.frequencies, kind="stable")[:most]
        return [self.terms[code] for code in codes if self.frequencies[code]]

    def strongest_pairs(self, most: int, *, by_association: bool) -> list[Pair]:
        """The most strongly associated pairs of words, among those seen together at least twice."""
        keys, counts = self._pair_counts
        keys, counts = keys[counts > 1], counts[counts > 1]
        first, second = np.divmod(keys, len(self.terms))
        shares = counts / (self.frequencies[first] + self.frequencies[second])
        order = np.lexsort((-counts, -shares) if by_association else (-shares, -counts))
        return [self._pair(first[i], second[i], counts[i]) for i in order[:most]]

    def matrix(self, terms: Sequence[str]) -> list[list[Pair]]:
        keys, counts = self._pair_counts
        codes = [self._code(term) for term in terms]

        def cell(first: int, second: int) -> Pair:
            key = min(first, second) * len(self.terms) + max(first, second)
            place = np.searchsorted(keys, key)
            is_there = place < len(keys) and keys[place] == key
            return self._pair(first, second, counts[place] if is_there else 0)

        return [[cell(first, second) for second in codes] for first in codes]

    def collocates(self, pivot: str, most: int) -> list[Collocate]:
        left, right = self._neighbours
        code = self._code(pivot)
        before, after = self.codes[right] == code, self.codes[left] == code
        others = np.concatenate([left[before], right[after]])
        pivots = np.concatenate([right[before], left[after]])
        offsets = self.tokens[others] - self.tokens[pivots]
        counts = np.stack(
            [
                np.bincount(self.codes[others[offsets == position]], minlength=len(self.terms))
                for position in POSITIONS
            ],
            axis=1,
        )
        totals = counts.sum(axis=1)
        codes = np.argsort(-totals, kind="stable")[:most]
        return [Collocate(self.terms[c], counts[c].tolist()) for c in codes if totals[c]]

    def meetings(self, first: str, second: str, position: int | None = None) -> Indices:
        """The two tokens of each co-occurrence in which `second` is at the given distance from
        `first`.
        """
        left, right = self._neighbours
        one, other = self._code(first), self._code(second)
        in_order = (self.codes[left] == one) & (self.codes[right] == other)
        reverse = (self.codes[left] == other) & (self.codes[right] == one)
        if position is None:
            chosen = in_order | reverse
        else:
            chosen = in_order if position > 0 else reverse
            chosen &= self.tokens[right] - self.tokens[left] == abs(position)
        found = np.stack([self.tokens[left[chosen]], self.tokens[right[chosen]]], axis=1)
        return found[np.lexsort(found.T[::-1])]

    def near(self, left: Indices, right: Indices) -> Mask:
        same_stretch = self.stretches[left] == self.stretches[right]
        return same_stretch & (self.tokens[right] - self.tokens[left] < WINDOW)

    @cached_property
    def _neighbours(self) -> tuple[Indices, Indices]:
        """The two tokens of every co-occurrence, the earlier one first."""
        lefts, rights = [], []
        left = np.arange(len(self.tokens))
        for step in range(1, WINDOW):
            left = left[left + step < len(self.tokens)]
            left = left[self.near(left, left + step)]
            lefts.append(left)
            rights.append(left + step)
        return np.concatenate(lefts), np.concatenate(rights)

    @cached_property
    def _pair_counts(self) -> tuple[Indices, Indices]:
        left, right = (self.codes[entries] for entries in self._neighbours)
        keys = np.minimum(left, right) * len(self.terms) + np.maximum(left, right)
        return np.unique(keys, return_counts=True)

    def _pair(self, first: int, second: int, count: int) -> Pair:
        both = self.frequencies[first] + self.frequencies[second]
        association = round(14 + float(np.log2(2 * count / both)), 2) if count else 0.0
        return Pair(self.terms[first], self.terms[second], int(count), association)

    @cached_property
    def _codes(self) -> dict[str, int]:
        return {term: code for code, term in enumerate(self.terms)}

    def _code(self, term: str) -> int:
        """The term's number. A term that the text lacks gets -1, which matches nothing."""
        return self._codes.get(term_of(term), -1)


def draft_rule(text: Text, places: Indices) -> str:
    """Writes a rule that matches every given place, with a phrase for each order of the words."""
    terms = text.written.terms
    codes, lags = terms.codes[places], np.diff(places, axis=1) - 1
    orders, counts = np.unique(codes, axis=0, return_counts=True)
    phrases = []
    for order in orders[np.argsort(-counts, kind="stable")]:
        widest = lags[(codes == order).all(axis=1)].max(axis=0).tolist()
        first, *rest = (escaped(terms.values[code]) for code in order)
        gaps = (f"LAG{lag} " if lag else "" for lag in widest)
        phrases.append(" ".join([first, *map(str.__add__, gaps, rest)]))
    return " OR ".join(f'"{phrase}"' for phrase in phrases)


def _is_content(text: Text) -> Mask:
    """For each token, whether it holds a word that is not a function word."""
    terms = text.form.terms.codes
    counts = np.bincount(terms)[terms]
    is_common = counts > max(_FUNCTION_COUNT, _FUNCTION_SHARE * len(terms))
    untagged = text.upos.where(lambda tag: tag == BLANK or not text.has_universal_tags)
    is_function = np.where(untagged, is_common, text.upos.where(_FUNCTION_TAGS.__contains__))
    return np.bincount(text.token_of[~is_function], minlength=len(text.space_after)) > 0
