"""Poly-co-occurrences: sequences of words that recur, with each occurrence counted only once."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from annotator.nlp.extraction.contexts import Contexts
from annotator.nlp.treebank.running_text import Indices

MAX_LENGTH = 40


@dataclass(frozen=True, eq=False)
class Recurrence:
    terms: list[str]
    places: Indices  # a row of tokens for each occurrence that no longer sequence accounts for


def recurrences(contexts: Contexts, most: int) -> list[Recurrence]:
    """The sequences that recur, those that cover the most words first.

    A sequence skips words that occur only once.
    """
    entries = np.flatnonzero(contexts.frequencies[contexts.codes] > 1)
    levels = list(_repeated(contexts, entries))
    reach = np.zeros(len(entries), dtype=np.int64)  # how far the listed sequences cover from here
    candidates = []
    for length, (begun, kinds) in reversed(list(enumerate(levels, start=2))):
        is_free = np.maximum.accumulate(reach)[begun] < begun + length
        begun, kinds = _recurring(begun[is_free], kinds[is_free])
        reach[begun] = np.maximum(reach[begun], begun + length)
        counts = np.bincount(kinds)
        commonest = np.argsort(-counts, kind="stable")[:most]
        candidates += [(int(counts[k]), length, k, begun, kinds) for k in commonest if counts[k]]
    candidates.sort(key=lambda candidate: (-candidate[0] * candidate[1], -candidate[0]))
    found = []
    for _, length, kind, begun, kinds in candidates[:most]:
        rows = entries[begun[kinds == kind][:, None] + np.arange(length)]
        terms = [contexts.terms[code] for code in contexts.codes[rows[0]]]
        found.append(Recurrence(terms, contexts.tokens[rows]))
    return found


def _repeated(contexts: Contexts, entries: Indices) -> Iterator[tuple[Indices, Indices]]:
    """For each length from 2 up, where repeated sequences start, and an id for each kind."""
    codes = contexts.codes[entries]
    goes_on = np.append(contexts.near(entries[:-1], entries[1:]), False)
    begun: Indices = np.arange(len(entries), dtype=np.int32)
    kinds = codes
    for last in range(1, MAX_LENGTH):
        grows = goes_on[begun + last - 1]
        begun = begun[grows]
        longer = kinds[grows].astype(np.int64) * len(contexts.terms) + codes[begun + last]
        begun, kinds = _recurring(begun, np.unique(longer, return_inverse=True)[1].astype(np.int32))
        if not len(begun):
            return
        yield begun, kinds


def _recurring(begun: Indices, kinds: Indices) -> tuple[Indices, Indices]:
    repeats = np.bincount(kinds)[kinds] > 1
    return begun[repeats], kinds[repeats]
