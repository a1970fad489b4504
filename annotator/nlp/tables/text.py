"""Writes a table as CSV, and its figures as people read them."""

import csv
import io
from collections.abc import Iterable

from annotator.nlp.tables.table import Cell, Table, Value
from annotator.nlp.treebank.significance import Interval

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")


def figure(cell: Cell, decimals: int) -> str:
    value, decimals = cell.value, cell.decimals or decimals
    if value is None:
        return "–"
    if isinstance(value, str):
        return value
    return f"{value:,}" if isinstance(value, int) else f"{value:,.{decimals}f}"


def figure_with_interval(cell: Cell, decimals: int) -> str:
    if cell.interval is None:
        return figure(cell, decimals)
    return f"{figure(cell, decimals)} ({interval_text(cell.interval)})"


def interval_text(interval: Interval) -> str:
    low, high = interval
    return f"{low:.1f} to {high:.1f}"


def to_csv(table: Table) -> str:
    """Writes a table as CSV. A column with intervals is followed by two more, for their ends."""
    ranged = [
        any(row.cells[index].interval for row in table.rows) for index in range(len(table.columns))
    ]
    header: list[Value] = [table.heading]
    for name, has_interval in zip(table.columns, ranged, strict=True):
        header += [name, f"{name} low", f"{name} high"] if has_interval else [name]
    lines = [header]
    for row in table.rows:
        lines.append([row.label])
        for cell, has_interval in zip(row.cells, ranged, strict=True):
            ends = cell.interval or (None, None)
            lines[-1] += [cell.value, *ends] if has_interval else [cell.value]
    output = io.StringIO()
    csv.writer(output).writerows(_as_text(line) for line in lines)
    return output.getvalue()


def _as_text(values: Iterable[Value]) -> list[Value]:
    """An apostrophe stops a spreadsheet from running a label as a formula."""
    return [
        f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA_STARTS) else value
        for value in values
    ]
