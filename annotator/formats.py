"""The formats of files: which there are, which one a file has, and reading and writing trees."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path, PurePath
from typing import IO, Any

from django.utils.module_loading import import_string

from annotator.capabilities import FileFormat, optional_capabilities
from annotator.nlp.text_encoding import decode_lines
from annotator.nlp.treebank.guessing import COLUMN_FORMATS, guessed_format
from annotator.nlp.treebank.layout import Layout
from annotator.nlp.treebank.lines import MAX_TOKEN_CHARACTERS
from annotator.nlp.treebank.other_formats import HEAD_BYTES, refuse_other_formats
from annotator.nlp.treebank.reading import Treebank, TreebankFile, read_lines
from annotator.nlp.treebank.tree import Tree
from annotator.nlp.treebank.writing import write_treebank

FORMATS = {each.name: each for capability in optional_capabilities() for each in capability.formats}
TEXT_FORMATS = {
    "text": "Running text",
    "lines": "One sentence a line",
    "tokens": "Already tokenised, one sentence a line",
}
# What a person can say that a file is, with each format's title.
INPUT_FORMATS = {
    **TEXT_FORMATS,
    **COLUMN_FORMATS,
    **{name: f"{name.upper()} XML" for name, each in FORMATS.items() if each.has_columns is None},
}
DOCUMENT_SUFFIXES = (".docx", ".pdf")

_TEXT_SUFFIXES = (".txt", ".text")
_SAMPLE_LINES = 5000


def assumed_format(stream: IO[bytes], name: str, encoding: str | None = None) -> str:
    """A key of INPUT_FORMATS, from the file's name and first lines. It rewinds the stream."""
    suffix = PurePath(name).suffix.lower()
    if suffix in DOCUMENT_SUFFIXES:
        return "text"
    _refuse_other_formats(stream, name)
    if found := format_by_suffix(name):
        return found.name
    lines = _first_lines(stream, name, encoding)
    return guessed_format(lines) or ("text" if suffix in _TEXT_SUFFIXES else "conllu")


def _first_lines(stream: IO[bytes], name: str, encoding: str | None) -> list[str]:
    lines, size = [], 0
    for line in islice(decode_lines(stream, name, encoding), _SAMPLE_LINES):
        lines.append(line[:MAX_TOKEN_CHARACTERS])
        if (size := size + len(line)) > 200 * _SAMPLE_LINES:
            break
    stream.seek(0)
    return lines


def _refuse_other_formats(stream: IO[bytes], name: str) -> None:
    refuse_other_formats(stream.read(HEAD_BYTES), name)
    stream.seek(0)


def format_by_suffix(file_name: str) -> FileFormat | None:
    """The file's format, if its suffix says that it is not CoNLL at all."""
    others = (each for each in FORMATS.values() if each.has_columns is None)
    return next((each for each in others if file_name.lower().endswith(each.suffix)), None)


def read_any_format(
    stream: IO[bytes], name: str, encoding: str | None = None, file_format: str = ""
) -> TreebankFile:
    """The sentences are read as they are asked for, so the stream has to stay open."""
    if stream.seekable():
        _refuse_other_formats(stream, name)
    found = FORMATS.get(file_format) if file_format else format_by_suffix(name)
    if found and found.has_columns is None:
        return import_string(found.read)(stream, name)
    treebank = read_lines(decode_lines(stream, name, encoding), name, file_format=file_format)
    for each in FORMATS.values():
        if each.has_columns and each.has_columns(treebank.layout):
            return import_string(each.read)(treebank, name)
    return TreebankFile(treebank)


def read_any_file(path: Path, encoding: str | None = None) -> list[Tree]:
    with path.open("rb") as stream:
        return list(read_any_format(stream, str(path), encoding).treebank.sentences)


def write_in_format(
    sentences: Iterable[Tree], layout: Layout, file_format: str, definitions: Sequence[Any] = ()
) -> Iterator[str]:
    """A format that no capability offers is written as CoNLL, in the given layout."""
    if found := FORMATS.get(file_format):
        return import_string(found.write)(Treebank(layout, iter(sentences)), definitions)
    return write_treebank(sentences, layout)
