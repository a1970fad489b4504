"""Learns one weight for each feature, by a softmax over the options of each verb."""

import numpy as np
from numpy.typing import NDArray

from annotator.nlp.progress import Progress
from annotator.nlp.treebank.running_text import Indices
from annotator.nlp.zerosubjects.questions import Questions

_PENALTY = 2.0  # on the squared weights
_STEPS = 60

Vector = NDArray[np.float64]


def fit(questions: Questions, progress: Progress) -> Vector:
    """Maximises the summed probability of each verb's right options, since there can be several."""
    from scipy.optimize import minimize

    matrix, sizes = questions.matrix.astype(np.float64), questions.sizes
    starts = np.cumsum(sizes) - sizes
    steps = 0

    def loss_and_gradient(weights: Vector) -> tuple[float, Vector]:
        nonlocal steps
        progress(min((steps := steps + 1) / _STEPS, 1))
        chances = _option_chances(matrix @ weights, sizes)
        right = chances * questions.is_right
        totals = np.add.reduceat(right, starts)
        gradient = matrix.T @ (chances - right / np.repeat(totals, sizes))
        loss = _PENALTY / 2 * np.square(weights).sum() - np.log(totals).sum()
        return loss, gradient + _PENALTY * weights

    start = np.zeros(matrix.shape[1])
    options = {"maxiter": _STEPS}
    return minimize(loss_and_gradient, start, jac=True, method="L-BFGS-B", options=options).x


def _option_chances(scores: Vector, sizes: Indices) -> Vector:
    """A softmax over each verb's options.

    `sizes` says how many consecutive scores each verb has.
    """
    starts = np.cumsum(sizes) - sizes
    lowered = scores - np.repeat(np.maximum.reduceat(scores, starts), sizes)
    powers = np.exp(np.maximum(lowered, -200))
    return powers / np.repeat(np.add.reduceat(powers, starts), sizes)


def zero_chances(scores: Vector, sizes: Indices) -> Vector:
    return _option_chances(scores, sizes)[np.cumsum(sizes) - sizes]
