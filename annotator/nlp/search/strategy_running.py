"""Runs a strategy on many graphs at once, a step of each at a time.

Where Grew would give several results, this follows the first choice alone: the last rule of a
package that fits, and that rule's first match in the sentence. A rule that changes nothing fails.
"""

from collections import Counter
from collections.abc import Callable

import numpy as np

from annotator.nlp.errors import InputError
from annotator.nlp.search.budget import Budget
from annotator.nlp.search.commands import run_commands
from annotator.nlp.search.graph import Graph, Refused
from annotator.nlp.search.hits import hits_of
from annotator.nlp.search.index import Index
from annotator.nlp.search.matching import Matcher, in_reading_order
from annotator.nlp.search.rule import Rule
from annotator.nlp.search.strategy import Program, Strategy

STEPS_AT_LEAST, STEPS_A_WORD, STEPS_AT_MOST = 100, 20, 10_000  # rules applied to one sentence
_MOST_NESTED = 150
_MOST_CALLS = 1_000_000
_STEPS_A_TRY = 2000

Graphs = dict[int, Graph]  # by the sentence's place


class StrategyRun:
    def __init__(self, program: Program, index_of: Callable[[Graphs], Index]) -> None:
        self.refusals: dict[int, str] = {}  # why a sentence has to stay as it was
        self._program, self._index_of = program, index_of
        self._steps: Counter[int] = Counter()
        self._calls = 0
        self._indexed: Graphs = {}
        self._matcher: Matcher | None = None

    def results(self, graphs: Graphs) -> Graphs:
        """Those of the sentences on which the strategy succeeds."""
        return self._run(self._program.strategy, graphs, 0)

    def _run(self, strategy: Strategy | Rule, graphs: Graphs, depth: int) -> Graphs:
        graphs = {place: graph for place, graph in graphs.items() if place not in self.refusals}
        if not graphs:
            return {}
        self._calls += 1
        if depth > _MOST_NESTED or self._calls > _MOST_CALLS:
            raise InputError("The strategy never ends. Does it call itself? Repeat with Onf(…).")
        if isinstance(strategy, Rule):
            return self._apply(strategy, graphs)
        if isinstance(strategy, str):
            return self._run(self._program.definitions[strategy], graphs, depth + 1)
        return self._operate(strategy.operator, strategy.parts, graphs, depth + 1)

    def _operate(
        self, operator: str, parts: tuple[Strategy, ...], graphs: Graphs, depth: int
    ) -> Graphs:
        if operator in ("Seq", "Pick"):
            for part in parts:
                graphs = self._run(part, graphs, depth)
            return graphs
        if operator == "Alt":
            done: Graphs = {}
            for part in parts:
                done |= self._run(part, _without(graphs, done), depth)
            return done
        if operator == "Try":
            return graphs | self._run(parts[0], graphs, depth)
        if operator == "If":
            passing = {place: graphs[place] for place in self._run(parts[0], graphs, depth)}
            failing = _without(graphs, passing)
            return self._run(parts[1], passing, depth) | self._run(parts[2], failing, depth)
        changing = graphs  # Onf and Iter
        while changing:
            results = self._run(parts[0], changing, depth)
            changing = {place: new for place, new in results.items() if new is not graphs[place]}
            graphs = graphs | changing
        return graphs

    def _apply(self, rule: Rule, graphs: Graphs) -> Graphs:
        matcher, places = self._matcher_for(graphs), list(self._indexed)
        matches = matcher.find(rule.request, np.array([place in graphs for place in places]))
        results: Graphs = {}
        for hit in hits_of(matcher.index, in_reading_order(matches)) if len(matches) else ():
            place = places[hit.sentence]
            if place in results or place in self.refusals:
                continue
            matcher.budget.spend(_STEPS_A_TRY)
            try:
                run_commands(rule, hit, changed := graphs[place].copy())
            except Refused as refusal:
                self.refusals[place] = f"{rule.name}: {refusal}"
                continue
            if changed.differs_from(graphs[place]):
                results[place] = changed
                self._count_step(place, changed, rule)
        return results

    def _matcher_for(self, graphs: Graphs) -> Matcher:
        """The last index serves again while the graphs are among its own."""
        if not self._matcher or any(self._indexed.get(p) is not g for p, g in graphs.items()):
            self._indexed, self._matcher = graphs, Matcher(self._index_of(graphs), Budget())
        return self._matcher

    def _count_step(self, place: int, graph: Graph, rule: Rule) -> None:
        self._steps[place] += 1
        limit = min(STEPS_AT_LEAST + STEPS_A_WORD * len(graph.sentence.words), STEPS_AT_MOST)
        if self._steps[place] > limit:
            raise InputError(
                f"The strategy was stopped after {limit:,} steps on “{graph.sentence.text[:60]}”; "
                f"the last rule was {rule.name}. Give it a without {{ … }} that ends the loop."
            )


def _without(graphs: Graphs, others: Graphs) -> Graphs:
    return {place: graph for place, graph in graphs.items() if place not in others}
