"""Reads a request's data into sentences, in each of UDPipe's input formats."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from annotator.nlp.rawtext.ranges import token_ranges
from annotator.nlp.rawtext.tokeniser import Tokeniser
from annotator.nlp.text_encoding import split_lines
from annotator.nlp.treebank.layout import CONLLU
from annotator.nlp.treebank.plain_words import tree_of_words
from annotator.nlp.treebank.reading import read_text
from annotator.nlp.treebank.tree import Token, Tree
from annotator.nlp.udpipe.request import TOKENISED, ProcessRequest


def read_input(request: ProcessRequest, tokeniser: Tokeniser) -> list[Tree]:
    if not request.data.strip():
        return []
    if request.input.name == "conllu":
        return read_text(request.data, "data", CONLLU)
    if request.input.name in TOKENISED:
        by_rules = request.input.name == "generic_tokenizer"
        trees = _tokenised(request, Tokeniser() if by_rules else tokeniser)
    else:
        lines = split_lines(request.data)
        read = _horizontal if request.input.name == "horizontal" else _vertical
        trees = map(tree_of_words, read(lines))
    return [tree.with_sent_id(str(number)) for number, tree in enumerate(trees, start=1)]


def _horizontal(lines: list[str]) -> Iterator[list[str]]:
    """A no-break space stands for a space within a word."""
    for line in filter(str.strip, lines):
        words = line.replace("\t", " ").split(" ")
        yield [word.replace("\xa0", " ") for word in words if word.strip()]


def _vertical(lines: list[str]) -> Iterator[list[str]]:
    for is_sentence, some in groupby(lines, key=lambda line: bool(line.strip())):
        if is_sentence:
            yield [line.partition("\t")[0] for line in some]


def _tokenised(request: ProcessRequest, tokeniser: Tokeniser) -> Iterable[Tree]:
    options = request.input.options
    trees: Iterable[Tree] = tokeniser.split(request.data, by_line="presegmented" in options)
    if "normalized_spaces" in options:
        trees = (replace(tree, tokens=tuple(map(_plainly_spaced, tree.tokens))) for tree in trees)
    return _with_ranges(trees, request.data) if "ranges" in options else trees


def _plainly_spaced(token: Token) -> Token:
    return token.with_misc("SpacesBefore", None).with_misc("SpacesAfter", None)


def _with_ranges(trees: Iterable[Tree], text: str) -> Iterator[Tree]:
    for tree, places in token_ranges(trees, text):
        ranges = {key: f"{place.start}:{place.stop}" for key, place in places.items()}
        tokens = (token.with_misc("TokenRange", ranges.get(token.id)) for token in tree.tokens)
        yield replace(tree, tokens=tuple(tokens))
