"""Shows how a file would be read, from its beginning alone, before it is uploaded."""

import io
import zipfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import PurePath

import webencodings

from annotator.accounts.models import Project
from annotator.formats import DOCUMENT_SUFFIXES, TEXT_FORMATS, assumed_format
from annotator.nlp.errors import InputError
from annotator.nlp.rawtext.reading import read_sentences
from annotator.nlp.rawtext.tokeniser import Tokeniser
from annotator.nlp.text_encoding import check_encoding, decode_lines
from annotator.nlp.treebank.guessing import COLUMN_FORMATS
from annotator.nlp.treebank.reading import read_lines
from annotator.nlp.treebank.tree import Tree

# A preview runs in the web process, so it reads little.
MAX_TEXT_BYTES = 200_000
MAX_DOCUMENT_BYTES = 3_000_000
_RAW_TEXT_BYTES = 20_000


@dataclass(frozen=True)
class FilePreview:
    format: str = ""  # empty if the file cannot be read in any
    sentence: Tree | None = None
    problem: str = ""


def preview_file(
    project: Project, content: bytes, name: str, encoding: str = "", file_format: str = ""
) -> FilePreview:
    """`content` is a whole Word or PDF document, or the beginning of any other file."""
    try:
        if PurePath(name).suffix.lower() not in DOCUMENT_SUFFIXES:
            content, encoding = _whole_characters(content[:MAX_TEXT_BYTES], encoding)
            file_format = file_format or assumed_format(io.BytesIO(content), name, encoding)
            if file_format in TEXT_FORMATS:
                content, encoding = _whole_characters(content[:_RAW_TEXT_BYTES], encoding)
        elif _unpacked_size(content) > MAX_DOCUMENT_BYTES:
            return FilePreview(file_format or "text")
        file_format = file_format or "text"
        return FilePreview(file_format, _first(project, content, name, encoding, file_format))
    except InputError as error:
        return FilePreview(file_format, problem="\n".join(str(error).split("\n")[:3]))


def _first(
    project: Project, content: bytes, name: str, encoding: str, file_format: str
) -> Tree | None:
    stream = io.BytesIO(content)
    if file_format in TEXT_FORMATS:
        tokeniser, legal = Tokeniser(project.language), project.legal_sentence_ends
        return next(
            read_sentences(
                stream, name, encoding, file_format, tokeniser, legal=legal, opening=True
            )
        )
    if file_format in COLUMN_FORMATS:
        lines = decode_lines(stream, name, encoding)
        return next(read_lines(lines, name, file_format=file_format).sentences)
    return None


def _whole_characters(content: bytes, encoding: str) -> tuple[bytes, str]:
    """As UTF-8, without the half of a character at which the sample may have been cut."""
    decoder = webencodings.IncrementalDecoder(check_encoding(encoding or "utf-8"), errors="strict")
    with suppress(UnicodeDecodeError):  # the reader will name the line
        if text := decoder.decode(content):
            return text.encode(), "utf-8"
    return content, encoding


def _unpacked_size(content: bytes) -> int:
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(io.BytesIO(content)) as archive:
        return max(len(content), sum(entry.file_size for entry in archive.infolist()))
    return len(content)
