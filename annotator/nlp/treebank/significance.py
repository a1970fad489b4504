"""How far a score could be chance: a seeded bootstrap that draws whole sentences."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

RESAMPLES = 1000
SIGNIFICANCE_LEVEL = 0.05
_DRAWS_AT_ONCE = 2_000_000

Interval = tuple[float, float]


@dataclass(frozen=True)
class Difference:
    """The second parse's score less the first's, in points."""

    points: float
    interval: Interval
    p_value: float  # two-sided

    @property
    def significant(self) -> bool:
        return self.p_value < SIGNIFICANCE_LEVEL


def is_significantly_worse(candidate: Sequence[int], rival: Sequence[int]) -> bool:
    """A one-sided test on the numbers of correct words in the same sentences."""
    if len(candidate) != len(rival):
        raise ValueError("a paired test needs the same sentences on both sides")
    if not len(candidate):
        return False
    gains = _resampled_sums(np.subtract(candidate, rival).reshape(-1, 1))
    return bool(np.mean(gains >= 0) < SIGNIFICANCE_LEVEL)


def intervals(tallies: Sequence[NDArray[np.int64]]) -> list[Interval]:
    """The 95% interval of each score, from its sentences' rows of (correct, gold, system)."""
    return [_middle(scores) for scores in _resampled_scores(tallies).T]


def difference(first: NDArray[np.int64], second: NDArray[np.int64]) -> Difference:
    """A paired test on two tallies of the same sentences."""
    scores = _resampled_scores([first, second])
    gains = scores[:, 1] - scores[:, 0]
    against = min(np.sum(gains <= 0), np.sum(gains >= 0))
    points = _scores(second.sum(axis=0)) - _scores(first.sum(axis=0))
    p_value = min(1.0, 2 * (int(against) + 1) / (RESAMPLES + 1))
    return Difference(round(float(points), 2), _middle(gains), round(p_value, 3))


def _resampled_scores(tallies: Sequence[NDArray[np.int64]]) -> NDArray[np.float64]:
    return _scores(_resampled_sums(np.hstack(tallies)).reshape(RESAMPLES, len(tallies), 3))


def _scores(sums: NDArray[np.float64]) -> NDArray[np.float64]:
    return 200 * sums[..., 0] / np.maximum(sums[..., 1] + sums[..., 2], 1)


def _resampled_sums(rows: NDArray[np.int64]) -> NDArray[np.float64]:
    """The column sums of each resample of the rows, drawn in batches to keep memory flat."""
    random = np.random.default_rng(0)
    size = len(rows)
    batch = max(1, _DRAWS_AT_ONCE // max(size, 1))
    values = rows.astype(np.float64)
    sums = []
    for done in range(0, RESAMPLES, batch):
        draws = random.integers(max(size, 1), size=(min(batch, RESAMPLES - done), size))
        sums.append(np.array([np.bincount(draw, minlength=size) for draw in draws]) @ values)
    return np.vstack(sums)


def _middle(values: NDArray[np.float64]) -> Interval:
    low, high = np.percentile(values, [2.5, 97.5])
    return round(float(low), 2), round(float(high), 2)
