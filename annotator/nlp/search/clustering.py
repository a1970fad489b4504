"""Sorts matches into clusters by Grew's keys, and lays their counts out as a table."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from annotator.nlp.search.bindings import Bindings
from annotator.nlp.search.column import Column, Mask, equal_rows
from annotator.nlp.search.keys import Combination, Intervals, Key, Relation, WordOrder
from annotator.nlp.search.matching import Matcher
from annotator.nlp.search.request import Block
from annotator.nlp.tables.table import Cell, Row, Table
from annotator.nlp.treebank.tree import BLANK

UNDEFINED, NO_RELATION = "__undefined__", "__none__"
ALL = "All matches"
Clusters = Counter[tuple[str, ...]]
_STEPS_TO_SORT_ONE = 10


def count_clusters(keys: Sequence[Key], matcher: Matcher, matches: Bindings) -> Clusters:
    matcher.budget.spend(_STEPS_TO_SORT_ONE * len(matches))
    columns = [_values(key, matcher, matches) for key in keys]
    firsts, counts = equal_rows([column.codes for column in columns])[::2]
    names = ([c.values[code] or UNDEFINED for code in c.codes[firsts].tolist()] for c in columns)
    return Counter(dict(zip(zip(*names, strict=True), counts.tolist(), strict=True)))


def in_cluster(key: Key, name: str, matcher: Matcher, matches: Bindings) -> Mask:
    column = _values(key, matcher, matches)
    return np.array([(value or UNDEFINED) == name for value in column.values])[column.codes]


def cluster_table(
    clusters: Clusters, keys: Sequence[str], most_rows: int | None = None, most_columns: int = 30
) -> Table:
    """Rows by the first key and columns by the second, the largest first."""
    totals: list[Counter[str]] = [Counter(), Counter()]
    for names, count in clusters.items():
        for total, name in zip(totals, names, strict=False):
            total[name] += count
    columns = [name for name, _ in totals[1].most_common(most_columns)]
    rows = [
        Row(name, [Cell(total), *(Cell(clusters[name, column] or None) for column in columns)])
        for name, total in totals[0].most_common(most_rows)
    ]
    notes = [
        f"The {shown:,} largest of {len(total):,} clusters by {key}."
        for key, shown, total in zip(keys, (len(rows), len(columns)), totals, strict=False)
        if shown < len(total)
    ]
    title = f"By {' and '.join(keys)}"
    return Table("clusters", title, " ".join(notes), " \\ ".join(keys), [ALL, *columns], rows)


def _values(key: Key, matcher: Matcher, matches: Bindings) -> Column:
    if isinstance(key, Block):
        return Column(matcher.satisfied(key, matches).astype(np.int32) + 1, [None, "No", "Yes"])
    if isinstance(key, Intervals):
        return matcher.values.of(key.feature, matches).mapped(key.name_for)
    if isinstance(key, Combination):
        columns = [_values(each, matcher, matches) for each in key.keys]
        firsts, groups, _ = equal_rows([column.codes for column in columns])
        tuples = (", ".join(each.value(row) or UNDEFINED for each in columns) for row in firsts)
        return Column.of(f"({each})" for each in tuples).at(groups)
    if isinstance(key, WordOrder):
        orders = np.argsort([matches.nodes[name] for name in key.names], axis=0)
        firsts, groups, _ = equal_rows(list(orders))
        spelled = (" << ".join(key.names[n] for n in orders[:, first]) for first in firsts)
        return Column.of(spelled).at(groups)
    if isinstance(key, Relation):
        return _relations(key, matcher, matches)
    return matcher.values.of(key, matches)


def _relations(key: Relation, matcher: Matcher, matches: Bindings) -> Column:
    heads, relations = matcher.index.heads, matcher.index.columns["deprel"]
    source, target = (matches.nodes[name] for name in key.names)
    names = [name or BLANK for name in relations.values]
    listed = Column.of([NO_RELATION, *names, *(f"-{name}" for name in names)])
    forwards, backwards = heads[target] == source, (heads[source] == target) & key.either_way
    places = [relations.codes[target] + 1, relations.codes[source] + 1 + len(names)]
    return listed.at(np.select([forwards, backwards], places))
