"""Writes a table of text as CSV, XLSX or JSON."""

import io
import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from annotator.nlp.errors import InputError
from annotator.nlp.tables.table import Cell, Row, Table
from annotator.nlp.tables.text import to_csv

CONTENT_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "json": "application/json",
}
_MAX_SHEET_ROWS = 1_048_575  # Excel's limit, less the heading
_MAX_CELL_CHARACTERS = 32_767
_COLUMN_WIDTH = 30


@dataclass(frozen=True)
class Spreadsheet:
    columns: Sequence[str]
    rows: Iterable[Sequence[str]]

    def written(self, kind: str) -> bytes:
        """`kind` is a key of CONTENT_TYPES."""
        if kind == "xlsx":
            return self._workbook()
        if kind == "json":
            records = [dict(zip(self.columns, row, strict=True)) for row in self.rows]
            return (json.dumps(records, ensure_ascii=False) + "\n").encode()
        rows = [Row(first, [Cell(text) for text in rest]) for first, *rest in self.rows]
        return to_csv(Table("", "", "", self.columns[0], self.columns[1:], rows)).encode()

    def _workbook(self) -> bytes:
        """Every cell is a string, so that `=`, `007` and `1-2` stay what they are."""
        import xlsxwriter

        output = io.BytesIO()
        with xlsxwriter.Workbook(output, {"constant_memory": True}) as workbook:
            sheet = workbook.add_worksheet()
            sheet.freeze_panes(1, 0)
            sheet.set_column(0, len(self.columns) - 1, _COLUMN_WIDTH)
            bold = workbook.add_format({"bold": True})
            for column, name in enumerate(self.columns):
                sheet.write_string(0, column, name, bold)
            for number, row in enumerate(self.rows, start=1):
                if number > _MAX_SHEET_ROWS:
                    raise InputError(
                        "The table has more rows than a workbook holds; take it as CSV."
                    )
                for column, text in enumerate(row):
                    if len(text) > _MAX_CELL_CHARACTERS:
                        raise InputError(
                            f"Row {number:,} has a cell of over {_MAX_CELL_CHARACTERS:,} "
                            "characters, more than a workbook holds; take the table as CSV."
                        )
                    if text:
                        sheet.write_string(number, column, text)
        return output.getvalue()
