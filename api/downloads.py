"""Answers that a browser saves as a file."""

from collections.abc import Iterable, Iterator
from itertools import islice

from django.http import HttpResponse, StreamingHttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from drf_spectacular.types import OpenApiTypes

from annotator.nlp.tables.table import Table
from annotator.nlp.tables.text import to_csv
from annotator.nlp.tables.writing import CONTENT_TYPES, Spreadsheet

SPREADSHEET_FORMATS = list(CONTENT_TYPES)
CSV_RESPONSE = {(200, "text/csv"): OpenApiTypes.STR}
TEXT_RESPONSE = {(200, "text/plain"): OpenApiTypes.STR}
FILE_RESPONSE = {(200, "application/octet-stream"): OpenApiTypes.BINARY}

_BOM = "\ufeff"  # Excel reads a CSV file as UTF-8 only after one
_PIECES_A_WRITE = 200


def text_file(text: str, name: str, content_type: str = "text/plain") -> HttpResponse:
    return HttpResponse(text, headers=_headers(name, f"{content_type}; charset=utf-8"))


def streamed_file(pieces: Iterable[str], name: str) -> StreamingHttpResponse:
    headers = _headers(name, "text/plain; charset=utf-8")
    return StreamingHttpResponse(_joined(iter(pieces)), headers=headers)


def csv_file(table: Table) -> HttpResponse:
    return text_file(_BOM + to_csv(table), f"{slugify(table.key)}.csv", "text/csv")


def spreadsheet_file(sheet: Spreadsheet, name: str, kind: str) -> HttpResponse:
    content = (_BOM.encode() if kind == "csv" else b"") + sheet.written(kind)
    return HttpResponse(content, headers=_headers(f"{name}.{kind}", CONTENT_TYPES[kind]))


def _headers(name: str, content_type: str) -> dict[str, str]:
    disposition = content_disposition_header(True, " ".join(name.split()))
    return {"Content-Type": content_type, "Content-Disposition": disposition or ""}


def _joined(pieces: Iterator[str]) -> Iterator[str]:
    """Joins the pieces into larger chunks, because one write for each sentence is slow."""
    while some := list(islice(pieces, _PIECES_A_WRITE)):
        yield "".join(some)
