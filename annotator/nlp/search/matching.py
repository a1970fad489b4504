"""Finds a request's matches in an index, by joining tables a bounded piece at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from annotator.nlp.search.bindings import Bindings, Values
from annotator.nlp.search.budget import Budget, TooManyMatches
from annotator.nlp.search.column import Mask, Rows, spread
from annotator.nlp.search.index import Index
from annotator.nlp.search.planning import Plan, Step, edge_name, plan
from annotator.nlp.search.request import ANY_NODE, Block, Constraint, Request

_PIECE_ROWS = 100_000
_MAX_CELLS = 30_000_000  # of one index's matches
_STEPS_A_STAGE = 5000


class Matcher:
    def __init__(self, index: Index, budget: Budget) -> None:
        self.index, self.budget = index, budget
        self.values = Values(index, budget)
        self._plans: dict[int, Plan] = {}

    def find(self, request: Request, among: Mask | None = None) -> Bindings:
        """The matches in the chosen sentences, sentence by sentence."""
        if request.alternatives:
            return self._find_any(request, among)
        self.budget.allow_for(self.index.size)
        chosen = np.ones(self.index.sentence_count, bool) if among is None else among
        sentences = np.flatnonzero(chosen).astype(np.int32)
        pieces, cells = [], 0
        for piece in self._joined(request.pattern, Bindings(sentences, sentences)):
            for block, wanted in request.filters:
                piece = piece.at(self.satisfied(block, piece) == wanted)
            pieces.append(piece)
            if (cells := cells + len(piece) * piece.width) > _MAX_CELLS:
                raise TooManyMatches
        return _together(pieces, request.pattern)

    def satisfied(self, block: Block, table: Bindings) -> Mask:
        """For each match, whether the block's own nodes can be added to it."""
        found = np.zeros(len(table), bool)
        for piece in self._joined(block, table.as_origin()):
            found[piece.origins] = True
        return found

    def _find_any(self, request: Request, among: Mask | None) -> Bindings:
        """One match for each first word. A shorter alternative repeats its last node."""
        names, columns = request.node_names, []
        for each in (replace(request, alternatives=()), *request.alternatives):
            nodes = list(self.find(each, among).nodes.values())
            columns.append(np.stack(nodes + nodes[-1:] * (len(names) - len(nodes))))
        found = np.concatenate(columns, axis=1)
        found = found[:, np.unique(found[0], return_index=True)[1]]
        sentences = self.index.sentence_of[found[0]]
        return Bindings(sentences, sentences, dict(zip(map(str, names), found, strict=True)))

    def _joined(self, block: Block, table: Bindings) -> Iterator[Bindings]:
        if not len(table):
            return
        if id(block) not in self._plans:
            outer = [*table.nodes, *table.edges]
            self._plans[id(block)] = plan(block, outer, self.values, self.budget)
        chosen = self._plans[id(block)]
        for name, mask in chosen.masks.items():
            table = table.at(mask[table.nodes[name]])
        yield from self._through(chosen.stages, table)

    def _through(self, stages: Sequence[Step | Constraint], table: Bindings) -> Iterator[Bindings]:
        if not len(table):
            return
        if not stages:
            yield table
            return
        stage = stages[0]
        self.budget.spend(_STEPS_A_STAGE + len(table) * table.width)
        if isinstance(stage, Step):
            for piece in self._extended(stage, table):
                yield from self._through(stages[1:], piece)
        else:
            yield from self._through(stages[1:], table.at(self.values.satisfy(stage, table)))

    def _extended(self, step: Step, table: Bindings) -> Iterator[Bindings]:
        known = table.sentences if step.known is None else table.nodes[step.known]
        counts = step.counts[known]
        totals = np.cumsum(counts)
        self.budget.spend(int(totals[-1]) * table.width)
        cuts = np.searchsorted(totals, np.arange(_PIECE_ROWS, totals[-1], _PIECE_ROWS))
        for start, stop in pairwise([0, *cuts.tolist(), len(table)]):
            rows, places = spread(step.starts[known[start:stop]], counts[start:stop])
            rows, found = rows + start, step.candidates[places]
            kept = _allowed(step.name, found, table, rows)
            piece = table.at(rows[kept])
            piece.nodes[step.name] = found[kept]
            if step.edge_name and step.edges is not None:
                piece.edges[step.edge_name] = step.edges[places[kept]]
            yield piece


def in_reading_order(matches: Bindings) -> Bindings:
    """By the first node of the pattern, then by the second."""
    columns = [matches.sentences, *matches.nodes.values(), *matches.edges.values()]
    return matches.at(np.lexsort(columns[::-1]))


def _allowed(name: str, found: Rows, table: Bindings, rows: Rows) -> Mask:
    """Two names never share a node, unless one of them ends in `$`."""
    if name in table.nodes:
        return table.nodes[name][rows] == found
    allowed = np.ones(len(found), bool)
    for other, nodes in table.nodes.items():
        if not name.endswith("$") and not other.endswith("$"):
            allowed &= nodes[rows] != found
    return allowed


def _together(pieces: list[Bindings], pattern: Block) -> Bindings:
    def joined(columns: list[Rows]) -> Rows:
        return np.concatenate([np.zeros(0, np.int32), *columns])

    edges = [
        edge_name(link, number)
        for number, link in enumerate(pattern.links)
        if ANY_NODE not in (link.source, link.target)
    ]
    sentences = joined([piece.sentences for piece in pieces])
    return Bindings(
        sentences,
        sentences,
        {str(name): joined([each.nodes[name] for each in pieces]) for name in pattern.node_names},
        {str(name): joined([each.edges[name] for each in pieces]) for name in edges if name},
    )
