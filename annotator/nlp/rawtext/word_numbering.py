"""Works out the labels that Word gives to numbered paragraphs, such as `Art. 3` and `(a)`.

A .docx file stores each list's patterns and no numbers (ECMA-376, part 1, section 17.9).
"""

import re
from typing import Any, NamedTuple

from docx.oxml.ns import nsmap, qn

from annotator.nlp.rawtext.word_styles import Styles, is_on, value_at

_LARGEST = 32_767  # Word's own limit
_MAX_PATTERN = 200
_ALPHABETS = {
    "lowerLetter": "abcdefghijklmnopqrstuvwxyz",
    "upperLetter": "ABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "russianLower": "абвгдежзиклмнопрстуфхцчшщыэюя",
    "russianUpper": "АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЫЭЮЯ",
    "chicago": "*†‡§",
}
_ROMAN = dict(
    zip(
        "M CM D CD C XC L XL X IX V IV I".split(),
        (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1),
        strict=True,
    )
)
_HAN_FORMATS = ("chineseCounting", "japaneseCounting", "taiwaneseCounting")


class _Level(NamedTuple):
    pattern: str  # such as `Art. %1.%2`
    format: str
    start: int
    restarts_after: int  # any of this many levels from the top restarts it
    is_legal: bool  # all the numbers in its pattern are decimal
    style: str | None  # paragraphs of this style are at this level


class _List(NamedTuple):
    family: str  # lists of one abstract definition share their counters
    levels: dict[int, _Level]
    restarts: dict[int, int]  # a level's number when this list first uses it


class Numbering:
    """Give it the paragraphs in reading order."""

    def __init__(self, root: Any | None, styles: Styles) -> None:
        self._styles = styles
        self._lists = {} if root is None else _lists(root, styles)
        self._counters: dict[str, dict[int, int]] = {}

    def next_label(self, paragraph: Any) -> str:
        """Empty for a bullet, and for a paragraph outside any list."""
        style = value_at(paragraph, "w:pPr/w:pStyle")
        found = self._lists.get(self._styles.inherited(paragraph, "w:pPr/w:numPr/w:numId", style))
        if found is None or (depth := self._depth(paragraph, style, found)) not in found.levels:
            return ""
        counters, level = self._advance(found, depth), found.levels[depth]

        def number(placeholder: re.Match[str]) -> str:
            shown = int(placeholder[1]) - 1
            if shown not in counters or shown not in found.levels:
                return ""
            form = "decimal" if level.is_legal else found.levels[shown].format
            return spell_number(counters[shown], form)

        return "" if level.format == "bullet" else re.sub("%([1-9])", number, level.pattern).strip()

    def _depth(self, paragraph: Any, style: str | None, found: _List) -> int:
        given = self._styles.inherited(paragraph, "w:pPr/w:numPr/w:ilvl", style)
        names = [each.get(qn("w:styleId")) for each in self._styles.lineage(style)]
        linked = (at for name in names for at, level in found.levels.items() if level.style == name)
        return integer(given, next(linked, 0))

    def _advance(self, found: _List, depth: int) -> dict[int, int]:
        counters = self._counters.setdefault(found.family, {})
        following = counters[depth] + 1 if depth in counters else found.levels[depth].start
        counters[depth] = found.restarts.pop(depth, following)
        for other, level in found.levels.items():
            if other < depth:
                counters.setdefault(other, level.start)
            elif other > depth and depth < level.restarts_after:
                counters.pop(other, None)
        return counters


def spell_number(number: int, form: str) -> str:
    """In one of Word's number formats. Those that are not known here give decimal digits."""
    if form == "none":
        return ""
    if number > 0 and (letters := _ALPHABETS.get(form)):
        rounds, place = divmod(number - 1, len(letters))
        return letters[place] * (rounds + 1)  # x, y, z, aa, bb
    if number > 0 and form in ("upperRoman", "lowerRoman"):
        roman = ""
        for letters, value in _ROMAN.items():
            count, number = divmod(number, value)
            roman += letters * count
        return roman if form == "upperRoman" else roman.lower()
    if 0 < number < 100 and form.startswith(_HAN_FORMATS):
        digits = ["", *"一二三四五六七八九"]
        tens, units = divmod(number, 10)
        return digits[tens if tens > 1 else 0] + "十" * (tens > 0) + digits[units]
    return f"{number:02}" if form == "decimalZero" else str(number)


def integer(value: str | None, default: int) -> int:
    return min(int(value[:9]), _LARGEST) if value and value.isdecimal() else default


def _lists(root: Any, styles: Styles) -> dict[str | None, _List]:
    abstracts = {each.get(qn("w:abstractNumId")): each for each in root.iter(qn("w:abstractNum"))}
    numbers = {each.get(qn("w:numId")): each for each in root.iter(qn("w:num"))}
    families = {name: value_at(each, "w:abstractNumId") or "" for name, each in numbers.items()}
    lists: dict[str | None, _List] = {}
    for name, element in numbers.items():
        family = families[name]
        if family in abstracts and (link := value_at(abstracts[family], "w:numStyleLink")):
            # The levels are those of the list that a list style names.
            linked = styles.inherited(element, "w:pPr/w:numPr/w:numId", link)
            family = families.get(linked, "")
        if name is None or family not in abstracts:
            continue
        defined = [*abstracts[family].iter(qn("w:lvl")), *element.iter(qn("w:lvl"))]
        levels = {_depth_of(each): _level(each) for each in defined}
        restarts = {
            _depth_of(override): integer(start, 1)
            for override in element.iterfind("w:lvlOverride", nsmap)
            if (start := value_at(override, "w:startOverride"))
        }
        for depth in restarts.keys() & levels.keys():
            levels[depth] = levels[depth]._replace(start=restarts[depth])
        lists[name] = _List(family, levels, restarts)
    return lists


def _depth_of(element: Any) -> int:
    return min(integer(element.get(qn("w:ilvl")), 0), 8)


def _level(element: Any) -> _Level:
    return _Level(
        pattern=(value_at(element, "w:lvlText") or "")[:_MAX_PATTERN],
        format=value_at(element, ".//w:numFmt") or "decimal",
        start=integer(value_at(element, "w:start"), 0),
        restarts_after=integer(value_at(element, "w:lvlRestart"), _depth_of(element)),
        is_legal=is_on(value_at(element, "w:isLgl")),
        style=value_at(element, "w:pStyle"),
    )
