"""Reads the text of a .txt, .docx or .pdf file."""

from collections.abc import Iterable
from pathlib import PurePath
from typing import IO

from annotator.nlp.errors import InputError
from annotator.nlp.rawtext.pieces import leading_gap
from annotator.nlp.text_encoding import decode_lines

RAW_SUFFIXES = (".txt", ".docx", ".pdf")
OTHER_DOCUMENTS = (".doc", ".odt", ".pages", ".rtf")
MAX_CHARACTERS = 50_000_000


def read_document(stream: IO[bytes], name: str, encoding: str | None = None) -> str:
    """The text, by the name's suffix; any but .docx and .pdf is plain text in `encoding`."""
    suffix = PurePath(name).suffix.lower()
    if suffix in OTHER_DOCUMENTS:
        raise InputError(f"{name}: {suffix} files cannot be read; save it as .docx or plain text")
    # Each library takes a while to import, and most runs need neither.
    if suffix == ".docx":
        from annotator.nlp.rawtext.word import word_paragraphs

        text = _joined(word_paragraphs(stream, name), "\n\n", name)
    elif suffix == ".pdf":
        from annotator.nlp.rawtext.pdf import pdf_lines

        text = _joined(pdf_lines(stream, name, MAX_CHARACTERS), "\n", name)
    else:
        text = _joined(decode_lines(stream, name, encoding), "\n", name)
        _check_is_plain(text, name)
    if leading_gap(text) == text:
        raise InputError(f"{name}: the file holds no text")
    return text


def _joined(parts: Iterable[str], ending: str, name: str) -> str:
    kept = []
    size = 0
    for part in parts:
        kept.append(part + ending)
        size += len(kept[-1])
        if size > MAX_CHARACTERS:
            raise InputError(
                f"{name}: the text has over {MAX_CHARACTERS:,} characters; split it into parts"
            )
    return "".join(kept)


def _check_is_plain(text: str, name: str) -> None:
    if text.startswith(("{\\rtf", "%PDF-")):
        raise InputError(
            f"{name}:1: this is an RTF or PDF file under another name; save it as plain text"
        )
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise InputError(
            f"{name}:{line}: the line holds a NUL character; if the file is UTF-16, name its "
            "encoding, and otherwise save it as plain text"
        )
