"""Divides examples for cross-validation and learning curves, keeping copies of a text together."""

import random
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray


def places(keys: Sequence[str], seed: int) -> NDArray[np.float64]:
    """A seeded number from 0 to 1 for each example, evenly spread.

    Equal keys get the same number.
    """
    distinct = sorted(set(keys))
    random.Random(seed).shuffle(distinct)
    place = {key: (rank + 0.5) / len(distinct) for rank, key in enumerate(distinct)}
    return np.array([place[key] for key in keys])


def folds(keys: Sequence[str], count: int, seed: int) -> NDArray[np.int64]:
    """The fold of each example, from 0 to `count - 1`."""
    return (places(keys, seed) * count).astype(np.int64)
