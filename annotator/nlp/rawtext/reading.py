"""Reads a file of raw text into sentences, in any of the three ways that it can be laid out."""

from collections.abc import Iterable, Iterator
from typing import IO

from annotator.nlp.errors import InputError
from annotator.nlp.rawtext.documents import document_lines
from annotator.nlp.rawtext.hyphenation import without_line_breaks_in_words
from annotator.nlp.rawtext.pieces import MAX_FORM_CHARACTERS
from annotator.nlp.rawtext.tokeniser import Tokeniser
from annotator.nlp.treebank.plain_words import tree_of_words
from annotator.nlp.treebank.tree import Tree

_MAX_LINE_CHARACTERS = 100_000


def read_sentences(
    stream: IO[bytes],
    name: str,
    encoding: str | None,
    text_format: str,
    tokeniser: Tokeniser,
    *,
    legal: bool = False,
    opening: bool = False,
) -> Iterator[Tree]:
    """`text_format` is a key of TEXT_FORMATS. With `opening`, a PDF's first pages are enough."""
    lines = document_lines(stream, name, encoding, opening=opening)
    if text_format == "tokens":
        return _tokenised(lines, name)
    if text_format == "lines":
        return tokeniser.split((line.replace("\u00ad", "") + "\n" for line in lines), by_line=True)
    return tokeniser.split(without_line_breaks_in_words(lines), legal=legal)


def _tokenised(lines: Iterable[str], name: str) -> Iterator[Tree]:
    """Spaces or tabs stand between words. A no-break space stands for a space within one."""
    for number, line in enumerate(lines, start=1):
        words = [" ".join(word.split()) for word in line.replace("\t", " ").split(" ")]
        if not (words := list(filter(None, words))):
            continue
        try:
            if len(line) > _MAX_LINE_CHARACTERS or max(map(len, words)) > MAX_FORM_CHARACTERS:
                raise InputError("the line or one of its words is too long")
            yield tree_of_words(words)
        except InputError as error:
            cure = "put one sentence on each line, with spaces between its words"
            raise InputError(f"{name}:{number}: {error}; {cure}") from None
