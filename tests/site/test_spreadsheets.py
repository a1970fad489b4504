"""Tables that are downloaded as workbooks."""

import io

import openpyxl
import pytest

from annotator.nlp.errors import InputError
from annotator.nlp.tables.writing import Spreadsheet


def test_a_cell_is_written_whole_or_refused():
    longest = "a" * 32_767
    workbook = openpyxl.load_workbook(
        io.BytesIO(Spreadsheet(["text"], [[longest]]).written("xlsx"))
    )
    assert workbook.active["A2"].value == longest
    with pytest.raises(InputError, match="take the table as CSV"):
        Spreadsheet(["text"], [[longest + "a"]]).written("xlsx")
