"""Logistic regression that says whether to cut a text, from hashed features and encoder vectors.

Each weight keeps its precision, a diagonal Laplace approximation of how much evidence it rests
on. Further training moves it that much less, so an update needs few of the old sentences.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from typing import NamedTuple

import numpy as np

from annotator.nlp.rawtext.junctions import VECTOR_ROLES

MAX_FEATURES = 60_000
_PRIOR_PRECISION = 0.3
_VECTOR_SCALE = 0.2  # a standardised dimension counts this much beside a hashed feature
_ITERATIONS = 60
_PRECISION_STEPS = 8  # precisions are stored in one byte, with this many steps for each doubling


class Places(NamedTuple):
    features: np.ndarray  # [place, template]
    pieces: np.ndarray | None = None  # [place, role], indices into `vectors` or -1
    vectors: np.ndarray | None = None  # [piece, width]


@dataclass(frozen=True, eq=False)
class CutModel:
    keys: np.ndarray = field(
        default_factory=lambda: np.zeros(0, np.uint32)
    )  # the features' hashes, in order
    # A value for each key, and then for each dimension of the vectors in each role.
    weights: np.ndarray = field(default_factory=lambda: np.zeros(0, np.float16))
    precisions: np.ndarray = field(default_factory=lambda: np.zeros(0, np.uint8))
    mean: np.ndarray = field(
        default_factory=lambda: np.zeros(0, np.float32)
    )  # [width], to standardise the vectors
    deviation: np.ndarray = field(default_factory=lambda: np.zeros(0, np.float32))

    def scores(self, places: Places) -> np.ndarray:
        """The logit of a cut at each place."""
        return _Design(self, places).scores(self.weights.astype(np.float32))

    def taught(self, places: Places, answers: np.ndarray) -> "CutModel":
        from scipy.optimize import minimize  # takes a while to import, and parsing needs none
        from scipy.special import expit

        model = self._with_room_for(places)
        design = _Design(model, places)
        prior = model.weights.astype(float)
        precisions = _PRIOR_PRECISION * 2 ** (model.precisions / _PRECISION_STEPS)
        spread = np.sqrt(_PRIOR_PRECISION / precisions)  # equal priors let L-BFGS converge sooner

        def loss(change: np.ndarray) -> tuple[float, np.ndarray]:
            scores = design.scores((prior + spread * change).astype(np.float32))
            errors = np.logaddexp(0, np.where(answers, -scores, scores)).sum(dtype=float)
            gradient = spread * design.sums(expit(scores) - answers) + _PRIOR_PRECISION * change
            return errors + _PRIOR_PRECISION / 2 * change @ change, gradient

        options = {"maxiter": _ITERATIONS, "maxcor": 5}
        change = minimize(loss, np.zeros_like(prior), jac=True, method="L-BFGS-B", options=options)
        weights = (prior + spread * change.x).astype(np.float32)
        chances = expit(design.scores(weights))
        precisions += design.sums(chances * (1 - chances), squared=True)
        steps = np.rint(np.log2(precisions / _PRIOR_PRECISION) * _PRECISION_STEPS)
        stored = np.clip(steps, 0, 255).astype(np.uint8)
        return replace(model, weights=weights.astype(np.float16), precisions=stored).pruned()

    def pruned(self, limit: int = MAX_FEATURES) -> "CutModel":
        """With only the features that matter most."""
        count = len(self.keys)
        worth = np.abs(self.weights[:count]) * 2 ** (self.precisions[:count] / _PRECISION_STEPS / 2)
        kept = np.sort(np.argsort(-worth, kind="stable")[:limit])
        rows = np.concatenate([kept, np.arange(count, len(self.weights))])
        return replace(
            self, keys=self.keys[kept], weights=self.weights[rows], precisions=self.precisions[rows]
        )

    def _with_room_for(self, places: Places) -> "CutModel":
        model = self
        if places.vectors is not None and not len(self.mean):
            sample = places.vectors[:5000].astype(np.float32)
            model = replace(self, mean=sample.mean(0), deviation=sample.std(0) + 1e-3)
        keys = np.union1d(self.keys, places.features)
        dense = len(keys) + np.arange(len(self.weights) - len(self.keys))
        rows = np.concatenate([np.searchsorted(keys, self.keys), dense])
        size = len(keys) + len(model.mean) * VECTOR_ROLES
        weights, precisions = np.zeros(size, np.float16), np.zeros(size, np.uint8)
        weights[rows], precisions[rows] = self.weights, self.precisions
        return replace(model, keys=keys, weights=weights, precisions=precisions)

    def arrays(self, prefix: str) -> dict[str, np.ndarray]:
        return {f"{prefix}.{each.name}": getattr(self, each.name) for each in fields(self)}

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, np.ndarray], prefix: str) -> "CutModel":
        model = cls(**{each.name: arrays[f"{prefix}.{each.name}"] for each in fields(cls)})
        size = len(model.keys) + len(model.mean) * VECTOR_ROLES
        shapes = (model.weights.shape, model.precisions.shape, model.deviation.shape)
        if shapes != ((size,), (size,), model.mean.shape) or model.keys.ndim != 1:
            raise ValueError("the segmenter's arrays do not fit each other")
        return model


class _Design:
    """The matrix of places by weights, without spelling it out."""

    def __init__(self, model: CutModel, places: Places) -> None:
        self._count = len(model.keys)
        found, inverse = np.unique(places.features, return_inverse=True)
        rows = np.searchsorted(model.keys, found)
        is_known = np.append(model.keys, 0)[rows] == found
        # Unknown features and absent pieces point at an extra row of zeros.
        self._rows = np.where(is_known, rows, self._count)[inverse].reshape(places.features.shape)
        self._vectors = None
        if places.vectors is not None and places.pieces is not None and len(model.mean):
            self._vectors = np.zeros((len(places.vectors) + 1, len(model.mean)), np.float32)
            np.subtract(places.vectors, model.mean, out=self._vectors[:-1])
            self._vectors *= _VECTOR_SCALE / model.deviation
            self._cells = places.pieces % len(self._vectors) * VECTOR_ROLES + range(VECTOR_ROLES)

    def scores(self, weights: np.ndarray) -> np.ndarray:
        scores = np.append(weights[: self._count], np.float32(0))[self._rows].sum(1)
        if self._vectors is not None:
            by_role = self._vectors @ weights[self._count :].reshape(-1, VECTOR_ROLES)
            scores += by_role.ravel()[self._cells].sum(1)
        return scores

    def sums(self, values: np.ndarray, *, squared: bool = False) -> np.ndarray:
        """For each weight, the sum over places of its input (or its square) times their value."""
        sparse = _added_up(self._rows, values, self._count + 1)[:-1]
        if self._vectors is None:
            return sparse
        by_role = _added_up(self._cells, values, len(self._vectors) * VECTOR_ROLES)
        vectors = self._vectors**2 if squared else self._vectors
        dense = by_role.reshape(-1, VECTOR_ROLES).astype(np.float32).T @ vectors
        return np.concatenate([sparse, dense.T.ravel()])


def _added_up(rows: np.ndarray, values: np.ndarray, size: int) -> np.ndarray:
    return np.bincount(rows.ravel(), np.repeat(values, rows.shape[1]), size)
