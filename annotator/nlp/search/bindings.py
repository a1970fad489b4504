"""Matches as a table, with a column for each node and edge, and the values that they have."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import reduce

import numpy as np

from annotator.nlp.search.budget import Budget
from annotator.nlp.search.column import Column, Mask, Rows, equal_rows
from annotator.nlp.search.index import Index
from annotator.nlp.search.labels import LENGTHS, label_part, label_passes
from annotator.nlp.search.regexes import Regex
from annotator.nlp.search.request import (
    GLOBAL,
    META,
    ORDERINGS,
    Comparison,
    Condition,
    Constraint,
    Distance,
    Lookup,
    Placement,
    Size,
    Term,
    Test,
)
from annotator.nlp.search.shapes import has_shape
from annotator.nlp.search.sizes import subtree_sizes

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
        """The features among `names` that no node has."""
        return {name for name in names if not self.feature(name).codes.any()}

    def labelled(self, tests: Sequence[Test]) -> Mask:
        """For each edge, whether its label passes the tests."""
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
        if isinstance(term, Size):
            nodes = table.nodes[term.names[0]]
            return Column.of_integers(subtree_sizes(self.index, term.measure, nodes, self._budget))
        columns = (self._read(term.owner, name, table) for name in (term.name, *term.fallbacks))
        return reduce(Column.otherwise, columns)

    def satisfy(self, constraint: Constraint, table: Bindings) -> Mask:
        if isinstance(constraint, Condition):
            return self.passing(self.of(constraint.term, table), constraint.test)
        if isinstance(constraint, Comparison):
            return self._compared(constraint, table)
        if isinstance(constraint, Lookup):
            return self._looked_up(constraint, table)
        return self._placed(constraint, table)

    def _read(self, owner: str, name: str, table: Bindings) -> Column:
        if owner in (META, GLOBAL):
            return self._of_sentences(owner, name).at(table.sentences)
        if owner in table.nodes:
            return self.feature(name).at(table.nodes[owner])
        rows, edges = table.edges[owner], self.index.edges
        if name in LENGTHS:
            delta = edges.targets[rows] - edges.sources[rows]
            return Column.of_integers(delta if name == "delta" else abs(delta))
        return edges.labels.at(rows).mapped(lambda label: label_part(label, name))

    def _of_sentences(self, owner: str, name: str) -> Column:
        """A comment's value. A shape such as `is_tree` is a feature that is there or missing."""
        if (key := f"{owner}.{name}") not in self._features:
            self._budget.spend(self.index.size)
            if owner == META:
                self._features[key] = self.index.metadata(name)
            else:
                has_it = has_shape(self.index, name.rpartition("_")[2], self._budget)
                holds = has_it != name.startswith("is_not_")
                self._features[key] = Column(holds.astype(np.int32), [None, "Yes"])
        return self._features[key]

    def _looked_up(self, lookup: Lookup, table: Bindings) -> Mask:
        columns = [self.of(term, table) for term in lookup.terms]
        if not columns:
            return np.full(len(table), bool(lookup.entries([])))
        firsts, groups, _ = equal_rows([column.codes for column in columns])
        reads_all = not any(test.is_equal for test in lookup.tests)
        self._budget.spend(len(firsts) * (_STEPS_A_REGEX + reads_all * len(lookup.lexicon.entries)))
        passes = [bool(lookup.entries([each.value(row) for each in columns])) for row in firsts]
        return np.array(passes)[groups]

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
