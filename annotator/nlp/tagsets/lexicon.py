"""A morphological analyser's list of the tags that each word can have."""

import sys
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import IO

from annotator.nlp.errors import InputError
from annotator.nlp.text_encoding import unicode_lines
from annotator.nlp.treebank.tree import BLANK

MAX_WORDS = 5_000_000


@dataclass(frozen=True)
class Lexicon:
    name: str = ""
    entries: dict[str, tuple[str, ...]] = field(default_factory=dict)

    @classmethod
    def read(cls, stream: IO[bytes], name: str) -> "Lexicon":
        """A line has a word, then its tags, with tabs between. A word may have several lines."""
        entries: dict[str, tuple[str, ...]] = {}
        for number, line in enumerate(unicode_lines(stream, name), start=1):
            cells = _cells(line)
            if not cells or (line.startswith("#") and len(cells) == 1):
                continue
            if len(cells) == 1:
                raise InputError(
                    f"{name}:{number}: expected a word, a tab, and the word's tags. Save the list "
                    "with tabs, not commas or semicolons, and start a title or a note with #"
                )
            if len(entries) >= MAX_WORDS:
                raise InputError(f"{name}:{number}: a tag list holds at most {MAX_WORDS:,} words")
            form = _key(cells[0])
            entries[form] = tuple(dict.fromkeys((*entries.get(form, ()), *_tags(cells[1:]))))
        if not entries:
            raise InputError(f"{name}:1: the list is empty; expected a word and its tags a line")
        return cls(name, entries)

    def tags_of(self, form: str) -> Sequence[str]:
        """A word's possible tags.

        An empty result means that it is not listed, and may take any tag.
        """
        return self.entries.get(_key(form), ()) if self.entries else ()


NO_LEXICON = Lexicon()


def _cells(line: str) -> list[str]:
    """Splits a line at tabs.

    `csv` will not do: analysers write the word `"` bare, and spreadsheets put it in quotes.
    """
    cells = (cell.strip() for cell in line.split("\t"))
    bare = (c[1:-1].replace('""', '"') if c[1:] and c[0] == c[-1] == '"' else c for c in cells)
    return list(filter(None, bare))


def _key(form: str) -> str:
    """Letter case is ignored, since any word can open a sentence or stand in a heading."""
    return unicodedata.normalize("NFC", form).lower()


def _tags(cells: Iterable[str]) -> Iterable[str]:
    return (sys.intern(" ".join(cell.split()).removesuffix(f" {BLANK}")) for cell in cells)
