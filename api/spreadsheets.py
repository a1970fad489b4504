"""Sends a table of text as a file."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from drf_spectacular.types import OpenApiTypes

from annotator.nlp.extraction.spreadsheet import CONTENT_TYPES, Spreadsheet

FORMATS = list(CONTENT_TYPES)
FILE_RESPONSE = {(200, "application/octet-stream"): OpenApiTypes.BINARY}


def spreadsheet_file(sheet: Spreadsheet, name: str, kind: str) -> HttpResponse:
    """Excel reads a CSV file as UTF-8 only after a byte-order mark."""
    content = ("\ufeff".encode() if kind == "csv" else b"") + sheet.written(kind)
    disposition = content_disposition_header(True, f"{' '.join(name.split())}.{kind}")
    headers = {"Content-Disposition": disposition}
    return HttpResponse(content, content_type=CONTENT_TYPES[kind], headers=headers)
