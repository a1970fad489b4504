"""Finds where paragraphs, headings and list items end, as opposed to lines that merely wrap."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import regex

from annotator.nlp.rawtext.pieces import INVISIBLE, LINE_END, LINE_ENDS, leading_gap, windows

MAX_PASSAGE = 30_000  # characters

_NEIGHBOURS = 4  # lines on each side that show how wide the column is
_NARROWEST_COLUMN = 40
_WIDEST_COLUMN = 200
_FULL_SHARE = 0.7  # in proportional type, full lines differ this much in their number of characters

_VISIBLE = regex.compile(rf"[^{INVISIBLE}]")
_LINE = regex.compile(rf"((?=[^{INVISIBLE}])[^{LINE_ENDS}]*[^{INVISIBLE}])([{INVISIBLE}]*)")
# Where to cut a paragraph that is too long, the safest first. `(?r)` searches from the end.
_LIKELY_ENDS = [
    regex.compile(r"(?r)\p{Ll}{5}[.?!]\s(?=\p{Lu})|。(?=\s?\p{L})"),
    regex.compile(r"(?r)\p{Sentence_Terminal}\s"),
    regex.compile(r"(?r)\s"),
]
_BULLET = regex.compile(r"[•‣◦▪■●○►➢*\uf0a7\uf0b7]\s")
_ITEM = regex.compile(r"(?:[-–—]|\(?(?:\d{1,3}|\p{L}|[ivxIVX]{1,5})\)|\d{1,3}(?:\.\d{1,3})*\.)\s")
_NUMBERED_HEADING = regex.compile(r"(?:\p{Lu}\p{L}+\.?|§) ?(?:\d+|[IVXLC]+)")
_RUNS_ON = (",", ";", ":", "-", "(", "\u00ad")
_ABBREVIATION_AT_END = regex.compile(r"(?:^|\P{L})\p{L}{1,4}\.$")


class Passage(NamedTuple):
    """Text that no sentence runs out of, with the spacing after it."""

    text: str
    opens_paragraph: bool


class _Line(NamedTuple):
    text: str
    gap: str

    @property
    def before_blank(self) -> bool:
        return len(LINE_END.findall(self.gap)) > 1 or "\u2029" in self.gap


_NO_LINE = _Line("", "")


def passages(parts: Iterable[str], *, by_line: bool = False) -> Iterator[Passage]:
    """The paragraphs, or else the lines, of a text whose parts end at line ends.

    A very long one comes as several passages, so that memory does not grow with it.
    """
    text, opens = "", True
    for window in windows(_lines(parts), _NEIGHBOURS, _NEIGHBOURS, _NO_LINE):
        line, following = window[_NEIGHBOURS : _NEIGHBOURS + 2]
        text += line.text + line.gap
        start = 0
        while len(text) - start > MAX_PASSAGE and (end := _likely_end(text, start)) < len(text):
            yield Passage(text[start:end], opens)
            start, opens = end, False
        text = text[start:]
        is_last = following is _NO_LINE or line.before_blank
        if is_last or by_line or _ends_paragraph(line.text, following.text, _width(window)):
            yield Passage(text, opens)
            text, opens = "", is_last or not by_line


def _likely_end(text: str, start: int) -> int:
    limit = start + MAX_PASSAGE
    matches = (each.search(text, limit - MAX_PASSAGE // 2, limit) for each in _LIKELY_ENDS)
    end = next((found.end() for found in matches if found), limit)
    visible = _VISIBLE.search(text, end)
    return visible.start() if visible else len(text)


def _lines(parts: Iterable[str]) -> Iterator[_Line]:
    """The lines that are not blank. The spacing after one can run on into the next part."""
    held, gaps = "", []
    for part in parts:
        gaps.append(leading_gap(part))
        for match in _LINE.finditer(part):
            if held:
                yield _Line(held, "".join(gaps))
            held, gaps = match[1], [match[2]]
    if held:
        yield _Line(held, "".join(gaps))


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
    filled = len(line) + 1 + len(following[:_NARROWEST_COLUMN].partition(" ")[0])
    is_wrapped = len(line) <= _WIDEST_COLUMN and filled > _FULL_SHARE * width
    if _ITEM.match(following):
        return not is_wrapped
    if following[0].islower() or (following[0].isdigit() and _ABBREVIATION_AT_END.search(line)):
        return False
    is_title = line.isupper() and not following.isupper()
    return is_title or not is_wrapped
