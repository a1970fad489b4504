"""Computes dominance, crossing edges, and whether a sentence is a tree or is projective."""

import numpy as np

from annotator.nlp.search.budget import Budget
from annotator.nlp.search.column import Mask, Rows, spread
from annotator.nlp.search.index import Index

Ends = tuple[Rows, Rows]  # of some edges
_STEPS_A_PAIR = 8


def dominance(index: Index, budget: Budget) -> tuple[Rows, Rows]:
    """Each pair of nodes with a path of edges from the first to the second, once."""
    if "dominance" not in index.derived:
        index.derived["dominance"] = _dominance(index, budget)
    return index.derived["dominance"]


def has_shape(index: Index, shape: str, budget: Budget) -> Mask:
    """For each sentence, whether it is `projective`, `cyclic`, a `forest` or a `tree`."""
    if shape == "projective":
        if shape not in index.derived:
            edges = index.edges.basic
            ends = (edges.sources, edges.targets)
            crossing = edges.targets[crossed(ends, ends, index.size, budget)]
            index.derived[shape] = ~_sentences_with(index, crossing)
        return index.derived[shape]
    above, below = dominance(index, budget)
    cyclic = _sentences_with(index, above[above == below])
    if shape == "cyclic":
        return cyclic
    words = index.words
    unattached = _sentences_with(index, words[index.heads[words] < 0])
    two_heads = np.flatnonzero(np.bincount(index.edges.basic.targets) > 1)
    is_forest = ~cyclic & ~_sentences_with(index, two_heads)
    return is_forest if shape == "forest" else is_forest & ~unattached


def crossed(edges: Ends, others: Ends, size: int, budget: Budget) -> Mask:
    """For each of `edges`, whether one of `others` crosses it."""
    lowest, highest = np.arange(size, dtype=np.int32), np.arange(size, dtype=np.int32)
    np.minimum.at(lowest, np.maximum(*others), np.minimum(*others))
    np.maximum.at(highest, np.minimum(*others), np.maximum(*others))
    left, right = np.minimum(*edges), np.maximum(*edges)
    inside = (right - left - 1).clip(min=0)
    budget.spend(_STEPS_A_PAIR * int(inside.sum()))
    covering, nodes = spread(left + 1, inside)
    leads_out = (lowest[nodes] < left[covering]) | (highest[nodes] > right[covering])
    return np.bincount(covering[leads_out], minlength=len(left)) > 0


def _sentences_with(index: Index, nodes: Rows) -> Mask:
    return np.bincount(index.sentence_of[nodes], minlength=index.sentence_count) > 0


def _dominance(index: Index, budget: Budget) -> tuple[Rows, Rows]:
    """Extends every path by one edge, until none can grow. A cycle stops at its own start."""
    edges = index.edges.basic
    dependents = edges.targets[np.argsort(edges.sources, kind="stable")]
    counts = np.bincount(edges.sources, minlength=index.size)
    starts = np.cumsum(counts) - counts
    has_joins = bool((np.bincount(edges.targets) > 1).any())  # only in the middle of a strategy
    found = [(edges.sources, edges.targets)]
    while len(found[-1][0]):
        above, below = (ends[found[-1][0] != found[-1][1]] for ends in found[-1])
        budget.spend(_STEPS_A_PAIR * int(counts[below].sum()))
        paths, places = spread(starts[below], counts[below])
        found.append((above[paths], dependents[places]))
        if has_joins:
            found[-1] = _unseen(found, index.size, budget)
    tops, bottoms = zip(*found, strict=True)
    return np.concatenate(tops), np.concatenate(bottoms)


def _unseen(found: list[Ends], size: int, budget: Budget) -> Ends:
    """The last pairs, without those that came before."""
    *earlier, last = (above.astype(np.int64) * size + below for above, below in found)
    budget.spend(_STEPS_A_PAIR * sum(map(len, earlier)))
    above, below = np.divmod(np.setdiff1d(last, np.concatenate(earlier)), size)
    return above.astype(np.int32), below.astype(np.int32)
