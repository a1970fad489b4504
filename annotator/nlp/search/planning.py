"""The order in which a block's nodes are found: the rarest first, then along its links."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

import numpy as np

from annotator.nlp.search.bindings import Values
from annotator.nlp.search.budget import Budget
from annotator.nlp.search.column import Mask, Rows
from annotator.nlp.search.request import (
    ANY_NODE,
    DOMINATES,
    EDGE,
    Block,
    Constraint,
    Link,
    Node,
    Placement,
)
from annotator.nlp.search.shapes import Ends, crossed, dominance

_STEPS_TO_SORT_ONE = 4


@dataclass(frozen=True, eq=False)
class Step:
    """How to bind one more node: its candidates for each bound node, or for each sentence."""

    known: str | None
    name: str
    starts: Rows  # of each known node's or sentence's run of candidates
    counts: Rows
    candidates: Rows
    edge_name: str = ""
    edges: Rows | None = None  # beside the candidates


@dataclass(frozen=True, eq=False)
class Plan:
    masks: dict[str, Mask]  # for the nodes that were found before this block
    stages: list[Step | Constraint]


@dataclass(frozen=True, eq=False)
class _Pairs:
    link: Link
    sources: Rows
    targets: Rows
    edges: Rows

    @property
    def ends(self) -> Ends:
        return self.sources, self.targets

    def at(self, kept: Mask) -> "_Pairs":
        return _Pairs(self.link, self.sources[kept], self.targets[kept], self.edges[kept])


def edge_name(link: Link, number: int) -> str:
    """The edge's column in a table of matches. An unnamed edge gets one too, such as `#0`."""
    return link.name or (f"#{number}" if link.kind == EDGE else "")


def plan(block: Block, outer: Collection[str], values: Values, budget: Budget) -> Plan:
    """`outer` has the names that are bound before the block starts."""
    masks = _node_masks(block, values, budget)
    waiting = {
        number: _pairs(link, masks, values, budget)
        for number, link in enumerate(block.links)
        if ANY_NODE not in (link.source, link.target)
    }
    _keep_crossing(waiting, block, values, budget)
    bound, constraints = set(outer), block.constraints
    stages: list[Step | Constraint] = []
    while True:
        stages += [each for each in constraints if bound.issuperset(each.names)]
        constraints = [each for each in constraints if not bound.issuperset(each.names)]
        step = _along_a_link(waiting, bound, values) or _to_a_new_node(
            waiting, masks, bound, values
        )
        if step is None:
            return Plan({name: masks[name] for name in masks if name in outer}, stages)
        stages.append(step)
        bound |= {step.name, step.edge_name}


def _keep_crossing(
    waiting: dict[int, _Pairs], block: Block, values: Values, budget: Budget
) -> None:
    """Few edges cross, so `e >< f` need not try every two edges of a sentence."""
    numbers = {pairs.link.name: number for number, pairs in waiting.items()}
    for each in block.constraints:
        if isinstance(each, Placement) and each.operator == "><" and {*each.names} <= {*numbers}:
            for name, other in (each.names, each.names[::-1]):
                pairs, others = waiting[numbers[name]], waiting[numbers[other]]
                kept = crossed(pairs.ends, others.ends, values.index.size, budget)
                waiting[numbers[name]] = pairs.at(kept)


def _along_a_link(waiting: dict[int, _Pairs], bound: set[str], values: Values) -> Step | None:
    def known_ends(number: int) -> int:
        return (waiting[number].link.source in bound) + (waiting[number].link.target in bound)

    number = min(waiting, key=lambda n: (-known_ends(n), len(waiting[n].edges)), default=None)
    if number is None or not known_ends(number):
        return None
    pairs = waiting.pop(number)
    link = pairs.link
    ends = [(link.source, pairs.sources), (link.target, pairs.targets)]
    (known, rows), (name, candidates) = reversed(ends) if link.target in bound else ends
    order = np.argsort(rows, kind="stable")
    counts = np.bincount(rows, minlength=values.index.size)
    starts, named = np.cumsum(counts) - counts, edge_name(link, number)
    return Step(known, name, starts, counts, candidates[order], named, pairs.edges[order])


def _to_a_new_node(
    waiting: dict[int, _Pairs], masks: dict[str, Mask], bound: set[str], values: Values
) -> Step | None:
    free = {name: mask for name, mask in masks.items() if name not in bound}
    for pairs in waiting.values():
        for name, rows in ((pairs.link.source, pairs.sources), (pairs.link.target, pairs.targets)):
            free[name] = free[name] & _marked(rows, values.index.size)
    if not free:
        return None
    name = min(free, key=lambda each: np.count_nonzero(free[each]))
    candidates = np.flatnonzero(free[name]).astype(np.int32)
    bounds = np.searchsorted(candidates, values.index.starts)
    return Step(None, name, bounds[:-1], np.diff(bounds), candidates)


def _node_masks(block: Block, values: Values, budget: Budget) -> dict[str, Mask]:
    size = values.index.size
    masks = {name: np.ones(size, bool) for name in block.node_names}
    for clause in block.clauses:
        if isinstance(clause, Node):
            masks[clause.name] &= np.logical_or.reduce(list(_alternatives(clause, values)))
        elif isinstance(clause, Link) and clause.source == ANY_NODE:
            masks[clause.target] &= _marked(_pairs(clause, {}, values, budget).targets, size)
        elif isinstance(clause, Link) and clause.target == ANY_NODE:
            masks[clause.source] &= _marked(_pairs(clause, {}, values, budget).sources, size)
    return masks


def _alternatives(node: Node, values: Values) -> Iterator[Mask]:
    for tests in node.alternatives:
        mask = np.ones(values.index.size, bool)
        for test in tests:
            mask &= values.passing(values.feature(test.feature), test)
        yield mask


def _pairs(link: Link, masks: dict[str, Mask], values: Values, budget: Budget) -> _Pairs:
    index = values.index
    if link.kind == EDGE:
        sources, targets = index.edges.sources, index.edges.targets
    elif link.kind == DOMINATES:
        sources, targets = dominance(index, budget)
    else:
        sources = np.flatnonzero(np.diff(index.sentence_of) == 0).astype(np.int32)
        targets = sources + 1
    budget.spend(_STEPS_TO_SORT_ONE * len(sources))
    kept = masks[link.source][sources] & masks[link.target][targets] if masks else sources >= 0
    if link.kind == EDGE:
        kept &= values.labelled(link.label)
    return _Pairs(link, sources[kept], targets[kept], np.flatnonzero(kept).astype(np.int32))


def _marked(rows: Rows, size: int) -> Mask:
    mask = np.zeros(size, bool)
    mask[rows] = True
    return mask
