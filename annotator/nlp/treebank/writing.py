"""Writes sentences in a file's layout."""

from collections.abc import Iterable, Iterator

from annotator.nlp.treebank.layout import CONLLU, Layout
from annotator.nlp.treebank.tree import Tree


def write_sentence(sentence: Tree, layout: Layout = CONLLU) -> str:
    """The sentence's lines, with the blank line that ends it."""
    lines = ["\t".join(layout.cells(token)) for token in sentence.tokens]
    return "\n".join([*sentence.comments, *lines, "\n"])


def write_treebank(sentences: Iterable[Tree], layout: Layout = CONLLU) -> Iterator[str]:
    """A whole file, in pieces."""
    if layout.header:
        yield layout.header + "\n"
    for sentence in sentences:
        yield write_sentence(sentence, layout)
