"""Finds where each token of a split text stands in that text."""

from collections.abc import Iterable, Iterator

from annotator.nlp.treebank.tree import Tree

_LONGEST_GAP = 5000  # characters between two tokens


def token_ranges(trees: Iterable[Tree], text: str) -> Iterator[tuple[Tree, dict[str, range]]]:
    """Each sentence with its surface tokens' places, by ID, in characters from 0.

    A token that is not spelled as in the text, such as one joined across a line's end, has none.
    """
    end = 0
    for tree in trees:
        places = {}
        for token in tree.surface_tokens:
            start = text.find(token.form, end, end + len(token.form) + _LONGEST_GAP)
            if start >= 0:
                end = start + len(token.form)
                places[token.id] = range(start, end)
        yield tree, places
