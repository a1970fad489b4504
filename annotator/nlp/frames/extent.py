"""Which words an element covers, and how they read."""

from collections.abc import Collection
from itertools import groupby

from annotator.nlp.frames.layer import Frame
from annotator.nlp.treebank.tree import Tree, is_punctuation


def extents(sentence: Tree, frame: Frame) -> dict[str, list[int]]:
    """The words that each element covers.

    A subtree stops at the trigger and at other elements, and leaves out punctuation at its ends. In
    UD a modal and the subject hang from the verb, so this leaves the verb's subtree as the action.
    """
    claimed = {*frame.trigger, *(word for e in frame.elements for word in (*e.heads, *e.words))}

    def subtree(head: int) -> list[int]:
        found = [head]
        if head not in frame.trigger:
            found += sentence.descendants(head, without=claimed)
        inner = [w for w in found if w == head or not is_punctuation(sentence.words[w - 1].form)]
        low, high = min(inner), max(inner)
        return [word for word in found if low <= word <= high]

    return {
        each.name: sorted({*each.words, *(word for head in each.heads for word in subtree(head))})
        for each in frame.elements
    }


def tops(sentence: Tree, words: Collection[int]) -> tuple[int, ...]:
    """The given words whose heads lie outside them."""
    return tuple(word for word in words if sentence.words[word - 1].head_id not in words)


def spelled(sentence: Tree, words: Collection[int]) -> str:
    """The words as the text spells them, with an ellipsis for a gap.

    A multiword token stays whole.
    """
    chosen = set(words)
    runs = groupby(sentence.surface_tokens, lambda token: not chosen.isdisjoint(token.span))
    return " … ".join(
        "".join(token.form + " " * token.space_after for token in tokens).rstrip(" ")
        for is_chosen, tokens in runs
        if is_chosen
    )
