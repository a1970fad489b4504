"""Learns a weight for each feature and each part of a target tag.

A tag's score is the sum of its parts' scores, so what is learned about a case or a number holds
for every tag that has it, seen or not. The loss is a softmax over the seen tags, with a margin.
It is lowered by AdaGrad, while half of the features are hidden at random.
"""

import math

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from annotator.nlp.classifiers.linear import Scores, softmax
from annotator.nlp.progress import Progress
from annotator.nlp.treebank.running_text import Indices, Mask

# Source tags predict target tags far more surely than spelling does. Their parts are never
# hidden and weigh more, or a rare tag would lose to a familiar suffix.
_TAG_PART_WEIGHT = 8
_HIDDEN = 0.5
_MARGIN = 6
_RATE = 0.2
_BATCH = 256
_MIN_BATCHES = 40  # in an epoch, so that small data gets enough steps
_EPOCHS = (3, 10)
_WORDS_TO_SEE = 1_200_000  # over all epochs, so that large data gets fewer
_SETTLED = 0.01  # an example with a smaller loss than this is skipped
_NEGLIGIBLE = 0.1


def fit(
    matrix: csr_array, is_tag_part: Mask, answers: Indices, makeup: Scores, progress: Progress
) -> csr_array:
    """Weights (features × parts), from `matrix` (words × features) and `makeup` (parts × tags)."""
    random = np.random.default_rng(0)
    weights = np.zeros((matrix.shape[1], len(makeup)), dtype=np.float32)
    squares = np.zeros_like(weights)
    size = min(_BATCH, math.ceil(len(answers) / _MIN_BATCHES))
    epochs = int(np.clip(_WORDS_TO_SEE // len(answers), *_EPOCHS))
    values = np.where(is_tag_part, _TAG_PART_WEIGHT, 1 / (1 - _HIDDEN)).astype(np.float32)
    for epoch in range(epochs):
        order = random.permutation(len(answers))
        for start in range(0, len(order), size):
            words = order[start : start + size]
            batch = matrix[words]
            shown = is_tag_part[batch.indices] | (random.random(batch.nnz) >= _HIDDEN)
            batch.data = values[batch.indices] * shown
            batch.eliminate_zeros()
            _step(weights, squares, batch, answers[words], makeup)
            progress((epoch + start / len(order)) / epochs)
    del squares
    weights[is_tag_part] *= _TAG_PART_WEIGHT
    weights[np.abs(weights) < _NEGLIGIBLE] = 0
    return csr_array(weights)


def _step(
    weights: Scores, squares: Scores, batch: csr_array, answers: NDArray[np.int64], makeup: Scores
) -> None:
    right = (np.arange(len(answers)), answers)
    scores = (batch @ weights) @ makeup
    scores[right] -= _MARGIN
    slopes = softmax(scores)
    slopes[right] -= 1
    unsettled = np.flatnonzero(slopes[right] < -_SETTLED)
    if not len(unsettled):
        return
    batch = batch[unsettled]
    features, columns = np.unique(batch.indices, return_inverse=True)
    compact = csr_array((batch.data, columns, batch.indptr), shape=(len(unsettled), len(features)))
    gradient = compact.T @ (slopes[unsettled] @ makeup.T)
    summed = squares[features] + gradient * gradient
    squares[features] = summed
    weights[features] -= _RATE * gradient / np.sqrt(summed + 0.01)
