"""Reads the text of a .txt, .docx or .pdf file, in Unicode's composed form (NFC)."""

import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import PurePath
from typing import IO

from annotator.nlp.errors import InputError
from annotator.nlp.rawtext.hyphenation import without_line_breaks_in_words
from annotator.nlp.rawtext.pieces import leading_gap
from annotator.nlp.text_encoding import decode_lines
from annotator.nlp.treebank.other_formats import HEAD_BYTES, refuse_binary_formats

MAX_CHARACTERS = 50_000_000
_OPENING_PAGES = 4


def read_document(stream: IO[bytes], name: str, encoding: str | None = None) -> str:
    """The whole text. Any file but a .docx or .pdf is plain text in `encoding`."""
    return "".join(without_line_breaks_in_words(document_lines(stream, name, encoding)))


def document_lines(
    stream: IO[bytes], name: str, encoding: str | None = None, *, opening: bool = False
) -> Iterator[str]:
    """The lines, without their ends. A blank one follows each paragraph of a Word document.

    With `opening`, only a PDF's first pages are read.
    """
    size, has_text = 0, False
    for line in _lines(stream, name, encoding, opening):
        size += len(line) + 1
        if size > MAX_CHARACTERS:
            raise InputError(
                f"{name}: the text has over {MAX_CHARACTERS:,} characters; split it into parts"
            )
        has_text = has_text or leading_gap(line) != line
        yield unicodedata.normalize("NFC", line)
    if not has_text:
        raise InputError(f"{name}: the file holds no text")


def _lines(stream: IO[bytes], name: str, encoding: str | None, opening: bool) -> Iterable[str]:
    suffix = PurePath(name).suffix.lower()
    # Each library takes a while to import, and most runs need neither.
    if suffix == ".docx":
        from annotator.nlp.rawtext.word import word_paragraphs

        return (line for each in word_paragraphs(stream, name) for line in [*each.split("\n"), ""])
    if suffix == ".pdf":
        from annotator.nlp.rawtext.pdf import pdf_lines

        return pdf_lines(stream, name, MAX_CHARACTERS, _OPENING_PAGES if opening else None)
    refuse_binary_formats(stream.read(HEAD_BYTES), name)
    stream.seek(0)
    return _plain_lines(stream, name, encoding)


def _plain_lines(stream: IO[bytes], name: str, encoding: str | None) -> Iterator[str]:
    for number, line in enumerate(decode_lines(stream, name, encoding), start=1):
        if "\0" in line:
            raise InputError(
                f"{name}:{number}: the line holds a NUL character; if the file is UTF-16, name "
                "its encoding, and otherwise save it as plain text"
            )
        yield line
