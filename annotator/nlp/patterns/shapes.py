"""What holds of whole basic trees: which node dominates which, and which sentences are trees."""

import numpy as np

from annotator.nlp.patterns.budget import Budget
from annotator.nlp.patterns.column import Mask, Rows, spread
from annotator.nlp.patterns.index import Index

_STEPS_A_PAIR = 8


def dominance(index: Index, budget: Budget) -> tuple[Rows, Rows]:
    """Each pair of nodes with a path of edges from the first to the second, once."""
    if "dominance" not in index.derived:
        index.derived["dominance"] = _dominance(index, budget)
    return index.derived["dominance"]


def has_shape(index: Index, shape: str, budget: Budget) -> Mask:
    """For each sentence."""
    if shape == "projective":
        if shape not in index.derived:
            index.derived[shape] = ~_sentences_with(index, _crossed(index, budget))
        return index.derived[shape]
    above, below = dominance(index, budget)
    cyclic = _sentences_with(index, above[above == below])
    if shape == "cyclic":
        return cyclic
    words = index.words
    unattached = _sentences_with(index, words[index.heads[words] < 0])
    return ~cyclic if shape == "forest" else ~cyclic & ~unattached


def _sentences_with(index: Index, nodes: Rows) -> Mask:
    return np.bincount(index.sentence_of[nodes], minlength=index.sentence_count) > 0


def _dominance(index: Index, budget: Budget) -> tuple[Rows, Rows]:
    """Lengthens the newest paths downwards. In a cycle, a path ends back at its start."""
    edges = index.edges.basic
    dependents = edges.targets[np.argsort(edges.sources, kind="stable")]
    counts = np.bincount(edges.sources, minlength=index.size)
    starts = np.cumsum(counts) - counts
    found = [(edges.sources, edges.targets)]
    while len(found[-1][0]):
        above, below = (ends[found[-1][0] != found[-1][1]] for ends in found[-1])
        budget.spend(_STEPS_A_PAIR * int(counts[below].sum()))
        paths, places = spread(starts[below], counts[below])
        found.append((above[paths], dependents[places]))
    tops, bottoms = zip(*found, strict=True)
    return np.concatenate(tops), np.concatenate(bottoms)


def _crossed(index: Index, budget: Budget) -> Rows:
    """The nodes under an edge that have an edge to beyond its right end."""
    edges = index.edges.basic
    left, right = np.minimum(edges.sources, edges.targets), np.maximum(edges.sources, edges.targets)
    reach = np.zeros(index.size, np.int32)
    np.maximum.at(reach, left, right)
    inside = (right - left - 1).clip(min=0)
    budget.spend(_STEPS_A_PAIR * int(inside.sum()))
    covering, nodes = spread(left + 1, inside)
    return nodes[reach[nodes] > right[covering]]
