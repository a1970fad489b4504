"""The one shape of every analysis: a table whose cells know the words behind them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

import numpy as np

from annotator.nlp.errors import InputError
from annotator.nlp.treebank.running_text import Indices, RunningText
from annotator.nlp.treebank.significance import Interval

Value = int | float | str | None  # an int is a count; None is "does not apply"
NO_WORDS: Indices = np.zeros(0, dtype=np.int64)
_ROW_MARKS = ("summary", "note", "charted")


@dataclass(frozen=True)
class Example:
    sentence: int  # index into the text's sentences
    word_ids: tuple[int, ...]
    wrong: bool


@dataclass(frozen=True, eq=False)
class Evidence:
    """The words that a figure was computed from, and those among them that lowered it."""

    text: RunningText
    words: Indices
    wrong: Indices = field(default_factory=lambda: NO_WORDS)

    def examples(self) -> list[Example]:
        """The sentences behind a figure: those with errors first, and each group in the text's
        order.
        """
        wrong = self._by_sentence(self.wrong)
        others = self._by_sentence(self.words)
        return [
            *(Example(index, ids, True) for index, ids in wrong.items()),
            *(Example(index, ids, False) for index, ids in others.items() if index not in wrong),
        ]

    def _by_sentence(self, words: Indices) -> dict[int, tuple[int, ...]]:
        found = defaultdict(list)
        for index in np.unique(words).tolist():
            found[int(self.text.sentence_of[index])].append(int(self.text.words[index].id))
        return {sentence: tuple(ids) for sentence, ids in found.items()}


@dataclass(frozen=True)
class Cell:
    value: Value
    interval: Interval | None = None
    evidence: Evidence | None = field(default=None, compare=False, repr=False)
    decimals: int | None = None  # where they differ from the table's; not stored


@dataclass(frozen=True)
class Row:
    label: str
    cells: Sequence[Cell]
    summary: bool = False  # a total or a mean, which charts leave out
    note: str = ""
    charted: bool = True


@dataclass(frozen=True)
class Chart:
    """How to draw a table: its rows run along one axis, and each named column is a series."""

    kind: Literal["bars", "lines", "dots", "heatmap"]
    columns: Sequence[str]
    unit: str = "%"  # of the values; in a heatmap, what the columns are


@dataclass(frozen=True)
class Table:
    key: str
    title: str
    note: str
    heading: str  # of the row labels
    columns: Sequence[str]
    rows: Sequence[Row]
    chart: Chart | None = None
    decimals: int = 2
    closed: Sequence[str] = ()  # the columns that have no sentences behind them

    def cell(self, row: str, column: str) -> Cell:
        found = next((candidate for candidate in self.rows if candidate.label == row), None)
        if found is None or column not in self.columns:
            raise InputError(f"The table {self.key} has no row “{row}” with a column “{column}”.")
        return found.cells[self.columns.index(column)]

    def to_json(self) -> dict[str, Any]:
        """The table without its evidence, which is worked out again when someone opens a cell."""
        return {
            "key": self.key,
            "title": self.title,
            "note": self.note,
            "heading": self.heading,
            "columns": list(self.columns),
            "rows": [_row_to_json(row) for row in self.rows],
            "chart": self.chart and asdict(self.chart) | {"columns": list(self.chart.columns)},
            "decimals": self.decimals,
            "closed": list(self.closed),
        }

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> "Table":
        rows = [_row_from_json(row) for row in stored["rows"]]
        parts: dict[str, Any] = {
            "rows": rows,
            "chart": stored["chart"] and Chart(**stored["chart"]),
        }
        return cls(**stored | parts)


def find_table(tables: Sequence[Table], key: str) -> Table:
    for table in tables:
        if table.key == key:
            return table
    keys = ", ".join(table.key for table in tables) or "none"
    raise InputError(f"There is no table “{key}” here. The tables are: {keys}.")


def count(text: RunningText, words: Indices) -> Cell:
    return Cell(len(words), evidence=Evidence(text, words))


def percent(part: float, whole: float) -> float | None:
    return round(100 * (float(part) / float(whole)), 2) if whole else None


def grouped(labels: Iterable[Any], words: Indices) -> dict[Any, Indices]:
    """Groups the chosen words by label, largest group first. `labels` has one for every word."""
    every_label = list(labels)
    groups = defaultdict(list)
    for index in words.tolist():
        groups[every_label[index]].append(index)
    largest_first = sorted(groups.items(), key=lambda group: (-len(group[1]), group[0]))
    return {label: np.array(indices) for label, indices in largest_first}


def _row_to_json(row: Row) -> dict[str, Any]:
    stored: dict[str, Any] = {"label": row.label, "values": [cell.value for cell in row.cells]}
    if any(cell.interval for cell in row.cells):
        stored["intervals"] = [cell.interval and list(cell.interval) for cell in row.cells]
    plain = Row(row.label, row.cells)
    marks = {name: getattr(row, name) for name in _ROW_MARKS}
    return stored | {name: mark for name, mark in marks.items() if mark != getattr(plain, name)}


def _row_from_json(stored: dict[str, Any]) -> Row:
    values = stored["values"]
    intervals = stored.get("intervals", [None] * len(values))
    cells = [
        Cell(value, interval and (interval[0], interval[1]))
        for value, interval in zip(values, intervals, strict=True)
    ]
    return Row(
        stored["label"], cells, **{name: stored[name] for name in _ROW_MARKS if name in stored}
    )
