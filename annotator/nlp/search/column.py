"""Many text values as small numbers, so that a test runs once for each distinct value."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from annotator.nlp.search.request import Test, number
from annotator.nlp.spelling import rough_key

Rows = NDArray[np.signedinteger[Any]]
Mask = NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Column:
    codes: Rows
    values: Sequence[str | None]  # distinct; the first is None, for "absent"

    @classmethod
    def of(cls, cells: Iterable[str | None], absent: str | None = None) -> "Column":
        numbers: dict[str | None, int] = defaultdict(count(1).__next__, {absent: 0})
        codes = np.fromiter(map(numbers.__getitem__, cells), np.int32)
        return cls(codes, [None, *list(numbers)[1:]])

    @classmethod
    def of_integers(cls, integers: Rows) -> "Column":
        low, high = int(integers.min(initial=0)), int(integers.max(initial=0))
        return cls(integers - (low - 1), [None, *map(str, range(low, high + 1))])

    def at(self, rows: Rows | Mask) -> "Column":
        return Column(self.codes[rows], self.values)

    def value(self, row: int) -> str | None:
        return self.values[self.codes[row]]

    def mapped(self, change: Callable[[str], str | None]) -> "Column":
        changed = Column.of(None if value is None else change(value) for value in self.values)
        return changed.at(self.codes)

    def otherwise(self, fallback: "Column") -> "Column":
        """This column's values, and the other's where it has none."""
        both = Column.of([*self.values, *fallback.values])
        return both.at(np.where(self.codes > 0, self.codes, fallback.codes + len(self.values)))

    def passing(self, test: Test) -> Mask:
        if not (words := test.words):
            return np.array(test.over(self.values))[self.codes]
        near = np.flatnonzero(np.isin(self._word_hashes, list(map(hash, words))))
        passes = np.full(len(self.values), test.operator == "<>")
        passes[0] = False
        passes[near] = test.over([self.values[code] for code in near.tolist()])
        return passes[self.codes]

    @cached_property
    def _word_hashes(self) -> Rows:
        """A hash of each value's `rough_key`, to find a word without comparing every value."""
        return np.array([hash(value and rough_key(value)) for value in self.values])

    def numbers(self) -> NDArray[np.float64]:
        return np.array([number(value) for value in self.values])[self.codes]

    def same_as(self, other: "Column") -> Mask:
        if other.values is self.values:
            return self.codes == other.codes
        both = Column.of([*self.values, *other.values]).codes
        return both[self.codes] == both[other.codes + len(self.values)]


def spread(starts: Rows, counts: Rows) -> tuple[Rows, Rows]:
    """Expands ranges. Starts [5, 9] and counts [2, 1] give ranges [0, 0, 1], rows [5, 6, 9]."""
    runs = np.repeat(np.arange(len(counts)), counts)
    return runs, np.arange(len(runs)) + (starts - (np.cumsum(counts) - counts))[runs]


def equal_rows(columns: Sequence[Rows]) -> tuple[Rows, Rows, Rows]:
    """Groups equal rows. Returns each group's first row, each row's group, and the sizes."""
    groups = np.zeros(len(columns[0]), np.int64)
    for column in columns:
        combined = groups * (int(column.max(initial=0)) + 1) + column
        _, firsts, groups, counts = np.unique(
            combined, return_index=True, return_inverse=True, return_counts=True
        )
    return firsts, groups, counts
