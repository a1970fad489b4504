"""Answers `models` and `process` with one parser."""

from collections.abc import Callable, Iterable
from typing import Any

from annotator.nlp.errors import InputError
from annotator.nlp.rawtext.tokeniser import Tokeniser
from annotator.nlp.treebank.tree import BLANK, Tree
from annotator.nlp.udpipe.reading import read_input
from annotator.nlp.udpipe.request import ProcessRequest
from annotator.nlp.udpipe.writing import write_output

MAX_WORDS = 200_000
_TAGS, _ARC = ("lemma", "upos", "xpos", "feats"), ("head", "deprel")

FillBlanks = Callable[[list[Tree]], Iterable[Tree]]


def models_answer(name: str) -> dict[str, Any]:
    return {"models": {name: ["tokenizer", "tagger", "parser"]}, "default_model": name}


def process_answer(
    request: ProcessRequest, name: str, tokeniser: Tokeniser, fill_blanks: FillBlanks
) -> dict[str, Any]:
    """The tagger alone keeps the input's arcs, and the parser alone keeps its tags."""
    trees = read_input(request, tokeniser)
    if sum(len(tree.words) for tree in trees) > MAX_WORDS:
        raise InputError(f"The data has over {MAX_WORDS:,} words. Send it in parts.")
    if request.tags and request.parses:
        trees = list(fill_blanks([tree.without_annotation() for tree in trees]))
    elif request.tags or request.parses:
        columns = _TAGS if request.tags else _ARC
        blanks: dict[str, Any] = dict.fromkeys(columns, BLANK)
        blanked = [
            tree.with_words(word._replace(**blanks) for word in tree.words) for tree in trees
        ]
        trees = list(map(_with_columns, trees, fill_blanks(blanked), [columns] * len(trees)))
    return {"model": name, "acknowledgements": [], "result": write_output(trees, request.output)}


def _with_columns(tree: Tree, source: Tree, columns: tuple[str, ...]) -> Tree:
    return tree.with_words(
        word._replace(**{column: getattr(other, column) for column in columns})
        for word, other in zip(tree.words, source.words, strict=True)
    )
