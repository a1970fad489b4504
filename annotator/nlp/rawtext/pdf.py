"""Reads the lines of a text PDF, without its running heads and page numbers."""

import logging
import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import IO

import pypdf
import regex

from annotator.nlp.errors import InputError
from annotator.nlp.rawtext.accents import with_accents_on_letters

MAX_PAGES = 5000

_MARGIN_LINES = 2  # at the top and at the bottom of a page
_MIN_REPEATS = 3
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}
_NUMBER = regex.compile(r"\d+")

# pypdf logs each flaw that it works around, which tells a reader of the text nothing.
logging.getLogger("pypdf").setLevel(logging.ERROR)


def pdf_lines(
    stream: IO[bytes], name: str, max_characters: int, page_count: int | None
) -> list[str]:
    """Of the first `page_count` pages, or of all."""
    pages = []
    size = 0
    for text in islice(_page_texts(stream, name), page_count):
        size += len(text)
        if size > max_characters:
            raise InputError(
                f"{name}: the text has over {max_characters:,} characters; split it into parts"
            )
        text = text.translate(_LIGATURES)
        pages.append([" ".join(line.split()) for line in text.strip().splitlines()])
    if not any(pages) or 2 * pages.count([]) > len(pages):
        raise InputError(
            f"{name}: the PDF has no text on most of its pages, as if it were a scan; "
            "run it through text recognition (OCR), such as OCRmyPDF, first"
        )
    return with_accents_on_letters("\n".join(_body_lines(pages))).split("\n")


def _page_texts(stream: IO[bytes], name: str) -> Iterator[str]:
    try:
        pages = pypdf.PdfReader(stream).pages
        if len(pages) > MAX_PAGES:
            raise InputError(f"{name}: the PDF has over {MAX_PAGES:,} pages; split it into parts")
        yield from (page.extract_text() for page in pages)
    except InputError:
        raise
    except (pypdf.errors.FileNotDecryptedError, pypdf.errors.DependencyError) as error:
        raise InputError(
            f"{name}: the PDF is encrypted; open it and save a copy without a password"
        ) from error
    except Exception as error:  # a damaged file can make pypdf raise nearly any built-in error
        raise InputError(
            f"{name}: this is not a PDF, or it is damaged; open it and save it again"
        ) from error


def _body_lines(pages: list[list[str]]) -> Iterator[str]:
    """Leave out the running heads and page numbers, which would land inside sentences."""
    margins = [_margin_marks(page, number) for number, page in enumerate(pages)]
    repeats = Counter(mark for margin in margins for mark in set().union(*margin.values()))
    needed = max(_MIN_REPEATS, len(pages) // 3)
    for number, (page, margin) in enumerate(zip(pages, margins, strict=True), start=1):
        ends_with_number = len(page) > 1 and page[-1] == str(number)  # even in a short document
        for index, line in enumerate(page[:-1] if ends_with_number else page):
            if all(repeats[mark] < needed for mark in margin.get(index, ())):
                yield line


def _margin_marks(page: list[str], number: int) -> dict[int, set[str]]:
    """For each line in the margins, spellings that its copies on other pages would share."""
    if len(page) <= 2 * _MARGIN_LINES:
        return {}
    indices = [*range(_MARGIN_LINES), *range(len(page) - _MARGIN_LINES, len(page))]
    return {index: _marks(page[index], number) for index in indices if page[index]}


def _marks(line: str, page_number: int) -> set[str]:
    # A page number is the one that keeps its distance from the page's place in the file.
    counted = (
        f"{line[: found.start()]}<{int(found[0][:9]) - page_number}>{line[found.end() :]}"
        for found in _NUMBER.finditer(line[:200])
    )
    return {line, *counted}
