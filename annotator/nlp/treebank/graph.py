"""The enhanced graph in the DEPS column: its arcs, and keeping every node reachable.

The editor keeps a graph connected in the same way, in `editor/tree/graph.js`.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import NamedTuple

from annotator.nlp.treebank.tree import BLANK, Token, Tree, join_items, split_items

_UNSPECIFIED = "dep"


class Arc(NamedTuple):
    head: str
    relation: str


def arcs_of(node: Token) -> list[Arc]:
    entries = (entry.partition(":") for entry in split_items(node.deps))
    return [Arc(head, relation) for head, _, relation in entries]


def deps_order(arc: str) -> tuple[list[int], str]:
    """UD sorts enhanced arcs by head, then by relation."""
    head, _, relation = arc.partition(":")
    return [int(part) for part in head.split(".") if part.isdecimal()], relation


def with_arcs(sentence: Tree, arcs: Mapping[str, Iterable[Arc]]) -> Tree:
    """Replace the enhanced arcs of the nodes that `arcs` names."""

    def written(node: Token) -> Token:
        if node.id not in arcs or (new := set(arcs[node.id])) == set(arcs_of(node)):
            return node
        entries = (f"{head}:{relation}" for head, relation in new)
        return node._replace(deps=join_items(sorted(entries, key=deps_order)))

    return replace(sentence, tokens=tuple(map(written, sentence.tokens)))


def has_graph(sentence: Tree) -> bool:
    return any(token.deps != BLANK for token in sentence.tokens)


def is_loose(word: Token) -> bool:
    return BLANK in (word.head, word.deprel)


def kept_connected(after: Tree, *before: Tree) -> Tree:
    """Link up the nodes that an edit cut off. A graph that already had gaps is left as it is."""
    graphs = list(filter(has_graph, before))
    if not graphs or any(connected(graph) != graph for graph in graphs):
        return after
    return connected(after, any(token.is_empty_node for each in before for token in each.tokens))


def connected(sentence: Tree, has_gapping: bool = False) -> Tree:
    """Give each unreachable word its basic arc, from the top of the tree down.

    If the word hangs on an unreachable empty node, that node takes the arc instead. Words that
    still lack a basic arc count as reached, since they will get theirs later. UD allows no `orphan`
    arcs in a treebank that has empty nodes, so `has_gapping` turns those into `dep`.
    """
    arcs = {node.id: arcs_of(node) for node in sentence.tokens if not node.is_multiword}
    empty_nodes = [node.id for node in sentence.tokens if node.is_empty_node]
    reach = _Reach(arcs)

    def empty_heads(word: Token) -> list[str]:
        return [arc.head for arc in arcs[word.id] if arc.head in empty_nodes]

    loose = list(filter(is_loose, sentence.words))
    for word in loose:
        reach.add(word.id, *empty_heads(word))
    for top in (0, *(int(word.id) for word in loose if word.head == BLANK)):
        for word in (sentence.words[number - 1] for number in sentence.descendants(top)):
            if word.id not in reach.nodes:
                node = (empty_heads(word) or [word.id])[0]
                is_orphan = has_gapping and word.deprel.startswith("orphan")
                arcs[node].append(Arc(word.head, _UNSPECIFIED if is_orphan else word.deprel))
                reach.add(node)
    for node in empty_nodes:
        if node not in reach.nodes:
            arcs[node].append(Arc(str(max(1, int(node.partition(".")[0]))), _UNSPECIFIED))
            reach.add(node)
    return with_arcs(sentence, arcs)


class _Reach:
    """The nodes that enhanced arcs lead to, from the root and from any node that is added."""

    def __init__(self, arcs: Mapping[str, Iterable[Arc]]) -> None:
        self.nodes: set[str] = set()
        self._dependents = defaultdict(list)
        for node, its_arcs in arcs.items():
            for arc in its_arcs:
                self._dependents[arc.head].append(node)
        self.add("0")

    def add(self, *starts: str) -> None:
        waiting = list(starts)
        for node in waiting:
            if node not in self.nodes:
                self.nodes.add(node)
                waiting += self._dependents[node]
