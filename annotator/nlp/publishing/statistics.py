"""Counts what a release's files hold."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from annotator.nlp.tables.table import Cell, Row, Table
from annotator.nlp.treebank.tree import BLANK, Tree

SIZES = {"sentences": "Sentences", "tokens": "Tokens", "words": "Words"}
_LABELS = {"upos": ("Tags", "Tag"), "deprel": ("Relations", "Relation")}

Statistics = Mapping[str, Any]  # each of SIZES, and under `upos` and `deprel` each label's uses


@dataclass
class Tally:
    sizes: Counter[str] = field(default_factory=Counter)
    labels: dict[str, Counter[str]] = field(default_factory=lambda: {c: Counter() for c in _LABELS})

    def add(self, tree: Tree) -> None:
        self.sizes.update(sentences=1, tokens=len(tree.surface_tokens), words=len(tree.words))
        for column, uses in self.labels.items():
            uses.update(label for word in tree.words if (label := getattr(word, column)) != BLANK)

    def to_json(self) -> Statistics:
        return {**self.sizes, **{c: dict(uses.most_common()) for c, uses in self.labels.items()}}


def total_of(splits: Mapping[str, Statistics]) -> Statistics:
    sizes = {size: sum(split[size] for split in splits.values()) for size in SIZES}
    return sizes | {column: _uses(splits, column) for column in _LABELS}


def _uses(splits: Mapping[str, Statistics], column: str) -> Counter[str]:
    return sum((Counter(split[column]) for split in splits.values()), Counter())


def statistics_tables(
    columns: Mapping[str, Statistics], *, difference: bool = False
) -> list[Table]:
    """Side by side. With `difference`, a last column has the second less the first."""
    names = [*columns, "Change"] if difference else list(columns)

    def row(label: str, counts: list[int]) -> Row:
        change = [Cell(f"{counts[1] - counts[0]:+,}")] if difference else []
        return Row(label, [*map(Cell, counts), *change])

    sizes = [row(name, [each[size] for each in columns.values()]) for size, name in SIZES.items()]
    tables = [Table("size", "Size", "", "Unit", names, sizes, closed=names)]
    for column, (title, heading) in _LABELS.items():
        uses = _uses(columns, column)
        rows = [
            row(label, [each[column].get(label, 0) for each in columns.values()])
            for label, _ in uses.most_common()
        ]
        tables.append(Table(column, title, "", heading, names, rows, closed=names))
    return tables
