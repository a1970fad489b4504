"""Grew's measures of a node's subtree: `height`, `proj_size`, `cont_proj_size`, `constituent_size`.

None of them counts punctuation.
"""

from collections import defaultdict
from collections.abc import Collection

import numpy as np

from annotator.nlp.search.budget import Budget
from annotator.nlp.search.column import Rows
from annotator.nlp.search.index import Index
from annotator.nlp.search.labels import label_part

_OUTSIDE_THE_CONSTITUENT = frozenset(
    "punct discourse vocative parataxis conj appos orphan list reparandum".split()
)
_STEPS_A_NODE = 30


def subtree_sizes(index: Index, measure: str, nodes: Rows, budget: Budget) -> Rows:
    """For each of `nodes`."""
    if "dependents" not in index.derived:
        edges, dependents = index.edges.basic, defaultdict(list)
        relations = edges.labels.mapped(lambda label: label_part(label, "1"))
        for row, (source, target) in enumerate(zip(edges.sources, edges.targets, strict=True)):
            dependents[int(source)].append((int(target), relations.value(row)))
        index.derived["dependents"] = dict(dependents)
    distinct, places = np.unique(nodes, return_inverse=True)
    left_out = _OUTSIDE_THE_CONSTITUENT if measure == "constituent_size" else {"punct"}
    sizes = []
    for top in distinct.tolist():
        depths = _subtree(index, top, left_out)
        budget.spend(_STEPS_A_NODE * len(depths))
        sizes.append(_measured(measure, top, depths))
    return np.array(sizes, np.int32)[places]


def _subtree(index: Index, top: int, left_out: Collection[str]) -> dict[int, int]:
    """Each node's depth, from 1 at the top. It is 0 for punctuation and for what is below that."""
    depths, waiting = {top: 1}, [top]
    for head in waiting:
        for node, relation in index.derived["dependents"].get(head, ()):
            if node not in depths and not (head == top and relation in left_out):
                depths[node] = depths[head] + 1 if depths[head] and relation != "punct" else 0
                waiting.append(node)
    return depths


def _measured(measure: str, top: int, depths: dict[int, int]) -> int:
    if measure == "height":
        return max(depths.values())
    if measure != "cont_proj_size":
        return sum(map(bool, depths.values()))
    first = last = top
    while first - 1 in depths:
        first -= 1
    while last + 1 in depths:
        last += 1
    return sum(bool(depths[node]) for node in range(first, last + 1))
