"""The workbook's way out and back, through what spreadsheets do to it."""

import io
from datetime import datetime

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from annotator.nlp.audits.cells import with_cells
from annotator.nlp.audits.corrections import Stored, judge_rows, read_workbook
from annotator.nlp.audits.workbook import SheetSentence, write_workbook
from annotator.nlp.batches.verdict import Kind
from annotator.nlp.errors import InputError
from tests.audits.workbooks import as_csv, as_xlsx, rows_of, type_in
from tests.samples import tree

AWKWARD = ["=", "1-2", "TRUE", "007", "=1+1", "true", 'é;"x']
MACHINE = tree("Dogs/NOUN/2/obj bark/VERB/0/root " + " ".join(f"{w}/X/2/dep" for w in AWKWARD))
LEMMAS = {(str(number), "lemma"): word for number, word in enumerate(AWKWARD, start=3)}
FIX = {("1", "deprel"): "nsubj"}


def edits(before, after):
    return {
        (new.id, field): value
        for old, new in zip(before.tokens, after.tokens, strict=True)
        for field, value in new._asdict().items()
        if getattr(old, field) != value
    }


def workbook(corrected=MACHINE):
    return write_workbook("Trial", [SheetSentence(5, 1, 1, MACHINE, corrected, False)])


def corrected_rows(exported=MACHINE):
    rows = rows_of(workbook(exported))
    type_in(rows, "Dogs", "DEPREL corrected", "nsubj")
    return rows


def verdict(data, exported=MACHINE, since=(), checked=False):
    rows = read_workbook(io.BytesIO(data), "sample")[5]
    return judge_rows(rows, Stored(MACHINE, exported, since, checked))


def test_words_are_written_as_text_and_never_as_formulas():
    sheet = openpyxl.load_workbook(io.BytesIO(workbook()))["Sample"]
    assert [(cell.value, cell.data_type) for cell in sheet["C"][3:]] == [(w, "s") for w in AWKWARD]
    assert {cell.number_format for cell in sheet["F"][1:]} == {"@"}


SAVED = {
    "xlsx": as_xlsx,
    "sorted": lambda rows: as_xlsx([rows[0], *sorted(rows[1:], key=lambda row: row[2])]),
    "title": lambda rows: as_xlsx([["Audit", "March"], [], *rows, [], ["Total", 9]]),
    "moved columns": lambda rows: as_xlsx([["note", *row[::-1]] for row in rows]),
    "csv": as_csv,
    "macintosh": lambda rows: as_csv(rows).replace(b"\r\n", b"\r"),
    "semicolons": lambda rows: as_csv([["My audit, March"], *rows], ";", "utf-8-sig"),
    "unicode text": lambda rows: as_csv(rows, "\t", "utf-16"),
}


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_corrections_come_back_however_the_sheet_was_saved(save):
    rows = corrected_rows()
    for word in AWKWARD:
        type_in(rows, word, "LEMMA corrected", word)
    type_in(rows, "007", "HEAD corrected", 1.0)
    assert edits(MACHINE, verdict(save(rows)).tree) == FIX | LEMMAS | {("6", "head"): "1"}


def test_what_a_spreadsheet_converts_on_opening_a_csv_file_is_no_correction():
    exported = with_cells(MACHINE, LEMMAS | {("3", "lemma"): "=x"})
    converted = {"1-2": "02-Jan", "007": "7", "true": "TRUE", "=x": "#NAME?", "=1+1": "2"}
    rows = [[converted.get(cell, cell) for cell in row] for row in corrected_rows(exported)]
    assert edits(exported, verdict(as_csv(rows, ";"), exported).tree) == FIX


@pytest.mark.parametrize(
    ("heading", "value", "cause"),
    [
        ("LEMMA corrected", datetime(2026, 1, 2), "looks like a date"),
        ("HEAD corrected", "bark", "is not a word's ID"),
        ("UPOS corrected", "NOUN VERB", "holds a space"),
        ("LEMMA corrected", "a\nb", "line break"),
        ("FEATS corrected", "Case=|Number", "is not a list"),
        ("FORM", "cats", "Sort whole rows only"),
    ],
)
def test_a_cell_that_cannot_be_meant_refuses_its_sentence_and_names_the_row(heading, value, cause):
    rows = corrected_rows()
    type_in(rows, "bark", heading, value)
    found = verdict(as_xlsx(rows))
    assert (found.kind, found.tree) == (Kind.REFUSED, None)
    assert found.reason.startswith("Row 3")
    assert cause in found.reason


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (as_csv([row[:-1] for row in corrected_rows()]), "has the heading “Key”"),
        (as_csv([row[:5] + row[6:] for row in corrected_rows()]), "“LEMMA corrected” is missing"),
        (as_csv([corrected_rows()[0], corrected_rows()[1][:-1]]), "sample:2: this row has a corr"),
        (as_csv(corrected_rows(), encoding="cp1252"), "is not UTF-8"),
        (workbook()[:900], "not a readable Excel workbook"),
        (b"\xd0\xcf\x11\xe0old", "old .xls"),
    ],
    ids=["no key", "no column", "lost key", "encoding", "cut off", "xls"],
)
def test_a_file_that_would_lose_corrections_is_refused_with_its_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        verdict(data)


def test_a_sentence_counts_as_checked_only_by_a_mark_or_a_correction():
    rows = rows_of(workbook())
    assert verdict(as_csv(rows)).kind == Kind.UNMARKED
    type_in(rows, "bark", "Checked", "x")
    assert verdict(as_csv(rows)).kind == Kind.CONFIRMED
    assert verdict(as_csv(rows), checked=True) is None


def test_edits_made_since_the_download_stay_or_conflict():
    data = as_csv(corrected_rows())
    other_cell = with_cells(MACHINE, {("1", "upos"): "PROPN"})
    assert verdict(data, since=[other_cell]).tree == with_cells(other_cell, FIX)
    same_cell = with_cells(MACHINE, {("1", "deprel"): "obl"})
    assert verdict(data, since=[same_cell]).kind == Kind.CONFLICT
    imported_then_undone = [with_cells(MACHINE, FIX), MACHINE]
    assert verdict(data, since=imported_then_undone, checked=True).kind == Kind.CONFLICT


def test_emptying_a_correction_brings_the_original_back():
    assert verdict(workbook(), exported=with_cells(MACHINE, FIX), checked=True).tree == MACHINE


@settings(max_examples=25)
@given(st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=8))
def test_a_workbook_that_nobody_touched_changes_nothing(lemma):
    exported = with_cells(MACHINE, {("1", "lemma"): lemma})
    assert verdict(workbook(exported), exported, checked=True) is None
