"""Writes an audit's sample as an Excel workbook, with the original beside each correction."""

import io
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import xlsxwriter

from annotator.nlp.audits.columns import CHECKED, CORRECTIONS, FORM, KEY, Key
from annotator.nlp.treebank.tree import Tree

_WIDTHS = {"lemma": 16, "upos": 10, "xpos": 10, "feats": 30, "head": 10, "deprel": 12}
_COLUMNS = {
    "Sentence": 11,
    "ID": 6,
    FORM: 18,
    CHECKED: 11,
    **{
        title: _WIDTHS[field] + 2
        for field, correction in CORRECTIONS.items()
        for title in (field.upper(), correction)
    },
    KEY: 16,
}
_TYPED_IN = {CHECKED, *CORRECTIONS.values()}
_INSTRUCTIONS = (
    "Each row is a word, with what the machine gave it.",
    "Where the machine is wrong, type the right value in the yellow cell beside it.",
    "Leave the yellow cell empty where the machine is right. Type _ to remove a value.",
    "HEAD is the ID of the head word, or 0 for the root.",
    "When a sentence needs no correction, type x under Checked in any of its rows.",
    "You may sort and filter whole rows, and add a title or columns of your own.",
    "Keep the headings and the Key column. Change the words themselves in Treemend's editor.",
    "Save as .xlsx or as CSV in UTF-8, and import the file on the audit's page.",
)


@dataclass(frozen=True)
class SheetSentence:
    id: int
    version: int
    number: int  # its position in the corpus
    original: Tree
    corrected: Tree  # has the same words
    checked: bool


def write_workbook(title: str, sentences: Iterable[SheetSentence]) -> bytes:
    output = io.BytesIO()
    with xlsxwriter.Workbook(output, {"constant_memory": True}) as book:
        _write_sample(book, sentences)
        help_sheet = book.add_worksheet("Instructions")
        help_sheet.set_column(0, 0, 100)
        help_sheet.write_string(0, 0, title, book.add_format({"bold": True}))
        for row, line in enumerate(_INSTRUCTIONS, start=2):
            help_sheet.write_string(row, 0, line)
    return output.getvalue()


def _write_sample(book: Any, sentences: Iterable[SheetSentence]) -> None:
    sheet = book.add_worksheet("Sample")
    heading = book.add_format({"bold": True, "text_wrap": True, "valign": "top", "bottom": 1})
    sheet.set_row(0, 32)
    for column, (name, width) in enumerate(_COLUMNS.items()):
        sheet.set_column(column, column, width)
        sheet.write_string(0, column, name, heading)
    styles = {opens: [_style(book, name, opens) for name in _COLUMNS] for opens in (False, True)}
    row = 0
    for row, cells in enumerate((each for s in sentences for each in _rows(s)), start=1):
        for column, (value, style) in enumerate(zip(cells, styles[cells[1] == 1], strict=True)):
            if isinstance(value, int):
                sheet.write_number(row, column, value, style)
            elif value:
                sheet.write_string(row, column, value, style)
            else:
                sheet.write_blank(row, column, None, style)
    sheet.freeze_panes(1, 3)
    sheet.autofilter(0, 0, row, len(_COLUMNS) - 1)


def _style(book: Any, column: str, opens_sentence: bool) -> Any:
    """The text format keeps what people type, such as 007 or 1-2, from being converted."""
    style: dict[str, Any] = {"top": int(opens_sentence), "align": "left"}
    if column not in ("Sentence", "ID"):
        style["num_format"] = "@"
    if column in _TYPED_IN:
        style |= {"bg_color": "#FFF8DC", "bottom": 4, "bottom_color": "#D9CFA8"}
    return book.add_format(style | ({"bold": True} if column == FORM else {}))


def _rows(sentence: SheetSentence) -> Iterator[list[int | str]]:
    for original, corrected in zip(sentence.original.words, sentence.corrected.words, strict=True):
        number = int(original.id)
        mark = "x" if sentence.checked and number == 1 else ""
        cells: list[int | str] = [sentence.number, number, corrected.form, mark]
        for field in CORRECTIONS:
            old, new = getattr(original, field), getattr(corrected, field)
            cells += [old, "" if new == old else new]
        yield [*cells, str(Key(sentence.id, sentence.version, number))]
