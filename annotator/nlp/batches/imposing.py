"""Copies the cells that a batch changed onto another tree of the same words.

This is for the saved tree under a parser's proposal. Its cells are blank or will be replaced, so
there is nothing in them to merge with.
"""

from dataclasses import replace

from annotator.nlp.batches.merging import DECISIONS
from annotator.nlp.treebank.tree import Tree


def imposed(tree: Tree, before: Tree, after: Tree) -> Tree:
    """`tree`, with each whole cell that differs between `before` and `after` taken from `after`."""
    if len(before.words) != len(after.words):
        return after
    words = []
    for word, old, new in zip(tree.words, before.words, after.words, strict=True):
        for fields in (("form",), *DECISIONS.values()):
            if any(getattr(old, field) != getattr(new, field) for field in fields):
                word = word._replace(**{field: getattr(new, field) for field in fields})
        words.append(word)
    comments = tree.comments if before.comments == after.comments else after.comments
    return replace(tree.with_words(words), comments=comments)
