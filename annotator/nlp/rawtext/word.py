"""Reads the paragraphs of a Word document, those in tables and text boxes included."""

import zipfile
import zlib
from collections.abc import Iterator
from typing import IO, Any

import docx
from docx.oxml.ns import qn

from annotator.nlp.errors import InputError

MAX_UNPACKED_BYTES = 100_000_000

_OLD_OR_ENCRYPTED = b"\xd0\xcf\x11\xe0"  # both are OLE compound files, not zips
_PARAGRAPH, _RUN = qn("w:p"), qn("w:r")
_LEFT_OUT = {
    qn("w:del"),  # tracked changes count as accepted
    qn("w:moveFrom"),
    qn("w:rt"),  # the reading aid above a ruby's base text
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback",  # a second copy
}
# Whatever zipfile, lxml and python-docx raise on reading something that is not a whole document.
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    AttributeError,
    EOFError,
    KeyError,
    RuntimeError,
    SyntaxError,
    ValueError,
)


def word_paragraphs(stream: IO[bytes], name: str) -> Iterator[str]:
    body = _body(stream, name)
    for line_break in body.iter(qn("w:br")):
        line_break.attrib.clear()  # python-docx joins the words around a page or column break
    for paragraph in _outermost(body, _PARAGRAPH):
        yield from _texts(paragraph)


def _body(stream: IO[bytes], name: str) -> Any:
    if stream.read(len(_OLD_OR_ENCRYPTED)) == _OLD_OR_ENCRYPTED:
        raise InputError(
            f"{name}: this is an old .doc file, or it has a password; "
            "save it from Word as a .docx without a password"
        )
    try:
        with zipfile.ZipFile(stream) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise InputError(
                    f"{name}: the document unpacks to over {MAX_UNPACKED_BYTES // 10**6} MB; "
                    "remove its pictures, or save it as plain text"
                )
        return docx.Document(stream).element.body
    except _DAMAGE as error:
        raise InputError(
            f"{name}: this is not a Word document, or it is damaged; "
            "open it and save it again as plain text, or as .docx that is not Strict Open XML"
        ) from error


def _texts(paragraph: Any) -> Iterator[str]:
    """A paragraph's text, and then that of the text boxes anchored in it."""
    text = "".join(run.text for run in _outermost(paragraph, _RUN))
    if text.strip():
        yield text
    for inner in _outermost(paragraph, _PARAGRAPH):
        yield from _texts(inner)


def _outermost(element: Any, tag: str) -> Iterator[Any]:
    for child in element:
        if child.tag == tag:
            yield child
        elif child.tag not in _LEFT_OUT:
            yield from _outermost(child, tag)
