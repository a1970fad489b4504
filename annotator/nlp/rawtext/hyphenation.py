"""Joins the words that were broken across lines, and keeps the hyphens that belong to them."""

from collections.abc import Container, Iterable, Iterator
from functools import cache, cached_property

import regex

_BLOCK_CHARACTERS = 200_000  # how much text around a break counts as evidence
_HYPHENATED_SHARE = 0.02  # of lines; with fewer, the typesetter broke only at existing hyphens
_SOFT_HYPHEN = "\u00ad"
_HYPHENS = ("-", "\u2010", _SOFT_HYPHEN)
_WORD = regex.compile(r"\p{L}+(?:-\p{L}+)?")
_BREAK = regex.compile(
    r"(?<![\p{L}\p{M}\d])([\p{L}\p{M}\d]++)([-\u2010]\u00ad?|\u00ad)[ \t]*\n[ \t]*([\p{L}\p{M}\d]+)"
    r"((?:\S*[^\s\u2010\u00ad-])?) ?"
)
# After these, a hyphen stands for a word that comes later: `heating- and water systems`.
_CONJUNCTIONS = frozenset("and or und oder bzw sowie och og eller ou nebo lub a e i o y".split())
# Languages that often write compounds with a hyphen, each with words that identify it.
_HYPHENATING = {"en": {"the", "of", "and"}, "fr": {"les", "et", "du", "une", "est"}}
_IDENTIFYING_SHARE = 0.02


def without_line_breaks_in_words(lines: Iterable[str]) -> Iterator[str]:
    """The text in blocks, with a line feed after each line and no soft hyphens."""
    for block in _blocks(lines):
        if _BREAK.search(block):
            block = _BREAK.sub(_Evidence(block).mended, block)
        yield block.replace(_SOFT_HYPHEN, "")


def _blocks(lines: Iterable[str]) -> Iterator[str]:
    block: list[str] = []
    size = 0
    for line in lines:
        block += [line, "\n"]
        size += len(line) + 1
        if size > _BLOCK_CHARACTERS * (2 if line.rstrip().endswith(_HYPHENS) else 1):
            yield "".join(block)
            block, size = [], 0
    yield "".join(block)


class _Evidence:
    """What a text's unbroken words, and a dictionary, say about its broken ones."""

    def __init__(self, text: str) -> None:
        unbroken, breaks = _BREAK.subn(" ", text)
        self._running = _WORD.findall(unbroken.replace(_SOFT_HYPHEN, "").lower())
        self._words = set(self._running)
        self._is_hyphenated = breaks > _HYPHENATED_SHARE * text.count("\n")

    def mended(self, found: regex.Match[str]) -> str:
        """The word goes on the first line, and the line ends after it."""
        first, hyphen, second, rest = found.groups()
        if hyphen == _SOFT_HYPHEN:
            joint = ""
        elif second in _CONJUNCTIONS and not rest and not self._is_word(first + second):
            return found[0]
        else:
            joint = "-" if len(hyphen) > 1 or self._is_compound(first, second) else ""
        line_end = "\n" if found[0].endswith(" ") else ""
        return f"{first}{joint}{second}{rest}{line_end}"

    def _is_compound(self, first: str, second: str) -> bool:
        has_digit = first[-1].isdigit() or second[0].isdigit()
        if has_digit or first[-1].isupper() != second[0].isupper():
            return True  # COVID-19, Anglo-Saxon, EU-wide
        first, second = first.lower(), second.lower()
        if f"{first}-{second}" in self._words:
            return True
        if self._is_word(first + second):
            return False
        if first in self._dictionary and second in self._dictionary:
            return True
        return not self._is_hyphenated or ({first, second} <= self._words and len(second) > 3)

    def _is_word(self, word: str) -> bool:
        return word.lower() in self._words or word.lower() in self._dictionary

    @cached_property
    def _dictionary(self) -> Container[str]:
        for language, common in _HYPHENATING.items():
            count = sum(word in common for word in self._running)
            if count > _IDENTIFYING_SHARE * len(self._running):
                return _spelling_dictionary(language)
        return ()


@cache
def _spelling_dictionary(language: str) -> Container[str]:
    from spellchecker import SpellChecker  # few texts need it

    return SpellChecker(language=language)  # type: ignore[return-value]  # `in` takes only text
