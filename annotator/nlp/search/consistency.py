"""Finds inconsistent arcs: a phrase annotated in two ways, or a relation rare for its tags."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np

from annotator.nlp.search.column import Column, Rows, equal_rows
from annotator.nlp.spelling import rough_key
from annotator.nlp.treebank.tree import Tree

# How many words before and after a word make up a phrase around it, the shortest first.
_WINDOWS = ((0, 1), (1, 0), (1, 1), (0, 2), (2, 0), (1, 2), (2, 1), (2, 2))
_MARGIN = 2


@dataclass(frozen=True, eq=False)
class Phrases:
    """For each word, the repeated phrase around it that speaks most against its arc."""

    against: Rows  # copies with the commonest other annotation
    alike: Rows  # other copies that are annotated like this one
    before: Rows
    after: Rows

    @property
    def odds(self) -> np.ndarray:
        return np.log((self.against + 0.5) / (self.alike + 0.5))


@dataclass(frozen=True, eq=False)
class Rarity:
    """For each word, the other arcs between the same two tags."""

    alike: Rows  # with its relation, and on the same side
    total: Rows

    @property
    def surprise(self) -> np.ndarray:
        return np.log((self.total + 1) / (self.alike + 0.5))


def repeated_phrases(sentences: Sequence[Tree]) -> Phrases:
    """Variation n-grams (Boyd, Dickinson and Meurers, 2008), by the word whose arc varies."""
    gap = [None] * _MARGIN
    spaced = (chain(gap, (rough_key(word.form) for word in each.words), gap) for each in sentences)
    forms = Column.of(chain.from_iterable(spaced)).codes
    places = np.flatnonzero(forms)
    offsets, relations = _offsets(sentences), _column(sentences, "deprel")
    best = Phrases(*np.zeros((4, len(places)), np.int64))
    best_odds = np.full(len(places), -np.inf)
    for before, after in _WINDOWS:
        _, phrases, _ = equal_rows([forms[places + step] for step in range(-before, after + 1)])
        # Where the head is outside the phrase, the rest of the sentence decides the relation.
        is_inside = (-before <= offsets) & (offsets <= after) & (offsets != 0)
        arcs = [np.where(is_inside, column, 0) for column in (offsets + _MARGIN + 1, relations)]
        against, alike = _rivals(phrases, arcs)
        odds = np.log((against + 0.5) / (alike + 0.5))
        wins = (against + alike > 0) & (odds >= best_odds) & ((against > 0) | is_inside)
        best_odds[wins] = odds[wins]
        best.against[wins], best.alike[wins] = against[wins], alike[wins]
        best.before[wins], best.after[wins] = before, after
    return best


def rare_arcs(sentences: Sequence[Tree]) -> Rarity:
    tags, offsets = _column(sentences, "upos"), _offsets(sentences)
    head_tags = np.where(offsets == 0, 0, tags[np.arange(len(tags)) + offsets])
    _, pairs, totals = equal_rows([head_tags, tags])
    _, arcs, counts = equal_rows([pairs, _column(sentences, "deprel"), (offsets > 0).astype(int)])
    return Rarity(counts[arcs] - 1, totals[pairs] - 1)


def _rivals(phrases: Rows, arcs: list[Rows]) -> tuple[Rows, Rows]:
    """For each word: the size of the largest other variant of its phrase, and of its own less 1."""
    firsts, variants, sizes = equal_rows([phrases, *arcs])
    phrase_of = phrases[firsts]
    largest, second = np.zeros((2, len(firsts)), np.int64)
    np.maximum.at(largest, phrase_of, sizes)
    is_largest = sizes == largest[phrase_of]
    is_alone_on_top = is_largest & (np.bincount(phrase_of, is_largest)[phrase_of] == 1)
    np.maximum.at(second, phrase_of[~is_alone_on_top], sizes[~is_alone_on_top])
    against = np.where(is_alone_on_top, second[phrase_of], largest[phrase_of])
    return against[variants], sizes[variants] - 1


def _column(sentences: Sequence[Tree], name: str) -> Rows:
    return Column.of(getattr(word, name) for each in sentences for word in each.words).codes


def _offsets(sentences: Sequence[Tree]) -> Rows:
    """From each word to its head; 0 for a root."""
    words = (word for sentence in sentences for word in sentence.words)
    return np.fromiter((w.head_id - int(w.id) if w.head_id else 0 for w in words), np.int64)
