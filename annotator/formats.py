"""Reads and writes treebank files: plain CoNLL, and the formats that capabilities add."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import IO, Any

from django.utils.module_loading import import_string

from annotator.capabilities import FileFormat, optional_capabilities
from annotator.nlp.text_encoding import decode_lines
from annotator.nlp.treebank.layout import Layout
from annotator.nlp.treebank.reading import Treebank, TreebankFile, read_lines
from annotator.nlp.treebank.tree import Tree
from annotator.nlp.treebank.writing import write_treebank

FORMATS = {each.name: each for capability in optional_capabilities() for each in capability.formats}


def format_by_suffix(file_name: str) -> FileFormat | None:
    """The file's format, if its suffix says that it is not CoNLL at all."""
    others = (each for each in FORMATS.values() if each.has_columns is None)
    return next((each for each in others if file_name.lower().endswith(each.suffix)), None)


def read_any_format(stream: IO[bytes], name: str, encoding: str | None = None) -> TreebankFile:
    """The sentences are read as they are asked for, so the stream has to stay open."""
    if found := format_by_suffix(name):
        return import_string(found.read)(stream, name)
    treebank = read_lines(decode_lines(stream, name, encoding), name)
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
