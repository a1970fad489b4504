"""Reads the files that commands are given: treebanks, raw text, rules and lists."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from annotator.nlp.text_encoding import unicode_lines
from annotator.nlp.treebank.reading import open_treebank, read_file
from annotator.nlp.treebank.tree import Tree

if TYPE_CHECKING:
    from annotator.nlp.treebank.running_text import RunningText


def read_typed_lines(path: Path) -> list[str]:
    """Of rules or a list, to which --encoding does not apply."""
    with path.open("rb") as stream:
        return list(unicode_lines(stream, str(path)))


def read_running_text(path: Path, encoding: str | None) -> "RunningText":
    from annotator.nlp.treebank.running_text import RunningText

    return RunningText(read_file(path, encoding), str(path))


def read_raw_text(path: Path, encoding: str | None) -> str | None:
    """The file's text, or None if it is a treebank."""
    from annotator.nlp.rawtext.documents import read_document
    from annotator.nlp.rawtext.kind import is_raw_text

    if not path.is_file() and path.exists():
        return None  # a pipe, which can be read only once
    with path.open("rb") as stream:
        if not is_raw_text(stream, str(path), encoding):
            return None
        return read_document(stream, str(path), encoding)


def read_words(path: Path, encoding: str | None) -> Iterator[Tree]:
    """A treebank's sentences, or raw text as the tokeniser's built-in rules split it."""
    from annotator.nlp.rawtext.tokeniser import Tokeniser

    text = read_raw_text(path, encoding)
    return open_treebank(path, encoding).sentences if text is None else Tokeniser().split(text)
