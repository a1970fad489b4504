"""Pieces of text with the spacing after them, and atoms: the smallest parts of a token."""

import unicodedata
from collections import deque
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, groupby
from typing import NamedTuple, TypeVar

import regex

MAX_FORM_CHARACTERS = 1000

# Whitespace, and what else leaves no mark on the page: controls, direction marks and the like.
INVISIBLE = r"\p{Z}\p{Cc}\p{Cf}\p{Cs}"
LINE_ENDS = r"\n\r\v\x85\u2028\u2029"
LINE_END = regex.compile(rf"\r\n|[{LINE_ENDS}]")

# Scripts that put no spaces between words, so that any two letters may belong to different ones.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ーｰ\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}"
UNSPACED = regex.compile(f"[{_UNSPACED}]")
_IN_ADDRESS = rf'[^{INVISIBLE}{_UNSPACED}<>"“”\u3000-\u303f\uff00-\uffef]'
_LETTER = rf"[\p{{L}}--[{_UNSPACED}]]"
_INNER = rf"[{_LETTER}\p{{M}}]|[\u00ad\u200c\u200d\u2060](?={_LETTER})"
_ATOM = regex.compile(
    rf"""(
        (?:https?://|www\.){_IN_ADDRESS}{{0,500}}[{_LETTER}0-9/]
      | {_LETTER}{{2,6}}?(?=[nN]['’][tT]\b)
      | {_LETTER}(?:{_INNER}){{0,500}}
      | \d{{1,500}}
      | \p{{Regional_Indicator}}{{2}}
      | [^{INVISIBLE}](?:[\p{{M}}\p{{Emoji_Modifier}}]|\u200d\p{{So}}){{0,30}}
    )([{INVISIBLE}]*)""",
    regex.VERBOSE | regex.V1,
)
NOTE_MARK = regex.compile(r"[⁰¹²³⁴-⁹†‡]+")
_TYPEWRITER = str.maketrans("’‘“”„–‐‑İ", '\'\'"""---I')

T = TypeVar("T")


class Piece(NamedTuple):
    text: str
    gap: str  # the invisible characters that follow


EDGE = Piece("", " ")  # what lies before and after a paragraph


def atoms(text: str) -> Iterator[Piece]:
    """Runs of letters, runs of digits, web addresses, and every other character on its own."""
    return (Piece(*match.groups()) for match in _ATOM.finditer(text))


def is_address(atom: str) -> bool:
    return atom.startswith(("http://", "https://", "www."))


def can_join(gap: str) -> bool:
    """Whether this spacing can stand within a word: one space, or the end of a wrapped line."""
    return gap in (" ", "\n", "\u00a0", "\u202f", "\u2009")


def leading_gap(text: str) -> str:
    first = _ATOM.search(text)
    return text[: first.start()] if first else text


def windows(items: Iterable[T], before: int, after: int, edge: T) -> Iterator[tuple[T, ...]]:
    """Each item among its neighbours, holding no more than those in memory."""
    size = before + 1 + after
    window = deque([edge] * before, maxlen=size)
    for item in chain(items, [edge] * after):
        window.append(item)
        if len(window) == size:
            yield tuple(window)


def plain(text: str) -> str:
    """In lower case, with typewriter quotes and dashes. The length stays the same."""
    return text.lower() if text.isascii() else text.translate(_TYPEWRITER).lower()


@lru_cache(maxsize=1 << 14)
def shape(text: str) -> str:
    """`Xx` for a capitalised word, `9` for a number, `a` for uncased letters; signs as they are."""
    classes = (_character_class(character) for character in text)
    return "".join(name for name, _ in groupby(filter(None, classes)))[:4]


def _character_class(character: str) -> str:
    category = unicodedata.category(character)
    if category[0] == "L":
        return {"Lu": "X", "Lt": "X", "Ll": "x"}.get(category, "a")
    return {"N": "9", "M": "", "C": ""}.get(category[0], plain(character))
