"""Lafon's specificities: how unlikely a term's count in a part of a text is, by chance alone."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from annotator.nlp.treebank.running_text import Indices

Floats = NDArray[np.float64]
_NEGLIGIBLE = 1e-17


@dataclass(frozen=True)
class Keyword:
    term: str
    count: int  # in the relevant sentences
    total: int  # in those and the ones that they are compared with
    specificity: float


def keywords(terms: list[str], counts: Indices, totals: Indices) -> list[Keyword]:
    """Every term that occurs, from the most overused to the most underused."""
    present = np.flatnonzero(totals)
    scores = specificities(counts[present], totals[present])
    found = [
        Keyword(terms[code], int(counts[code]), int(totals[code]), score)
        for code, score in zip(present.tolist(), scores.tolist(), strict=True)
    ]
    return sorted(found, key=lambda keyword: (-keyword.specificity, keyword.term))


def specificities(counts: Indices, totals: Indices) -> Floats:
    """-log10 P(X ≥ count) for an overused term, and log10 P(X ≤ count) for an underused one.

    X is hypergeometric: the part's `sum(counts)` words are drawn from all `sum(totals)`.
    """
    part, whole = int(counts.sum()), int(totals.sum())
    pairs, places = np.unique(counts * (whole + 1) + totals, return_inverse=True)
    distinct = (divmod(pair, whole + 1) for pair in pairs.tolist())
    scores = [_specificity(count, total, part, whole) for count, total in distinct]
    return np.array(scores, dtype=np.float64)[places]


def _specificity(count: int, total: int, part: int, whole: int) -> float:
    if count * whole >= total * part:
        return max(0.0, -_log10_upper_tail(count, total, part, whole))
    # Too few in the part is too many in the rest.
    return min(0.0, _log10_upper_tail(total - count, total, whole - part, whole))


def _log10_upper_tail(count: int, total: int, part: int, whole: int) -> float:
    """The first probability stays a logarithm, and the others are summed as multiples of it."""
    first = (
        _log_choose(total, count)
        + _log_choose(whole - total, part - count)
        - _log_choose(whole, part)
    )
    multiple = tail = 1.0
    for drawn in range(count, min(total, part)):
        multiple *= (total - drawn) * (part - drawn)
        multiple /= (drawn + 1) * (whole - total - part + drawn + 1)
        tail += multiple
        if multiple < _NEGLIGIBLE * tail:
            break
    return (first + math.log(tail)) / math.log(10)


def _log_choose(n: int, k: int) -> float:
    return math.lgamma(n + 1) - math.lgamma(k + 1) - math.lgamma(n - k + 1)
