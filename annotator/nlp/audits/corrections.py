"""Turns the rows of a corrected workbook into a verdict on each of its sentences."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import IO

from annotator.nlp.audits.cells import Address, with_cells
from annotator.nlp.audits.columns import CHECKED, CORRECTIONS, FORM, KEY, Key
from annotator.nlp.audits.conversions import is_conversion_of, is_other_word, looks_converted
from annotator.nlp.batches.newer_copy import judge_edit
from annotator.nlp.batches.verdict import Kind, Verdict
from annotator.nlp.errors import InputError
from annotator.nlp.tables.reading import SheetRow, read_rows
from annotator.nlp.treebank.carrying import move_mirrored_deps
from annotator.nlp.treebank.tree import BLANK, Token, Tree, split_items

_HEADINGS = (KEY, FORM, CHECKED, *CORRECTIONS.values())
_NO = ("no", "n", "0", "false", "-")
_LONGEST_CELL = 1000
_FEATURE = r"[^|=]+(=[^|=]+)?"  # CoNLL-X has features without a name
_FEATURES = re.compile(rf"{_FEATURE}(\|{_FEATURE})*")

KeyedRows = list[tuple[Key, SheetRow]]
Labels = Mapping[str, Collection[str]]  # the known values of some fields, such as `upos`


@dataclass(frozen=True)
class Stored:
    original: Tree  # the machine's tree
    exported: Tree  # the tree when the workbook was made
    since: Sequence[Tree]  # those saved after that
    checked: bool

    @property
    def current(self) -> Tree:
        return self.since[-1] if self.since else self.exported


def read_workbook(
    stream: IO[bytes], name: str, encoding: str | None = None
) -> dict[int, KeyedRows]:
    """Each sentence's rows, by its id."""
    by_sentence = defaultdict(list)
    for row in read_rows(stream, name, _HEADINGS, encoding):
        if key := Key.read(row.cells.get(KEY, "")):
            by_sentence[key.sentence].append((key, row))
        elif not set(CORRECTIONS.values()).isdisjoint(row.cells):
            raise InputError(
                f"{name}:{row.number}: this row has a correction, but its Key is missing or "
                "changed. Restore the Key; to add a word, use the editor."
            )
    if not by_sentence:
        raise InputError(f"{name}: there are no words under the heading row.")
    return by_sentence


def judge_rows(rows: KeyedRows, stored: Stored, labels: Labels | None = None) -> Verdict | None:
    """None means that the sentence is already checked, and the workbook adds nothing."""
    try:
        typed = _typed_cells(rows, stored)
    except InputError as fault:
        return Verdict(Kind.REFUSED, reason=str(fault))
    exported, current = stored.exported, stored.current
    corrected, _ = move_mirrored_deps(exported, with_cells(exported, typed))
    verdict = judge_edit(corrected, [exported], stored.since, current)
    if verdict.tree != current and verdict.kind != Kind.STALE:
        if questions := list(_unknown_labels(typed, exported, labels or {})):
            kind = Kind.QUESTIONED if verdict.kind == Kind.CHANGED else verdict.kind
            return replace(verdict, kind=kind, reason=" ".join([*questions[:3], verdict.reason]))
        return verdict
    if stored.checked:
        return None
    if current != exported and not typed:
        return Verdict(Kind.CONFLICT, current, "Someone has saved a draft of it here since.")
    is_marked = any(row.cells.get(CHECKED, "no").casefold() not in _NO for _, row in rows)
    return Verdict(Kind.CONFIRMED if is_marked or typed else Kind.UNMARKED, current)


def _unknown_labels(typed: dict[Address, str], tree: Tree, labels: Labels) -> Iterator[str]:
    """A spreadsheet offers no list to pick from, so a new label is most likely a typo."""
    for (word, field), cell in typed.items():
        known = labels.get(field)
        for label in split_items(cell) if field == "feats" else {cell} - {BLANK}:
            if known and label not in known:
                spellings = {each.casefold(): each for each in known}
                close = get_close_matches(label.casefold(), spellings, n=1)
                hint = f" Did you mean “{spellings[close[0]]}”?" if close else ""
                form = tree.words[int(word) - 1].form
                yield f"The {field.upper()} “{label}” of “{form}” is new to this project.{hint}"


def _typed_cells(rows: KeyedRows, stored: Stored) -> dict[Address, str]:
    """What the person changed in the workbook. A row that they deleted changes nothing."""
    typed: dict[Address, str] = {}
    for key, row in rows:
        if key.version != rows[0][0].version:
            raise InputError(f"Row {row.number} is from another download than its neighbours.")
        if key.word > min(len(stored.exported.words), len(stored.original.words)):
            raise InputError(f"Row {row.number}: the Key {key} names no word. Restore it.")
        original, exported = (
            tree.words[key.word - 1] for tree in (stored.original, stored.exported)
        )
        if is_other_word(row.cells.get(FORM, ""), exported.form):
            raise InputError(
                f"Row {row.number} has the word “{row.cells[FORM]}”, but its Key belongs to "
                f"“{exported.form}”. Sort whole rows only, and change words in the editor."
            )
        for field, value in _row_edits(row, original, exported):
            if typed.setdefault((exported.id, field), value) != value:
                raise InputError(f"Row {row.number} repeats a word, with another {field.upper()}.")
    return typed


def _row_edits(row: SheetRow, original: Token, exported: Token) -> Iterator[tuple[str, str]]:
    for field, heading in CORRECTIONS.items():
        old, cell = getattr(exported, field), row.cells.get(heading)
        was_filled = old != getattr(original, field)
        if cell is None:
            value = getattr(original, field)
        elif was_filled and field != "head" and is_conversion_of(cell, old):
            value = old
        else:
            value = _checked(cell, field, exported, f"Row {row.number}, {heading}")
        if value != old:
            yield field, value


def _checked(cell: str, field: str, word: Token, where: str) -> str:
    if field == "head" and cell != BLANK:
        if not (number := re.fullmatch("([0-9]{1,6})([.,]0+)?", cell)):
            raise InputError(f"{where}: “{cell[:40]}” is not a word's ID, or 0 for the root.")
        return str(int(number[1]))
    if len(cell) > _LONGEST_CELL or re.search(r"[\x00-\x1f]", cell):
        raise InputError(f"{where}: the cell holds a line break or a tab, or is far too long.")
    if field != "lemma" and re.search(r"\s", cell):
        raise InputError(f"{where}: “{cell[:40]}” holds a space, which only a lemma may.")
    if field == "feats" and not _FEATURES.fullmatch(cell):
        raise InputError(f"{where}: “{cell[:40]}” is not a list such as Case=Nom|Number=Sing.")
    if looks_converted(cell) and cell.casefold() != word.form.casefold():
        raise InputError(
            f"{where}: “{cell}” looks like a date or an error that the spreadsheet made of what "
            "was typed. Format the cell as text and type it again, or use the editor."
        )
    return cell
