"""Finds where paragraphs, headings and list items end, as opposed to lines that merely wrap."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import regex

from annotator.nlp.rawtext.pieces import INVISIBLE, LINE_END, LINE_ENDS, windows

_NEIGHBOURS = 4  # lines on each side that show how wide the column is
_NARROWEST_COLUMN = 40
_WIDEST_COLUMN = 200
_FULL_SHARE = 0.7  # in proportional type, full lines differ this much in their number of characters

_LINE = regex.compile(rf"([^{INVISIBLE}][^{LINE_ENDS}]*)([{INVISIBLE}]*)")
_BULLET = regex.compile(r"[•‣◦▪■●○►➢*\uf0a7\uf0b7]\s")
_ITEM = regex.compile(r"(?:[-–—]|\(?(?:\d{1,3}|\p{L}|[ivxIVX]{1,5})\)|\d{1,3}(?:\.\d{1,3})*\.)\s")
_NUMBERED_HEADING = regex.compile(r"(?:\p{Lu}\p{L}+\.?|§) ?(?:\d+|[IVXLC]+)")
_RUNS_ON = (",", ";", ":", "-", "(", "\u00ad")
_ABBREVIATION_AT_END = regex.compile(r"(?:^|\P{L})\p{L}{1,4}\.$")


class _Line(NamedTuple):
    text: str
    start: int
    before_blank: bool


_NO_LINE = _Line("", 0, True)


def paragraphs(text: str) -> Iterator[str]:
    """Stretches that no sentence crosses, each with the spacing after it."""
    start = None
    for window in windows(_lines(text), _NEIGHBOURS, _NEIGHBOURS, _NO_LINE):
        line, following = window[_NEIGHBOURS : _NEIGHBOURS + 2]
        if start is None:
            start = line.start
        if following is _NO_LINE:
            yield text[start:]
        elif line.before_blank or _ends_paragraph(line.text, following.text, _width(window)):
            yield text[start : following.start]
            start = None


def _lines(text: str) -> Iterator[_Line]:
    for match in _LINE.finditer(text):
        before_blank = len(LINE_END.findall(match[2])) > 1 or "\u2029" in match[2]
        yield _Line(match[1].rstrip(), match.start(), before_blank)


def _width(lines: Sequence[_Line]) -> int:
    return max(_NARROWEST_COLUMN, *(len(line.text) for line in lines))


def _ends_paragraph(line: str, following: str, width: int) -> bool:
    if line.endswith(_RUNS_ON):
        return False  # the sentence splitter decides, by the legal convention or by what it learned
    if _BULLET.match(following) or (_ITEM.match(line) and _ITEM.match(following)):
        return True
    if _NUMBERED_HEADING.fullmatch(line):
        return True
    # A wrapped line is too full for the word that follows it.
    filled = len(line) + 1 + len(following[:_NARROWEST_COLUMN].split()[0])
    is_wrapped = len(line) <= _WIDEST_COLUMN and filled > _FULL_SHARE * width
    if _ITEM.match(following):
        return not is_wrapped
    if following[0].islower() or (following[0].isdigit() and _ABBREVIATION_AT_END.search(line)):
        return False
    is_title = line.isupper() and not following.isupper()
    return is_title or not is_wrapped
