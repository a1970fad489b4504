"""Turns rows of named features into a sparse matrix of ones."""

from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count

import numpy as np
from scipy.sparse import csr_array

Features = Sequence[str]  # the names of what holds for one example, such as `suffix=ami`


class FeatureIndex:
    """Gives each known feature a column."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = list(names)
        self._columns = {name: column for column, name in enumerate(self.names)}

    @classmethod
    def learn(
        cls, rows: Iterable[Features], limit: int = 200_000
    ) -> tuple["FeatureIndex", csr_array]:
        """Reads the rows once, and returns an index of the `limit` commonest features and the
        matrix.
        """
        columns: defaultdict[str, int] = defaultdict(count().__next__)
        found, ends = array("i"), array("i", [0])
        for row in rows:
            found.extend(map(columns.__getitem__, row))
            ends.append(len(found))
        matrix = _matrix(found, ends, len(columns))
        names = list(columns)
        if len(names) <= limit:
            return cls(names), matrix
        kept = np.sort(np.argsort(-np.bincount(matrix.indices), kind="stable")[:limit])
        return cls([names[column] for column in kept.tolist()]), matrix[:, kept]

    def matrix(self, rows: Iterable[Features]) -> csr_array:
        """The rows as a sparse matrix, without the features that the index does not know."""
        columns = self._columns
        found, ends = array("i"), array("i", [0])
        for row in rows:
            found.extend([columns[name] for name in row if name in columns])
            ends.append(len(found))
        return _matrix(found, ends, len(columns))


def _matrix(columns: array, ends: array, width: int) -> csr_array:
    ones = np.ones(len(columns), dtype=np.float32)
    layout = (np.frombuffer(columns, dtype=np.intc), np.frombuffer(ends, dtype=np.intc))
    matrix = csr_array((ones, *layout), shape=(len(ends) - 1, width))
    matrix.sum_duplicates()
    matrix.data[:] = 1
    return matrix
