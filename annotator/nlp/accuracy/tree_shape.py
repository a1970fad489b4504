"""Each word's place in its tree: depth, link length, and whether its arc is projective."""

from dataclasses import dataclass

import numpy as np

from annotator.nlp.treebank.running_text import Indices, Mask, RunningText
from annotator.nlp.treebank.tree import dependents_by_head


@dataclass(frozen=True, eq=False)
class TreeShape:
    depth: Indices  # arcs between the word and its root
    link_length: Indices  # 1 for neighbours; 0 for a root or a word without a head
    non_projective: Mask  # the arc passes over a word that its head does not dominate
    children: list[list[int]]
    top_down: list[int]  # every head before its dependents; without the words in a cycle


def tree_shape(text: RunningText) -> TreeShape:
    heads = text.heads.tolist()
    dependents = dependents_by_head(heads)
    children = [dependents.get(word, []) for word in range(len(heads))]
    top_down = _depth_first([word for word, head in enumerate(heads) if head < 0], children)
    depth = [0] * len(heads)
    for word in top_down:
        depth[word] = depth[heads[word]] + 1 if heads[word] >= 0 else 0
    lengths = np.where(text.heads >= 0, abs(text.heads - np.arange(len(heads))), 0)
    crossing = _non_projective(heads, top_down)
    return TreeShape(np.array(depth, dtype=np.int64), lengths, crossing, children, top_down)


def _depth_first(roots: list[int], children: list[list[int]]) -> list[int]:
    order, waiting = [], roots
    while waiting:
        order.append(waiting.pop())
        waiting += children[order[-1]]
    return order


def _non_projective(heads: list[int], top_down: list[int]) -> Mask:
    """In depth-first order a subtree is one run, so two comparisons test a whole span."""
    rank = [-1] * len(heads)
    size = [1] * len(heads)
    for position, word in reversed(list(enumerate(top_down))):
        rank[word] = position
        if heads[word] >= 0:
            size[heads[word]] += size[word]
    crossing = np.zeros(len(heads), dtype=bool)
    for word in top_down:
        head = heads[word]
        if head >= 0 and (between := rank[min(word, head) + 1 : max(word, head)]):
            crossing[word] = min(between) < rank[head] or max(between) >= rank[head] + size[head]
    return crossing
