"""Checks that requests, commands and keys use only the nodes and edges that they can."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from annotator.nlp.search.clauses import Misplaced
from annotator.nlp.search.features import UNWRITABLE
from annotator.nlp.search.keys import FirstPresent, Key
from annotator.nlp.search.labels import EDGE_FEATURES, LABEL, LABEL_PARTS
from annotator.nlp.search.request import Block, Condition, Feature, Node, Placement, Request, Term
from annotator.nlp.search.rule import AddEdge, Assign, Command, Copy, DeleteEdge

MAX_CLAUSES = 100


@dataclass(frozen=True)
class Names:
    nodes: frozenset[str] = frozenset()
    edges: frozenset[str] = frozenset()

    def with_edge(self, name: str) -> "Names":
        if name in self.nodes | self.edges:
            raise Misplaced(name, f"the name {name} is already in use")
        return replace(self, edges=self.edges | {name})

    def need_nodes(self, names: Iterable[str]) -> None:
        for name in names:
            if name in self.edges:
                raise Misplaced(name, f"{name} is an edge, and a node is needed here")
            if name not in self.nodes:
                cause = f"the pattern has no {name}; declare it, as in {name} []"
                if name.islower() and len(name) > 1:  # as `lex.lemma` and `meta.text` are
                    cause += ". Lexicons and meta.… are not supported"
                raise Misplaced(name, cause)

    def need_edge(self, name: str) -> None:
        if name not in self.edges:
            raise Misplaced(name, f"no edge is named {name}; name one, as in {name}: X -> Y")

    def need_term(self, term: Term) -> None:
        if not isinstance(term, Feature) or term.owner not in self.edges:
            self.need_nodes(term.names)
        elif term.name not in EDGE_FEATURES:
            known = ", ".join(EDGE_FEATURES)
            raise Misplaced(term.owner, f"an edge has no {term.name}; it has {known}")


def checked_request(request: Request) -> Request:
    pattern, names = _checked_block(request.pattern, Names())
    filters = tuple((_checked_block(block, names)[0], kept) for block, kept in request.filters)
    return replace(request, pattern=pattern, filters=filters)


def checked_key(key: Key, request: Request) -> Key:
    names = _names_of(request)
    if isinstance(key, Block):
        return _checked_block(key, names)[0]
    if isinstance(key, FirstPresent):
        for feature in key.features:
            names.need_term(feature)
    else:
        names.need_nodes(key.names)
    return key


def check_commands(commands: Iterable[Command], request: Request) -> None:
    names = _names_of(request)
    for command in commands:
        if isinstance(command, Assign):
            _check_assignment(command, names)
        elif isinstance(command, DeleteEdge) and command.name:
            names.need_edge(command.name)
        else:
            names.need_nodes([command.source, command.target])
            if isinstance(command, AddEdge) and command.name:
                names = names.with_edge(command.name)


def _names_of(request: Request) -> Names:
    return Names(frozenset(request.pattern.node_names), frozenset(request.pattern.edge_names))


def _checked_block(block: Block, outer: Names) -> tuple[Block, Names]:
    """The block with a node clause for each node that only `<<` mentions, and the names in it."""
    if len(block.clauses) > MAX_CLAUSES:
        raise Misplaced("", f"a block may have {MAX_CLAUSES} clauses at most")
    names = replace(outer, nodes=outer.nodes.union(set(block.node_names) - outer.edges))
    names.need_nodes(block.node_names)
    for name in block.edge_names:
        names = names.with_edge(name)
    placements = [each for each in block.constraints if isinstance(each, Placement)]
    ordered = (name for each in placements if each.operator == "<<" for name in each.names)
    implied = [name for name in dict.fromkeys(ordered) if name not in names.nodes | names.edges]
    names = replace(names, nodes=names.nodes.union(implied))
    for constraint in block.constraints:
        if isinstance(constraint, Placement):
            _check_placement(constraint, names)
        elif isinstance(constraint, Condition):
            names.need_term(constraint.term)
        else:
            names.need_term(constraint.left)
            names.need_term(constraint.right)
    return Block((*block.clauses, *(Node(name, ((),)) for name in implied))), names


def _check_placement(placement: Placement, names: Names) -> None:
    left, right = placement.names
    if placement.operator != "<<":
        names.need_edge(left)
    if left in names.edges:
        names.need_edge(right)


def _check_assignment(command: Assign, names: Names) -> None:
    target = command.target
    for feature in [target, *(part.feature for part in command.parts if isinstance(part, Copy))]:
        names.need_term(feature)
        if feature.owner in names.edges and feature.name not in (LABEL, *LABEL_PARTS):
            raise Misplaced(feature.owner, f"{feature.name} is not supported in commands")
    if target.owner in names.nodes and target.name in UNWRITABLE:
        cause = f"a rule cannot set {target.name}"
        raise Misplaced(target.owner, f"{cause}; arcs change with add_edge, del_edge and e.label")
