"""Parses text, lists of words and `conllu` sentences with a model."""

import os
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import conllu

from annotator.nlp.treebank.plain_words import tree_of_words
from annotator.nlp.treebank.tree import Tree
from treemend.sentences import SentenceList, sentences_of, tree_of

if TYPE_CHECKING:
    from annotator.nlp.parsing.parser import Parser

Words = Sequence[str] | conllu.TokenList


def load(model: str | os.PathLike[str] | None = None, *, lang: str | None = None) -> "Pipeline":
    """Loads a model's folder or zip, or with no model the starter.

    `lang` is a language code such as "it". The starter tags and parses without one, and needs it
    for features, lemmas and contractions. Its first use downloads the encoder.
    """
    from annotator.nlp.parsing.parser import Parser
    from annotator.nlp.parsing.starter import load_starter

    return Pipeline(load_starter(lang) if model is None else Parser.load(os.fspath(model)))


class Pipeline:
    """A loaded model. Call it to parse."""

    def __init__(self, parser: "Parser") -> None:
        self.parser = parser

    def __call__(
        self, source: str | Words | Iterable[Words], *, keep: bool = False
    ) -> SentenceList:
        """Parses raw text, one sentence, or many. A sentence is a list of words or a `TokenList`.

        A `TokenList` keeps its words and metadata, and is annotated afresh. With `keep`, only its
        blank cells are filled. What is passed in is not changed.
        """
        return sentences_of(self.parser.annotate(self._trees(source), keep=keep))

    def _trees(self, source: str | Words | Iterable[Words]) -> Iterable[Tree]:
        if isinstance(source, str):
            split = self.parser.tokeniser.split(source)
            return (tree.with_sent_id(str(number)) for number, tree in enumerate(split, start=1))
        if isinstance(source, conllu.TokenList):
            return [tree_of(source)]
        items = list(source)
        is_one_sentence = bool(items) and all(isinstance(item, str) for item in items)
        return map(_tree, [items] if is_one_sentence else items)


def _tree(sentence: object) -> Tree:
    if isinstance(sentence, conllu.TokenList):
        return tree_of(sentence)
    if isinstance(sentence, list | tuple) and all(isinstance(word, str) for word in sentence):
        return tree_of_words(sentence)
    raise TypeError(f"a sentence is a list of words or a conllu.TokenList, not {sentence!r:.60}")
