"""Prints an analysis's tables: aligned for reading, as JSON, or one of them as CSV."""

import io
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from django.core.management.base import CommandParser

from annotator.management.file_command import (
    add_json_option,
    add_output_option,
    write_json,
    write_result,
)
from annotator.nlp.errors import InputError

if TYPE_CHECKING:
    from annotator.nlp.tables.table import Table

_TEXT_WIDTH = 100
_GRID_WIDTH = 2000  # wider than any table, so that no figure is folded or cut


def add_table_options(parser: CommandParser) -> None:
    add_json_option(parser)
    parser.add_argument("--csv", metavar="TABLE", help="print one table as CSV, by its [key]")
    add_output_option(parser)


def check_table_options(options: dict[str, Any], keys: Sequence[str]) -> None:
    """Long work calls this before it starts, so that a slip does not waste it."""
    if options["json"] and options["csv"]:
        raise InputError("Choose one of --json and --csv.")
    if options["csv"] and options["csv"] not in keys:
        raise InputError(f"--csv takes one of these tables: {', '.join(keys)}.")


def write_tables(tables: Sequence["Table"], options: dict[str, Any], as_json: Any = None) -> None:
    """With `--json`, print `as_json` if there is one, or else the tables."""
    from annotator.nlp.tables.table import find_table
    from annotator.nlp.tables.text import to_csv

    check_table_options(options, [table.key for table in tables])
    if options["json"]:
        write_json(as_json or [table.to_json() for table in tables], options["output"])
    elif options["csv"]:
        write_result([to_csv(find_table(tables, options["csv"]))], options["output"])
    else:
        lines = (f"{line.rstrip()}\n" for table in tables for line in _lines(table))
        write_result(lines, options["output"])


def _lines(table: "Table") -> Iterator[str]:
    from rich import box
    from rich.console import Console
    from rich.table import Table as Grid

    from annotator.nlp.tables.text import figure_with_interval

    grid = Grid(table.heading, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for column in table.columns:
        grid.add_column(column, justify="right")
    for row in table.rows:
        grid.add_row(row.label, *(figure_with_interval(cell, table.decimals) for cell in row.cells))
    text = io.StringIO()
    console = Console(file=text, width=_GRID_WIDTH, markup=False, emoji=False, color_system=None)
    console.print(f"{table.title} [{table.key}]")
    console.print(table.note, width=_TEXT_WIDTH)
    if table.rows:
        console.print("", grid)
    for row in table.rows:
        if row.note:
            console.print(f"  {row.label}: {row.note}", width=_TEXT_WIDTH)
    yield from text.getvalue().split("\n")
