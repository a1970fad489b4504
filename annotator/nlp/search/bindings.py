"""Matches as a table, with a column for each node and edge, and the values that they have."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from annotator.nlp.search.budget import Budget
from annotator.nlp.search.column import Column, Mask, Rows
from annotator.nlp.search.index import Index
from annotator.nlp.search.labels import EDGE_FEATURES, label_part, label_passes
from annotator.nlp.search.regexes import Regex
from annotator.nlp.search.request import (
    ORDERINGS,
    Comparison,
    Condition,
    Constraint,
    Distance,
    Placement,
    Term,
    Test,
)

_STEPS_A_VALUE, _STEPS_A_REGEX = 5, 100


@dataclass(frozen=True, eq=False)
class Bindings:
    sentences: Rows
    origins: Rows  # the row of the table that each one grew from
    nodes: dict[str, Rows] = field(default_factory=dict)
    edges: dict[str, Rows] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.sentences)

    @property
    def width(self) -> int:
        return 2 + len(self.nodes) + len(self.edges)

    def at(self, rows: Rows | Mask | slice) -> "Bindings":
        return Bindings(
            self.sentences[rows],
            self.origins[rows],
            {name: column[rows] for name, column in self.nodes.items()},
            {name: column[rows] for name, column in self.edges.items()},
        )

    def as_origin(self) -> "Bindings":
        return replace(self, origins=np.arange(len(self), dtype=np.int32))


class Values:
    """Reads features of one index for one search."""

    def __init__(self, index: Index, budget: Budget) -> None:
        self.index, self._budget = index, budget
        self._features: dict[str, Column] = {}

    def feature(self, name: str) -> Column:
        if name not in self._features:
            self._budget.spend(self.index.size)
            self._features[name] = self.index.feature(name)
        return self._features[name]

    def absent(self, names: set[str]) -> set[str]:
        """Those that no node has."""
        of_nodes = names.difference(EDGE_FEATURES)
        return {name for name in of_nodes if not self.feature(name).codes.any()}

    def labelled(self, tests: Sequence[Test]) -> Mask:
        """For each edge."""
        labels = self.index.edges.labels
        self._budget.spend(_STEPS_A_REGEX * len(labels.values) * len(tests))
        passes = [label is not None and label_passes(label, tests) for label in labels.values]
        return np.array(passes)[labels.codes]

    def passing(self, column: Column, test: Test) -> Mask:
        regexes = 0 if test.words else sum(isinstance(each, Regex) for each in test.choices)
        cost = len(column.values) * (_STEPS_A_VALUE + _STEPS_A_REGEX * regexes)
        self._budget.spend(cost + len(column.codes))
        return column.passing(test)

    def of(self, term: Term, table: Bindings) -> Column:
        if isinstance(term, Distance):
            first, second = (table.nodes[name] for name in term.names)
            return Column.of_integers(second - first if term.signed else abs(second - first))
        if term.owner in table.nodes:
            return self.feature(term.name).at(table.nodes[term.owner])
        rows, edges = table.edges[term.owner], self.index.edges
        if term.name in ("length", "delta"):
            delta = edges.targets[rows] - edges.sources[rows]
            return Column.of_integers(delta if term.name == "delta" else abs(delta))
        return edges.labels.at(rows).mapped(lambda label: label_part(label, term.name))

    def satisfy(self, constraint: Constraint, table: Bindings) -> Mask:
        if isinstance(constraint, Condition):
            return self.passing(self.of(constraint.term, table), constraint.test)
        if isinstance(constraint, Comparison):
            return self._compared(constraint, table)
        return self._placed(constraint, table)

    def _compared(self, comparison: Comparison, table: Bindings) -> Mask:
        left, right = self.of(comparison.left, table), self.of(comparison.right, table)
        self._budget.spend(_STEPS_A_VALUE * (len(left.values) + len(right.values)))
        if compare := ORDERINGS.get(comparison.operator):
            return compare(left.numbers(), right.numbers())
        present = (left.codes > 0) & (right.codes > 0)
        return present & (left.same_as(right) == (comparison.operator == "="))

    def _placed(self, placement: Placement, table: Bindings) -> Mask:
        first, second = placement.names
        (start, end), (other_start, other_end) = (
            self._span(each, table) for each in (first, second)
        )
        if second in table.nodes:
            return start < other_start
        if first in table.nodes:
            return (other_start < start) & (start < other_end)
        if placement.operator == "<<":
            is_shorter = end - start < other_end - other_start
            return (other_start <= start) & (end <= other_end) & is_shorter
        if placement.operator == "<>":
            return (end <= other_start) | (other_end <= start)
        return ((start < other_start) & (other_start < end) & (end < other_end)) | (
            (other_start < start) & (start < other_end) & (other_end < end)
        )

    def _span(self, name: str, table: Bindings) -> tuple[Rows, Rows]:
        if name in table.nodes:
            return table.nodes[name], table.nodes[name]
        ends = (
            self.index.edges.sources[table.edges[name]],
            self.index.edges.targets[table.edges[name]],
        )
        return np.minimum(*ends), np.maximum(*ends)
