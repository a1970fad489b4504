"""Works out from a file's first lines which columns it has, or that it is not a treebank."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

from annotator.nlp.treebank.layout import (
    CONLL2003,
    CONLL2009,
    CONLL2009_STANDARD,
    CONLLU,
    CONLLU_COLUMNS,
    CONLLX,
    CORENLP,
    DOCUMENT_START,
    MALT,
    UNIVERSAL_TAGS,
    Layout,
    declared_layout,
)
from annotator.nlp.treebank.tree import BLANK

COLUMN_FORMATS = {
    "conllu": "CoNLL-U or CoNLL-U Plus",
    "conllx": "CoNLL-X",
    "conll2009": "CoNLL-2009",
    "corenlp": "CoreNLP's columns",
    "malt": "MaltParser's columns",
    "conll2003": "CoNLL-2003",
}

_EIGHT_COLUMNS = Layout(CONLLU_COLUMNS[:8], conllx=True)
_ID = re.compile(r"[0-9]+([-.][0-9]+)?")
_NUMBERED_ROW = re.compile(r' *"?[0-9][^\t]*(\t[^\t]*){5}|"?[0-9]+"?([,;][^,; ]*){6}')
_HEAD = re.compile(r"_|[0-9]+")
_ENTITY = re.compile(r"O|[BIESLU]-[\w-]+")


def guessed_format(lines: Sequence[str]) -> str | None:
    """A key of COLUMN_FORMATS, or None if most of the lines are not those of words."""
    if any(map(declared_layout, lines)):
        return "conllu"
    if found := _other_tools_format(lines):
        return found
    rows = _rows(lines)
    if 2 * sum(map(_is_word_line, rows)) <= len(rows):
        return None
    layout = _conll_layout(lines)
    return "conll2009" if layout == CONLL2009 else "conllx" if layout.conllx else "conllu"


def inferred_layout(lines: Sequence[str], file_format: str = "") -> Layout:
    """The columns that the lines have, among those that the format allows if one is given."""
    file_format = file_format or _other_tools_format(lines) or ""
    rows = _rows(lines)
    match file_format:
        case "conllu":
            return CONLLU
        case "conllx":
            found = _conll_layout(lines)
            return found if found in (CONLLX, _EIGHT_COLUMNS) else Layout(conllx=True)
        case "conll2009":
            return CONLL2009 if _usual_width(rows) == 12 else CONLL2009_STANDARD
        case "corenlp":
            return CORENLP
        case "malt":
            return MALT.get(_usual_width(rows), MALT[4])
        case "conll2003":
            return CONLL2003.get(_usual_width(rows), CONLL2003[4])
    return _conll_layout(lines)


def _other_tools_format(lines: Sequence[str]) -> str | None:
    rows = _rows(lines)

    def most(test: Callable[[list[str]], object], separator: str | None = "\t") -> bool:
        return 2 * sum(bool(test(row.strip().split(separator))) for row in rows) > len(rows)

    if most(lambda row: len(row) >= 14 and row[0].isdigit() and row[12] in ("Y", BLANK), None):
        return "conll2009"
    if most(lambda row: len(row) in CONLL2003 and _ENTITY.fullmatch(row[-1]), None):
        return "conll2003"
    if any(line.startswith(("# sent_id", "# text")) for line in lines):
        return None  # CoNLL-U that has lost some columns
    if most(_is_from_corenlp):
        return "corenlp"
    if most(lambda row: len(row) == 6 and row[0].isdigit()):
        return "malt"
    if most(lambda row: len(row) == 4 and row[2].isdigit()) and not most(lambda r: r[0].isdigit()):
        return "malt"
    return None


def _is_from_corenlp(row: list[str]) -> bool:
    """Its sixth column is HEAD. In CoNLL-X that has lost its last columns, the seventh is."""
    return (
        len(row) == 7
        and row[0].isdigit()
        and bool(_HEAD.fullmatch(row[5]))
        and not row[6].isdigit()
    )


def _conll_layout(lines: Sequence[str]) -> Layout:
    """Tell CoNLL-U from CoNLL-X, since people use the suffix `.conll` for both."""
    rows = [_cells(line) for line in lines if line.lstrip()[:1].isdigit()]
    eight = [row for row in rows if len(row) == 8]
    ten = [row for row in rows if len(row) == 10]
    twelve = [row for row in rows if len(row) == 12 and row[9] in ("Y", BLANK)]
    if len(twelve) > len(eight) + len(ten):
        return CONLL2009
    if len(eight) > len(ten):
        return _EIGHT_COLUMNS
    if any(row[8].isdigit() for row in ten) and all(":" not in row[8] for row in ten):
        return CONLLX
    has_conllu_lines = any(line.startswith(("# sent_id", "# text")) for line in lines) or any(
        not row[0].isdigit() or row[8:] != [BLANK, BLANK] for row in ten
    )
    tags = [row[3] for row in ten if row[3] != BLANK]
    has_own_tags = 2 * sum(tag in UNIVERSAL_TAGS for tag in tags) < len(tags)
    # The last two columns are blank here, so they can serve as DEPS and MISC.
    return Layout(conllx=has_own_tags and not has_conllu_lines)


def _rows(lines: Sequence[str]) -> list[str]:
    return [line for line in lines if line.strip() and not line.startswith(("#", DOCUMENT_START))]


def _usual_width(rows: Sequence[str]) -> int:
    widths = Counter(
        row.strip().count("\t") + 1 if "\t" in row else len(row.split()) for row in rows
    )
    return max(widths, key=widths.__getitem__, default=0)


def _is_word_line(line: str) -> bool:
    """With spaces for tabs, only the number of cells and HEAD tell it from a numbered clause."""
    cells = _cells(line)
    if _NUMBERED_ROW.match(line):
        return True  # even with commas for tabs, so that the reader says what is wrong
    has_head = len(cells) in (8, 10, 12) and _HEAD.fullmatch(cells[6])
    return bool(has_head and _ID.fullmatch(cells[0]))


def _cells(line: str) -> list[str]:
    cells = line.strip().split("\t")
    return cells if len(cells) in (8, 10, 12) else line.split()
