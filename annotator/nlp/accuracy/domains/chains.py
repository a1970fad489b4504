"""Chains of prepositional complements, as in "the right *of access* *to the files*"."""

from collections.abc import Sequence
from typing import NamedTuple

from annotator.nlp.accuracy.domains.word_classes import NOMINAL
from annotator.nlp.accuracy.tree_shape import TreeShape
from annotator.nlp.treebank.running_text import RunningText


class Chain(NamedTuple):
    start: int  # the first complement's noun
    depth: int


def prepositions_are_heads(classes: Sequence[str], shape: TreeShape) -> bool:
    """In CoNLL-2007 and Prague trees most prepositions have a dependent. In UD few do."""
    governs = [bool(shape.children[i]) for i, name in enumerate(classes) if name == "preposition"]
    return 2 * sum(governs) > len(governs)


def find_chains(text: RunningText, classes: Sequence[str], shape: TreeShape) -> list[Chain]:
    """A chain starts at each complement of a noun that is not itself such a complement."""
    heads = text.heads.tolist()
    as_heads = prepositions_are_heads(classes, shape)

    def governor(word: int) -> int:
        """What the word depends on by way of a preposition; negative if it has none."""
        head = heads[word]
        if as_heads:
            return heads[head] if head >= 0 and classes[head] == "preposition" else -1
        marked = any(classes[child] == "preposition" for child in shape.children[word])
        return head if marked and not text.words[word].deprel.startswith("conj") else -1

    governors = {}
    for word in shape.top_down:
        if classes[word] in NOMINAL and (noun := governor(word)) >= 0 and classes[noun] in NOMINAL:
            governors[word] = noun
    depths = dict.fromkeys(governors, 1)
    for word, noun in reversed(governors.items()):
        if noun in depths:
            depths[noun] = max(depths[noun], depths[word] + 1)
    return [
        Chain(word, depths[word]) for word in sorted(governors) if governors[word] not in depths
    ]
