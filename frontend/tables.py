"""Prepares an analysis's tables for a page: figures as text, links, and a chart's data."""

from dataclasses import dataclass
from typing import Any, NamedTuple
from urllib.parse import quote

from annotator.nlp.tables.table import Cell, Row, Table
from annotator.nlp.tables.text import figure, figure_with_interval, interval_text

_MOST_CHARTED_ROWS = 40
_LONG_NOTE = 60
_NARROW_COLUMNS = 4  # a table of up to this many fits beside its chart


class Figure(NamedTuple):
    text: str
    interval: str
    address: str  # of the sentences behind it, if there are any


class Line(NamedTuple):
    row: Row
    figures: list[Figure]
    address: str = ""


@dataclass(frozen=True)
class TableCard:
    table: Table
    lines: list[Line]
    csv_address: str
    chart: dict[str, Any] | None

    @property
    def layout(self) -> str:
        if self.chart and self.chart["kind"] == "heatmap":
            return "matrix"
        is_narrow = len(self.table.columns) <= _NARROW_COLUMNS and len(self.lines) <= 20
        is_wordy = any(len(row.note) > _LONG_NOTE for row in self.table.rows)
        return "beside" if self.chart and is_narrow and not is_wordy else "stacked"


def table_card(table: Table, csv_address: str, evidence_address: str = "") -> TableCard:
    """Prepares a table for a page.

    Both addresses must end in `?` or `&`, for further parameters.
    """
    key = f"table={quote(table.key, safe='')}"
    columns = ["" if name in table.closed else quote(name, safe="") for name in table.columns]
    lines = []
    for row in table.rows:
        start = f"{evidence_address}{key}&row={quote(row.label, safe='')}&column="
        figures = [
            Figure(
                figure(cell, table.decimals),
                interval_text(cell.interval) if cell.interval else "",
                start + column if column and _has_sentences(cell) else "",
            )
            for column, cell in zip(columns, row.cells, strict=True)
        ]
        lines.append(Line(row, figures))
    return TableCard(table, lines, csv_address + key, _chart(table, lines))


def _has_sentences(cell: Cell) -> bool:
    """Whether a cell links to sentences. A count of 0 has none behind it, but a score of 0 does."""
    return isinstance(cell.value, float) or (isinstance(cell.value, int) and cell.value != 0)


def _chart(table: Table, lines: list[Line]) -> dict[str, Any] | None:
    charted = [line for line in lines if line.row.charted and not line.row.summary]
    if not (table.chart and table.chart.columns and charted):
        return None
    if table.chart.kind != "lines":
        charted = charted[:_MOST_CHARTED_ROWS]

    def point(line: Line, index: int) -> dict[str, Any]:
        cell = line.row.cells[index]
        return {
            "value": cell.value,
            "interval": cell.interval,
            "text": figure_with_interval(cell, table.decimals),
            "address": line.figures[index].address,
        }

    return {
        "kind": table.chart.kind,
        "unit": table.chart.unit,
        "heading": table.heading,
        "labels": [line.row.label for line in charted],
        "series": [
            {"name": name, "points": [point(line, index) for line in charted]}
            for index, name in enumerate(table.columns)
            if name in table.chart.columns
        ],
    }
