"""Reads the files that commands are given: treebanks, raw text, rules and lists."""

import shutil
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, TYPE_CHECKING

from django.core.management.base import CommandParser

from annotator.formats import (
    INPUT_FORMATS,
    TEXT_FORMATS,
    assumed_format,
    format_by_suffix,
    read_any_format,
)
from annotator.nlp.text_encoding import unicode_lines
from annotator.nlp.treebank.guessing import COLUMN_FORMATS
from annotator.nlp.treebank.reading import Treebank, open_treebank, read_file
from annotator.nlp.treebank.tree import Tree

if TYPE_CHECKING:
    from annotator.nlp.rawtext.tokeniser import Tokeniser
    from annotator.nlp.treebank.running_text import RunningText

_SHOWN_WORDS = 12


def add_format_option(parser: CommandParser) -> None:
    parser.add_argument(
        "--format",
        choices=list(INPUT_FORMATS),
        metavar="NAME",
        default="",
        help="what the file is, if not what it looks like: "
        + "; ".join(f"{name} ({title})" for name, title in INPUT_FORMATS.items()),
    )


def read_typed_lines(path: Path) -> list[str]:
    """The lines of rules or of a list, to which --encoding does not apply."""
    with path.open("rb") as stream:
        return list(unicode_lines(stream, str(path)))


def read_running_text(path: Path, encoding: str | None) -> "RunningText":
    from annotator.nlp.treebank.running_text import RunningText

    return RunningText(read_file(path, encoding), str(path))


def format_of(path: Path, encoding: str | None) -> str:
    """The format to assume. It is empty for a pipe, which can be read only once."""
    if path.exists() and not path.is_file():
        return ""
    with path.open("rb") as stream:
        return assumed_format(stream, str(path), encoding)


def read_raw_text(
    path: Path,
    encoding: str | None,
    text_format: str,
    tokeniser: "Tokeniser",
    *,
    legal: bool = False,
) -> Iterator[Tree]:
    from annotator.nlp.rawtext.reading import read_sentences

    with _seekable(path) as stream:
        yield from read_sentences(stream, str(path), encoding, text_format, tokeniser, legal=legal)


def open_any_treebank(path: Path, encoding: str | None, file_format: str = "") -> Treebank:
    """A file of columns keeps them as they are. Any other format is converted to CoNLL-U."""
    if file_format in COLUMN_FORMATS or not (file_format or format_by_suffix(path.name)):
        return open_treebank(path, encoding, file_format)
    with path.open("rb") as stream:
        read = read_any_format(stream, str(path), encoding, file_format).treebank
        return Treebank(read.layout, iter(list(read.sentences)))


def read_words(path: Path, encoding: str | None) -> Iterator[Tree]:
    """A treebank's sentences, or raw text as an untrained tokeniser splits it."""
    from annotator.nlp.rawtext.tokeniser import Tokeniser

    if (file_format := format_of(path, encoding)) in TEXT_FORMATS:
        return read_raw_text(path, encoding, file_format, Tokeniser())
    return open_treebank(path, encoding).sentences


def announced(sentences: Iterator[Tree], path: Path, file_format: str) -> Iterator[Tree]:
    """Says on standard error which format was assumed, unless the file's suffix names it."""
    if file_format and not path.suffix.lower().startswith(f".{file_format}"):
        for first in sentences:
            shown = " | ".join(word.form for word in first.words[:_SHOWN_WORDS])
            more = " …" if len(first.words) > _SHOWN_WORDS else ""
            assumed = f"{file_format} ({INPUT_FORMATS[file_format]})"
            print(f"{path}: read as {assumed}; --format changes that.", file=sys.stderr)
            print(f"First sentence: {shown}{more}", file=sys.stderr)
            yield first
            break
    yield from sentences


@contextmanager
def _seekable(path: Path) -> Iterator[IO[bytes]]:
    with path.open("rb") as stream:
        if stream.seekable():
            yield stream
            return
        with tempfile.TemporaryFile() as copy:
            shutil.copyfileobj(stream, copy)
            copy.seek(0)
            yield copy
