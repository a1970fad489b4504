"""Reads the words of a file that may be a treebank or raw text."""

from pathlib import Path

from annotator.nlp.treebank.reading import read_file
from annotator.nlp.treebank.sentence import Sentence


def read_words(path: Path, encoding: str | None) -> list[Sentence]:
    """Raw text is split by the tokeniser's built-in rules."""
    from annotator.nlp.rawtext.documents import RAW_SUFFIXES, read_document
    from annotator.nlp.rawtext.tokeniser import Tokeniser

    if path.suffix.lower() not in RAW_SUFFIXES:
        return read_file(path, encoding)
    with path.open("rb") as stream:
        return list(Tokeniser().split(read_document(stream, str(path), encoding)))
