"""Fills in an audit's workbook, and saves it as spreadsheets do."""

import csv
import io

import openpyxl


def rows_of(workbook):
    """The heading, and then a list of cells for each word."""
    sheet = openpyxl.load_workbook(io.BytesIO(workbook))["Sample"]
    return [list(row) for row in sheet.iter_rows(values_only=True)]


def type_in(rows, form, heading, value):
    """In the first row that has the word."""
    row = next(row for row in rows[1:] if row[rows[0].index("FORM")] == form)
    row[rows[0].index(heading)] = value


def as_xlsx(rows):
    book, output = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    for cell in (cell for row in book.active for cell in row if cell.data_type == "f"):
        cell.data_type = "s"  # as in a cell with the text format
    book.save(output)
    return output.getvalue()


def as_csv(rows, separator=",", encoding="utf-8"):
    output = io.StringIO()
    csv.writer(output, delimiter=separator).writerows(rows)
    return output.getvalue().encode(encoding)
