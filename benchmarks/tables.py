"""Prints a benchmark's results as Markdown, a row at a time, since each may take minutes."""

from collections.abc import Iterable, Sequence


def print_table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print_heading(*columns)
    for row in rows:
        print_row(*row)
    print()


def print_heading(*columns: object) -> None:
    print_row(*columns)
    print("|---" * len(columns) + "|")


def print_row(*cells: object) -> None:
    shown = (f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in cells)
    print("|", " | ".join(shown), "|", flush=True)
