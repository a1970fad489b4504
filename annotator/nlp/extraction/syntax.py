"""Reads rules in TaLTaC's syntax, such as `"maggiori LAG2 CATGR(N)" OR "danno erariale"`."""

import re
from collections.abc import Container, Iterator
from dataclasses import dataclass
from typing import Literal, cast

from annotator.nlp.errors import InputError

MAX_ITEMS = 200
MAX_LAG = 2000

Test = Literal["word", "LEMMA", "CATGR", "CATSEM"]

_QUOTES = '"“”„'
_PIECE = re.compile(rf"[{_QUOTES}]|(?:\\.|[^\s{_QUOTES}])+")
_OPERATOR = re.compile(r"([A-Za-z]{3,})\((.*)")
_LAG = re.compile(r"LAG(?![A-Z]).*|(?i:lag)[0-9]+")
_SPECIAL = re.compile(rf"[\\*?(){_QUOTES}]|^l(?=ag[0-9]+$)")
_EXAMPLE = '"maggiori LAG2 erogati"'


class RuleError(InputError):
    """A fault in a rule, at a character of its text, counted from 0."""

    def __init__(self, offset: int, cause: str) -> None:
        super().__init__(f"At character {offset + 1}: {cause}.")
        self.offset, self.cause = offset, cause


@dataclass(frozen=True)
class Item:
    test: Test
    value: str  # for a word or a lemma, still with its wildcards and backslashes
    lag: int = 0  # at most this many tokens stand between the item before and this one


Phrase = tuple[Item, ...]


def read_phrases(text: str, classes: Container[str]) -> tuple[Phrase, ...]:
    """Reads the phrases that OR joins. `classes` has the word classes' names, in lower case."""
    found = list(_PIECE.finditer(text))
    if len(found) > MAX_ITEMS:
        raise RuleError(found[MAX_ITEMS].start(), "the rule is too long; make several of it")
    pieces = iter(found)
    phrases = [_phrase(pieces, len(text), classes)]
    for piece in pieces:
        if piece[0].upper() != "OR":
            raise RuleError(piece.start(), "expected OR, or the end of the rule")
        phrases.append(_phrase(pieces, len(text), classes))
    return tuple(phrases)


def escaped(word: str) -> str:
    """Escapes a word, so that a rule matches it literally."""
    return _SPECIAL.sub(r"\\\g<0>", word)


def _phrase(pieces: Iterator[re.Match[str]], end: int, classes: Container[str]) -> Phrase:
    opening = next(pieces, None)
    if opening is None or opening[0] not in _QUOTES:
        place = opening.start() if opening else end
        raise RuleError(place, f"expected words in double quotes, such as {_EXAMPLE}")
    items: list[Item] = []
    lag = None
    for piece in pieces:
        is_closing, is_lag = piece[0] in _QUOTES, _LAG.fullmatch(piece[0])
        if (lag and (is_closing or is_lag)) or (is_lag and not items):
            raise RuleError((lag or piece).start(), f"LAG stands between two words: {_EXAMPLE}")
        if is_closing and not items:
            raise RuleError(opening.start(), "there is no word between these quotes")
        if is_closing:
            return tuple(items)
        if is_lag:
            lag = piece
        else:
            items.append(Item(*_test(piece, classes), _lag(lag) if lag else 0))
            lag = None
    raise RuleError(opening.start(), "this quote is never closed")


def _lag(piece: re.Match[str]) -> int:
    digits = piece[0][len("LAG") :]
    if not re.fullmatch("[0-9]{1,4}", digits) or int(digits) > MAX_LAG:
        cause = f"LAG needs a number up to {MAX_LAG} straight after it, as in LAG2"
        raise RuleError(piece.start(), cause)
    return int(digits)


def _test(piece: re.Match[str], classes: Container[str]) -> tuple[Test, str]:
    if piece[0] == "OR":
        raise RuleError(piece.start(), 'OR stands outside the quotes: "one" OR "other"')
    operator = _OPERATOR.fullmatch(piece[0])
    if operator is None:
        return "word", piece[0]
    name, value = operator[1].upper(), operator[2].removesuffix(")")
    if name not in ("CATGR", "CATSEM", "LEMMA"):
        cause = f"{operator[1][:20]} is not CATGR, CATSEM or LEMMA; for a bracket, write \\("
        raise RuleError(piece.start(), cause)
    if not value or value == operator[2]:
        raise RuleError(piece.start(), f"write {name}(name), with one name and no spaces")
    if name == "CATSEM" and value.lower() not in classes:
        cause = f"there is no word class “{value[:40]}”; define it first"
        raise RuleError(piece.start() + operator.start(2), cause)
    return cast(Test, name), value
