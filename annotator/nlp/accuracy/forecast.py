"""Forecasts a learning curve, with its uncertainty, or says why the points cannot carry one.

The error is taken to fall by a power law towards a floor: `floor + drop * (1 + words / head) **
-pace`, where `head` stands for what the first model already knew. A few noisy points fit many such
curves, so the forecast draws curves at random, each as often as it explains the points.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from annotator.nlp.tables.table import Cell, Row, Table

MIN_POINTS = 5
_FITTED_POINTS = 12  # successive models share their errors, so more points add little knowledge
_REACH = 3  # times the words so far; the forecast says nothing beyond that
_DRAWS, _KEPT = 10_000, 1000
_LEAST_NOISE = 0.15  # LAS points, as between two trainings on the same data
_CLEAR_RISE = 3  # standard errors
_BAND = (10, 50, 90)

Floats = NDArray[np.float64]


class Point(NamedTuple):
    words: int
    score: float


class Estimate(NamedTuple):
    words: int
    low: float
    middle: float
    high: float


@dataclass(frozen=True)
class Forecast:
    message: str
    curve: Sequence[Estimate] = ()  # empty where there is no forecast
    words_per_point: tuple[int, int, int | None] | None = None  # low, likeliest, high if in reach

    def to_json(self) -> dict[str, Any]:
        amounts = self.words_per_point
        return {
            "message": self.message,
            "words_per_point": amounts and dict(zip(Estimate._fields[1:], amounts, strict=True)),
            "curve": [estimate._asdict() for estimate in self.curve],
        }


def forecast(points: Sequence[Point], at: Sequence[int] | None = None) -> Forecast:
    """Estimate the scores at these numbers of words, by default from the first point onwards."""
    latest = dict(points)
    if len(latest) < MIN_POINTS:
        return Forecast(
            f"No forecast yet: it takes models from {MIN_POINTS} different amounts of correcting, "
            f"and there {'is' if len(latest) == 1 else 'are'} {len(latest)}."
        )
    first, last = min(latest), max(latest)
    words, scores = _thinned(latest)
    curves = _likely_curves(words - first, scores)
    if curves is None:
        return Forecast("No forecast: so far the score has not risen clearly above its own noise.")
    places = np.linspace(first, 2 * last - first, 41) if at is None else np.array(at)
    bands = np.percentile(curves.observed_at(places - first), _BAND, axis=0).T.round(2).tolist()
    curve = [Estimate(round(x), *band) for x, band in zip(places.tolist(), bands, strict=True)]
    low, middle, high = _words_for_one_point(curves, last - first)
    if low is None or middle is None:
        more = _rounded(_REACH * (last - first))
        message = f"The curve is levelling off: one more LAS point would take over {more:,} words."
        return Forecast(message, curve)
    spread = f"{low:,} to {high:,}" if high else f"at least {low:,}"
    message = f"About {middle:,} more words for one more LAS point (likely {spread})."
    return Forecast(message, curve, (low, middle, high))


def forecast_table(result: Forecast) -> Table:
    ahead = result.curve[len(result.curve) // 2 :: 5]  # the first half is the fit to the past
    rows = [Row(str(each.words), [Cell(each.middle, (each.low, each.high))]) for each in ahead]
    note = f"{result.message} The ranges are 80% intervals." if rows else result.message
    return Table("forecast", "Forecast", note, "Words corrected", ["LAS"], rows, closed=["LAS"])


class _Curves(NamedTuple):
    """Many curves at once: each field has a row for each."""

    head: Floats
    pace: Floats
    drop: Floats
    ceiling: Floats
    noise: Floats  # of a single model's score around the curve

    def at(self, words: Floats) -> Floats:
        return self.ceiling - self.drop * _decay(words, self.head, self.pace)

    def observed_at(self, words: Floats) -> Floats:
        """What a single model would score, its own luck included."""
        luck = self.noise * np.random.default_rng(1).normal(size=self.noise.shape)
        return (self.at(words) + luck).clip(0, 100)


def _decay(words: Floats, head: Floats, pace: Floats) -> Floats:
    return (1 + words / head) ** -pace


def _likely_curves(words: Floats, scores: Floats) -> _Curves | None:
    """Importance sampling of the posterior. None unless the scores clearly rise.

    Given a head and a pace, the rest is a straight-line regression of the scores on the decay.
    """
    random = np.random.default_rng(0)
    size, freedom = (_DRAWS, 1), len(words) - 2
    head = words[-1] * 10 ** random.uniform(-2, 1, size)
    pace = 10 ** random.uniform(-1.3, 0.2, size)
    decay = _decay(words, head, pace)
    mean_decay = decay.mean(axis=1, keepdims=True)
    x, y = decay - mean_decay, scores - scores.mean()
    spread = (x * x).sum(axis=1, keepdims=True)
    slope = x @ y[:, None] / spread
    misfit = ((y - slope * x) ** 2).sum(axis=1, keepdims=True) + freedom * _LEAST_NOISE**2
    rise = -slope / np.sqrt(misfit / freedom / spread)

    noise = np.sqrt(misfit / random.chisquare(freedom, size))
    drop = random.normal(-slope, noise / np.sqrt(spread))
    ceiling = random.normal(scores.mean(), noise / np.sqrt(len(words))) + drop * mean_decay
    possible = (drop > 0) & (ceiling <= 100)
    weights = (possible * (misfit / misfit.min()) ** (-freedom / 2)).ravel()
    if rise.flat[misfit.argmin()] < _CLEAR_RISE or not weights.any():
        return None
    kept = random.choice(_DRAWS, _KEPT, p=weights / weights.sum())
    return _Curves(head[kept], pace[kept], drop[kept], ceiling[kept], noise[kept])


def _words_for_one_point(curves: _Curves, so_far: int) -> list[int | None]:
    """The low, likeliest and high amounts; None for one that is out of reach."""
    more = np.geomspace(1, _REACH * so_far, 400)
    enough = curves.at(so_far + more) - curves.at(np.array([so_far])) >= 1
    needed = np.where(enough[:, -1], more[enough.argmax(axis=1)], np.inf)
    amounts = np.percentile(needed, _BAND, method="nearest").tolist()
    return [None if amount == np.inf else _rounded(amount) for amount in amounts]


def _thinned(scores: dict[int, float]) -> tuple[Floats, Floats]:
    """At most a dozen points, evenly spaced in the order of their words."""
    ordered = np.array(sorted(scores.items()), dtype=np.float64)
    kept = np.linspace(0, len(ordered) - 1, min(len(ordered), _FITTED_POINTS)).round().astype(int)
    return ordered[kept, 0], ordered[kept, 1]


def _rounded(words: float) -> int:
    """Two significant figures, since the forecast knows no more."""
    return max(1, round(float(f"{words:.2g}")))
