"""Reads a Word document as a reader sees it: paragraphs, tables, list numbers and footnotes."""

import zipfile
import zlib
from collections.abc import Iterator
from typing import IO, Any

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsmap, qn
from mammoth.docx.dingbats import dingbats

from annotator.nlp.errors import InputError
from annotator.nlp.rawtext.word_numbering import Numbering, integer, spell_number
from annotator.nlp.rawtext.word_styles import Styles, is_on, value_at

MAX_UNPACKED_BYTES = 100_000_000

_OLD_OR_ENCRYPTED = b"\xd0\xcf\x11\xe0"  # both are OLE compound files, not zips
_PARAGRAPHS, _RUNS = {qn("w:p")}, {qn("w:r"), qn("m:r")}
_TEXTS = {qn("w:t"), qn("m:t")}
_CHARACTERS = {
    qn("w:tab"): "\t",
    qn("w:ptab"): "\t",
    qn("w:br"): "\n",
    qn("w:cr"): "\n",
    qn("w:noBreakHyphen"): "-",
}
_LEFT_OUT = {
    qn("w:del"),  # tracked changes count as accepted
    qn("w:moveFrom"),
    qn("w:rt"),  # the reading aid above a ruby's base text
    "{http://schemas.openxmlformats.org/markup-compatibility/2006}Fallback",  # a second copy
}
_SYMBOL_FONTS = {font for font, _ in dingbats}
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
    """A note's mark is written `[1]`, and the note follows the paragraph that cites it."""
    if stream.read(len(_OLD_OR_ENCRYPTED)) == _OLD_OR_ENCRYPTED:
        raise InputError(
            f"{name}: this is an old .doc file, or it has a password; "
            "save it from Word as a .docx without a password"
        )
    try:
        with zipfile.ZipFile(stream) as archive:
            unpacked = sum(entry.file_size for entry in archive.infolist())
        reader = _Reader(docx.Document(stream)) if unpacked <= MAX_UNPACKED_BYTES else None
    except _DAMAGE as error:
        raise InputError(
            f"{name}: this is not a Word document, or it is damaged; "
            "open it and save it again as plain text, or as .docx that is not Strict Open XML"
        ) from error
    if reader is None:
        raise InputError(
            f"{name}: the document unpacks to over {MAX_UNPACKED_BYTES // 10**6} MB; "
            "remove its pictures, or save it as plain text"
        )
    return reader.paragraphs(reader.body)


class _Notes:
    """A document's footnotes or endnotes, which are numbered in the order of their marks."""

    def __init__(self, document: Any, kind: str, relationship: str, usual_format: str) -> None:
        root = _part(document, relationship)
        notes = () if root is None else root.iter(qn(f"w:{kind}"))
        self.unread = {note.get(qn("w:id")): note for note in notes}
        body = document.element.body
        self._format = value_at(body, f".//w:{kind}Pr/w:numFmt") or usual_format
        self._number = integer(value_at(body, f".//w:{kind}Pr/w:numStart"), 1) - 1

    def next_mark(self) -> str:
        self._number += 1
        return f"[{spell_number(self._number, self._format)}]"


class _Reader:
    def __init__(self, document: Any) -> None:
        self.body = document.element.body
        self._styles = Styles(document.styles.element)
        self._numbering = Numbering(_part(document, RELATIONSHIP_TYPE.NUMBERING), self._styles)
        footnotes = _Notes(document, "footnote", RELATIONSHIP_TYPE.FOOTNOTES, "decimal")
        endnotes = _Notes(document, "endnote", RELATIONSHIP_TYPE.ENDNOTES, "lowerRoman")
        self._notes = {qn("w:footnoteReference"): footnotes, qn("w:endnoteReference"): endnotes}

    def paragraphs(self, parent: Any) -> Iterator[str]:
        """Each paragraph's text, then that of its text boxes, and then that of its notes."""
        for paragraph in _outermost(parent, _PARAGRAPHS):
            cited: list[tuple[str, Any]] = []
            style = value_at(paragraph, "w:pPr/w:pStyle")
            text = "".join(self._text(run, style, cited) for run in _outermost(paragraph, _RUNS))
            if text.strip() or self._has_visible_mark(paragraph, style):
                label = self._numbering.next_label(paragraph)
                text = f"{label} {text.lstrip()}".rstrip() if label else text
            if text.strip():
                yield text
            yield from self.paragraphs(paragraph)
            for mark, note in cited:
                for number, inner in enumerate(self.paragraphs(note)):
                    yield inner if number else f"{mark} {inner.lstrip()}".lstrip()

    def _has_visible_mark(self, paragraph: Any, style: str | None) -> bool:
        """An empty paragraph takes a number too, unless it is hidden or deleted."""
        if (properties := paragraph.find("w:pPr", nsmap)) is None:
            return True
        is_gone = any(each.tag in _LEFT_OUT for each in properties.iterfind("w:rPr/*", nsmap))
        return not is_gone and not self._is_hidden(properties, style)

    def _is_hidden(self, run: Any, paragraph_style: str | None) -> bool:
        own_style = value_at(run, "w:rPr/w:rStyle")
        return is_on(self._styles.inherited(run, "w:rPr/w:vanish", own_style, paragraph_style))

    def _text(self, run: Any, style: str | None, cited: list[tuple[str, Any]]) -> str:
        """Adds the notes that the run cites to `cited`."""
        if self._is_hidden(run, style):
            return ""
        fonts = run.find("w:rPr/w:rFonts", nsmap)
        font = None if fonts is None else fonts.get(qn("w:ascii"))
        parts = []
        for child in run:
            if child.tag in _TEXTS:
                parts.append(_in_unicode(child.text or "", font))
            elif child.tag == qn("w:sym"):
                parts.append(_in_unicode(_symbol(child), child.get(qn("w:font"))))
            elif child.tag == qn("w:ruby"):
                parts += [self._text(base, style, cited) for base in _outermost(child, _RUNS)]
            elif notes := self._notes.get(child.tag):
                has_own_mark = is_on(child.get(qn("w:customMarkFollows")))
                parts.append("" if has_own_mark else notes.next_mark())
                if (note := notes.unread.pop(child.get(qn("w:id")), None)) is not None:
                    cited.append((parts[-1], note))
            else:
                parts.append(_CHARACTERS.get(child.tag, ""))
        return "".join(parts)


def _part(document: Any, relationship: str) -> Any | None:
    try:
        return parse_xml(document.part.part_related_by(relationship).blob)
    except KeyError:
        return None


def _symbol(element: Any) -> str:
    try:
        return chr(int(element.get(qn("w:char"), "")[:4], 16)).encode().decode()
    except ValueError:  # not a number, or half of a surrogate pair
        return "\ufffd"


def _in_unicode(text: str, font: str | None) -> str:
    """Symbol and Wingdings draw other signs in the letters' places, or at U+F000 and above."""
    if font not in _SYMBOL_FONTS:
        return text
    return "".join(chr(dingbats.get((font, ord(each) % 0xF000), ord(each))) for each in text)


def _outermost(element: Any, tags: set[str]) -> Iterator[Any]:
    for child in element:
        if child.tag in tags:
            yield child
        elif child.tag not in _LEFT_OUT:
            yield from _outermost(child, tags)
