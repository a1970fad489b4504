"""Reads the rows of a workbook or a CSV file from its heading on, every cell as text."""

import csv
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, time, timedelta
from itertools import chain, islice
from typing import IO, NamedTuple
from xml.etree.ElementTree import ParseError

import openpyxl

from annotator.nlp.errors import InputError
from annotator.nlp.text_encoding import decode_lines

MAX_ROWS = 1_048_576  # Excel's own limit
MAX_UNPACKED_BYTES = 400 * 2**20
_MOST_COLUMNS = 100
_MOST_TITLE_ROWS = 50
_SAVE_AS = "Save it as an Excel workbook (.xlsx) without a password, or as CSV."


class SheetRow(NamedTuple):
    number: int  # as the spreadsheet shows it
    cells: dict[str, str]  # by heading; empty cells are left out


def read_rows(
    stream: IO[bytes], name: str, headings: Sequence[str], encoding: str | None = None
) -> Iterator[SheetRow]:
    """Reads the named columns. The heading row is the first row that has the first heading."""
    signature = stream.read(4)
    stream.seek(0)
    if signature == b"\xd0\xcf\x11\xe0":
        raise InputError(f"{name}: this is an old .xls file, or has a password. {_SAVE_AS}")
    if signature == b"PK\x03\x04":
        return _workbook_rows(stream, name, headings)
    return _csv_rows(decode_lines(stream, name, encoding), name, headings)


def _workbook_rows(stream: IO[bytes], name: str, headings: Sequence[str]) -> Iterator[SheetRow]:
    try:
        if sum(part.file_size for part in zipfile.ZipFile(stream).infolist()) > MAX_UNPACKED_BYTES:
            limit = MAX_UNPACKED_BYTES // 2**20
            raise InputError(f"{name}: it unpacks to over {limit} MB. Remove the other sheets.")
        # A formula is read as its result, and text that only looks like one stays text.
        book = openpyxl.load_workbook(stream, read_only=True, data_only=True)
        found = False
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # some programs store a wrong size
            values = sheet.iter_rows(max_col=_MOST_COLUMNS, values_only=True)
            rows = ([_as_text(value) for value in row] for row in values)
            start = list(islice(rows, _MOST_TITLE_ROWS))
            if any(_is_heading(row, headings) for row in start):
                found = True
                yield from _under_heading(chain(start, rows), name, headings)
    except InputError:
        raise
    except (zipfile.BadZipFile, KeyError, ValueError, OSError, ParseError, SyntaxError):
        raise InputError(f"{name}: this is not a readable Excel workbook. {_SAVE_AS}") from None
    if not found:
        raise _no_heading(name, headings)


def _csv_rows(lines: Iterator[str], name: str, headings: Sequence[str]) -> Iterator[SheetRow]:
    """Reads CSV with whichever separator makes the heading appear as a cell."""
    start = list(islice(lines, _MOST_TITLE_ROWS))
    try:
        for separator in ",;\t|":
            split = (next(csv.reader([line], delimiter=separator), []) for line in start)
            if any(len(row) > 1 and _is_heading(row, headings) for row in split):
                whole = (f"{line}\n" for line in chain(start, lines))
                rows = csv.reader(whole, delimiter=separator, strict=True)
                yield from _under_heading(rows, name, headings)
                return
    except csv.Error as error:
        raise InputError(f"{name}: this is not well-formed CSV ({error}). {_SAVE_AS}") from None
    raise _no_heading(name, headings)


def _under_heading(
    rows: Iterable[Sequence[str]], name: str, headings: Sequence[str]
) -> Iterator[SheetRow]:
    places: dict[str, int] = {}
    for number, row in enumerate(rows, start=1):
        if number > MAX_ROWS:
            raise InputError(f"{name}: it has over {MAX_ROWS:,} rows.")
        if _is_heading(row, headings) and not places:
            places = _places(row, f"{name}:{number}", headings)
        elif places and _folded("".join(row[places[headings[0]] :][:1])) != _folded(headings[0]):
            cells = {title: row[at].strip() for title, at in places.items() if at < len(row)}
            if filled := {title: cell for title, cell in cells.items() if cell}:
                yield SheetRow(number, filled)


def _places(row: Sequence[str], where: str, headings: Sequence[str]) -> dict[str, int]:
    """Finds each column.

    A missing or repeated one is refused, or what was typed in it would be lost.
    """
    titles = [_folded(cell) for cell in row]
    for title in headings:
        if (times := titles.count(_folded(title))) != 1:
            fault = "stands more than once" if times else "is missing"
            raise InputError(
                f"{where}: the heading “{title}” {fault}. Keep the workbook's headings as they "
                "were, and hide the columns that you do not need."
            )
    return {title: titles.index(_folded(title)) for title in headings}


def _is_heading(row: Sequence[str], headings: Sequence[str]) -> bool:
    return _folded(headings[0]) in map(_folded, row) and sum(map(bool, row)) > 1


def _folded(title: str) -> str:
    return " ".join(title.replace("_", " ").split()).casefold()


def _no_heading(name: str, headings: Sequence[str]) -> InputError:
    return InputError(
        f"{name}: none of the first {_MOST_TITLE_ROWS} rows has the heading “{headings[0]}”. "
        "Import the workbook that you downloaded from this audit, with its heading row on top."
    )


def _as_text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, date):
        return value.strftime("%Y-%m-%d")
    if isinstance(value, time | timedelta):
        return str(value)
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
