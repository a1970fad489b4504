"""Converts between CoNLL-U and CoNLL-X. What the target format has no place for is left out."""

from annotator.nlp.treebank.layout import CONLLU, CONLLX
from annotator.nlp.treebank.reading import Treebank
from annotator.nlp.treebank.tree import Tree


def to_conllu(treebank: Treebank) -> Treebank:
    """Ten columns: CoNLL-X's projective ones and CoNLL-U Plus's extra ones go."""
    return Treebank(CONLLU, treebank.sentences)


def to_conllx(treebank: Treebank) -> Treebank:
    """Words alone: comments, multiword tokens, empty nodes, DEPS and MISC go."""
    is_projective = treebank.layout.extra_columns == CONLLX.extra_columns

    def words_of(sentence: Tree) -> Tree:
        words = sentence.words
        return Tree(words if is_projective else tuple(w._replace(extra=()) for w in words))

    return Treebank(CONLLX, map(words_of, treebank.sentences))


CONVERSIONS = {"conllu": to_conllu, "conllx": to_conllx}
