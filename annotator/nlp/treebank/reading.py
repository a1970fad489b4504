"""Reads CoNLL-U and the other formats that have a line for each word, a sentence at a time."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, groupby, islice
from pathlib import Path
from typing import Any

from annotator.nlp.errors import InputError
from annotator.nlp.text_encoding import decode_lines, split_lines
from annotator.nlp.treebank.guessing import inferred_layout
from annotator.nlp.treebank.layout import (
    CONLLU,
    DOCUMENT_START,
    DOCUMENT_START_KEY,
    Layout,
    declared_layout,
)
from annotator.nlp.treebank.lines import HOLDS_NUL, LineFault, check_numbering, read_token
from annotator.nlp.treebank.other_formats import HEAD_BYTES, refuse_other_formats
from annotator.nlp.treebank.tree import MAX_WORDS, Token, Tree

MAX_FAULTS = 20
MAX_SENTENCE_LINES = 5 * MAX_WORDS
MAX_SENTENCE_CHARACTERS = 500_000  # half of what a save may send, to leave room for annotation
_SAMPLE_LINES = 5000
_KEYED_COMMENT = re.compile(r"# (newdoc|newpar|[\w ]+ = )")

NumberedLine = tuple[int, str]


class FormatError(InputError):
    """A file that cannot be read, with each bad line as `file:line: cause`."""

    def __init__(self, name: str, faults: list[LineFault]) -> None:
        self.faults = sorted(faults)[:MAX_FAULTS]
        lines = [f"{name}:{fault.line}: {fault.cause}" for fault in self.faults]
        if len(faults) > MAX_FAULTS:
            lines.append(f"{name}: stopped after {MAX_FAULTS} bad lines")
        super().__init__("\n".join(lines))


@dataclass(frozen=True)
class Treebank:
    layout: Layout
    sentences: Iterator[Tree]  # raises FormatError at the end, if any line was bad


@dataclass(frozen=True)
class TreebankFile:
    """A treebank, with what it takes to write it in the format that it came in."""

    treebank: Treebank
    format: str = ""  # empty for plain CoNLL
    definitions: Sequence[Any] = ()  # what the file's header defines, such as SALSA's frames


def read_lines(
    lines: Iterable[str], name: str, layout: Layout | None = None, file_format: str = ""
) -> Treebank:
    """A `global.columns` line decides the columns; else `layout`, or `file_format`, or a guess."""
    numbered = enumerate(lines, start=1)
    sample = list(islice(numbered, _SAMPLE_LINES))
    for index, (number, line) in enumerate(sample):
        if declared := declared_layout(line.rstrip("\t")):
            _check_header(declared, name, number)
            layout = declared
            del sample[index]
            break
        if line[:1].isdigit():
            break
    layout = layout or inferred_layout([line for _, line in sample], file_format)
    running: Iterable[NumberedLine] = chain(sample, numbered)
    if layout.is_conll2003:
        running = _with_document_starts_as_comments(running)
    return Treebank(layout, _sentences(running, name, layout))


def open_treebank(path: Path | str, encoding: str | None = None, file_format: str = "") -> Treebank:
    """Read a file lazily, so that memory does not grow with its size."""

    def lines() -> Iterator[str]:
        with open(path, "rb") as stream:
            refuse_other_formats(stream.peek(HEAD_BYTES)[:HEAD_BYTES], str(path))
            yield from decode_lines(stream, str(path), encoding)

    return read_lines(lines(), str(path), file_format=file_format)


def read_file(path: Path | str, encoding: str | None = None) -> list[Tree]:
    return list(open_treebank(path, encoding).sentences)


def read_text(text: str, name: str = "text", layout: Layout | None = None) -> list[Tree]:
    return list(read_lines(_lines_of(text), name, layout).sentences)


def read_sentence(text: str, layout: Layout | None = CONLLU) -> Tree:
    sentences = read_text(text, "sentence", layout)
    if len(sentences) > 1:
        raise InputError(f"expected one sentence, but the text holds {len(sentences)}")
    return sentences[0]


def read_edited(text: str, layout: Layout) -> Tree:
    """Read a sentence sent back for a file of this layout: as CoNLL-U, or in the file's columns."""
    found = read_lines(_lines_of(text), "sentence").layout
    if found.header and found.extra_columns not in ((), layout.extra_columns):
        raise InputError(f"the corpus has no columns {' '.join(found.extra_columns)}")
    return read_sentence(text, layout if found.columns == layout.columns else CONLLU)


def check_size(tree: Tree, name: str) -> None:
    """Refuse a sentence that would be too long to save once it is in a project."""
    cells = (cell for token in tree.tokens for cell in (*token[:-1], *token.extra))
    if sum(map(len, chain(tree.comments, cells))) > MAX_SENTENCE_CHARACTERS:
        cause = f"the sentence has over {MAX_SENTENCE_CHARACTERS:,} characters with its comments"
        raise FormatError(name, [LineFault(tree.line, f"{cause}; split or shorten it")])


def _lines_of(text: str) -> list[str]:
    return split_lines(text.removeprefix("\ufeff"))


def _check_header(layout: Layout, name: str, number: int) -> None:
    columns = layout.columns
    if not {"ID", "FORM"} <= set(columns) or len(set(columns)) < len(columns):
        cause = "global.columns must name ID and FORM, and no column twice"
        raise FormatError(name, [LineFault(number, cause)])


def _with_document_starts_as_comments(lines: Iterable[NumberedLine]) -> Iterator[NumberedLine]:
    for number, line in lines:
        if line.startswith(DOCUMENT_START):
            yield from ((number, "# newdoc"), (number, f"# {DOCUMENT_START_KEY} = {line}"))
        else:
            yield number, line


def _sentences(lines: Iterable[NumberedLine], name: str, layout: Layout) -> Iterator[Tree]:
    faults: list[LineFault] = []
    block: list[NumberedLine] = []
    found = False
    for is_blank, group in groupby(lines, key=lambda numbered: not numbered[1].strip()):
        if is_blank:
            continue
        block.extend(islice(group, MAX_SENTENCE_LINES + 1))
        if len(block) > MAX_SENTENCE_LINES:
            cause = f"a sentence has over {MAX_SENTENCE_LINES:,} lines; end each with a blank line"
            raise FormatError(name, [*faults, LineFault(block[0][0], cause)])
        if all(_is_comment(line, layout) for _, line in block):
            continue  # comments that a blank line sets apart belong to the next sentence
        sentence = _sentence(block, layout, faults)
        block = []
        found = True
        if len(faults) > MAX_FAULTS:
            break
        if not faults:
            yield sentence
    if not found:
        faults.append(LineFault(1, "there are no sentences; expected a line for each word"))
    elif block and not layout.is_conll2003:  # its files can end with the start of a document
        faults.append(LineFault(block[0][0], "no sentence follows this comment; move or remove it"))
    if faults:
        raise FormatError(name, faults)


def _is_comment(line: str, layout: Layout) -> bool:
    if not line.startswith("#"):
        return False
    if not layout.has_ids:
        return _KEYED_COMMENT.match(line) is not None
    # Where ID is not the first column, a word's line can start with a form such as `#`.
    return layout.columns[0] == "ID" or line.rstrip("\t").count("\t") != len(layout.columns) - 1


def _sentence(block: list[NumberedLine], layout: Layout, faults: list[LineFault]) -> Tree:
    """Read one sentence's lines, adding what is wrong with them to `faults`."""
    comments = []
    numbered_tokens: list[tuple[int, Token]] = []
    known_faults = len(faults)
    for number, line in block:
        if line[0] != "#" or not _is_comment(line, layout):
            try:
                token = read_token(line, layout, len(numbered_tokens) + 1)
                numbered_tokens.append((number, token))
            except InputError as error:
                faults.append(LineFault(number, str(error)))
        elif numbered_tokens:
            cause = "a comment stands among the words; is a blank line missing above it?"
            faults.append(LineFault(number, cause))
        elif "\0" in line:
            faults.append(LineFault(number, HOLDS_NUL))
        else:
            comments.append(line.rstrip("\t"))
    if len(faults) > known_faults:
        return Tree(())
    faults.extend(check_numbering(numbered_tokens))
    tokens = tuple(token for _, token in numbered_tokens)
    return Tree(tokens, tuple(comments), line=numbered_tokens[0][0])
