"""Checks that requests, commands and keys use only the nodes and edges that they can."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from annotator.nlp.search import rule
from annotator.nlp.search.clauses import Misplaced
from annotator.nlp.search.features import UNWRITABLE
from annotator.nlp.search.keys import Combination, Intervals, Key
from annotator.nlp.search.labels import EITHER_GRAPH, LENGTHS, asks_for_enhanced
from annotator.nlp.search.lookups import Lexicons, need_field
from annotator.nlp.search.request import (
    GLOBAL,
    META,
    Block,
    Condition,
    Feature,
    Link,
    Node,
    Placement,
    Request,
    Term,
)

MAX_CLAUSES = 100
_SHAPES = ("is_projective", "is_tree", "is_forest", "is_cyclic")


@dataclass(frozen=True)
class Names:
    nodes: frozenset[str] = frozenset()
    edges: frozenset[str] = frozenset()

    def with_edge(self, name: str) -> "Names":
        self._need_new(name)
        return replace(self, edges=self.edges | {name})

    def with_node(self, name: str) -> "Names":
        self._need_new(name)
        return replace(self, nodes=self.nodes | {name})

    def need_nodes(self, names: Iterable[str]) -> None:
        for name in names:
            if name in self.edges:
                raise Misplaced(name, f"{name} is an edge, and a node is needed here")
            if name not in self.nodes:
                cause = f"the pattern has no {name}; declare it, as in {name} []"
                if name.startswith("lex"):
                    cause += ". A lexicon goes after its rule, between #BEGIN lex and #END"
                raise Misplaced(name, cause)

    def need_edge(self, name: str) -> None:
        if name not in self.edges:
            raise Misplaced(name, f"no edge is named {name}; name one, as in {name}: X -> Y")

    def need_term(self, term: Term) -> None:
        if not isinstance(term, Feature) or term.owner not in (*self.edges, GLOBAL):
            self.need_nodes(term.names)
        elif term.owner == GLOBAL and term.name.replace("is_not_", "is_") not in _SHAPES:
            cause = f"{term.name} is not supported; there are {', '.join(_SHAPES)}, and is_not_…"
            raise Misplaced(term.owner, cause)

    def _need_new(self, name: str) -> None:
        if name in self.nodes | self.edges:
            raise Misplaced(name, f"the name {name} is already in use")


def checked_request(request: Request) -> Request:
    enhanced = _asked_if_enhanced(request)
    pattern, names = _checked_block(_opened(request.pattern, enhanced), Names())
    filters = tuple(
        (_checked_block(_opened(block, enhanced), names)[0], kept)
        for block, kept in request.filters
    )
    return replace(request, pattern=pattern, filters=filters)


def checked_key(key: Key, request: Request) -> Key:
    names = _names_of(request)
    if isinstance(key, Combination):
        return Combination(tuple(checked_key(each, request) for each in key.keys))
    if isinstance(key, Block):
        return _checked_block(key, names)[0]
    if isinstance(key, Feature | Intervals):
        names.need_term(key.feature if isinstance(key, Intervals) else key)
    else:
        names.need_nodes(key.names)
    return key


def check_commands(commands: Iterable[rule.Command], request: Request, lexicons: Lexicons) -> None:
    names = _names_of(request)
    is_placed: dict[str, bool] = {}
    for command in commands:
        if isinstance(command, rule.Assign):
            _check_target(command.target, names)
            _check_values(command.parts, names, lexicons)
        elif isinstance(command, rule.PlaceNode):
            names.need_nodes(filter(None, [command.beside]))
            names = names.with_node(command.name) if command.is_new else names
            names.need_nodes([command.name])
            is_placed[command.name] = bool(command.beside)
        elif isinstance(command, rule.DeleteNode):
            names.need_nodes([command.name])
            is_placed.pop(command.name, None)
        elif isinstance(command, rule.DeleteEdge) and command.name:
            names.need_edge(command.name)
        else:
            names.need_nodes([command.source, command.target])
            if isinstance(command, rule.AddEdge):
                _check_values((value for _, value in command.label), names, lexicons)
                names = names.with_edge(command.name) if command.name else names
    if name := next((name for name in is_placed if not is_placed[name]), None):
        raise Misplaced(name, f"in CoNLL-U every node has a place; give {name} one with :< or :>")


def _names_of(request: Request) -> Names:
    return Names(frozenset(request.node_names), frozenset(request.pattern.edge_names))


def _asked_if_enhanced(request: Request) -> set[str]:
    """The names in conditions such as `e.enhanced = yes` and `e.label = "E:obj"`."""
    conditions = (c for block in request.blocks for c in block.clauses if isinstance(c, Condition))
    return {name for each in conditions if asks_for_enhanced(each.test) for name in each.names}


def _opened(block: Block, names: set[str]) -> Block:
    """The same block, in which the edges with these names may be enhanced."""
    clauses = (
        replace(each, label=(*each.label, EITHER_GRAPH))
        if isinstance(each, Link) and each.name in names
        else each
        for each in block.clauses
    )
    return Block(tuple(clauses))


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
        else:
            for term in constraint.terms:
                names.need_term(term)
    return Block((*block.clauses, *(Node(name, ((),)) for name in implied))), names


def _check_placement(placement: Placement, names: Names) -> None:
    left, right = placement.names
    if placement.operator != "<<":
        names.need_edge(left)
    if left in names.edges:
        names.need_edge(right)


def _check_target(target: Feature, names: Names) -> None:
    _check_readable(target, names)
    if target.owner in names.nodes and target.name in UNWRITABLE:
        cause = f"a rule cannot set {target.name}"
        raise Misplaced(target.owner, f"{cause}; arcs change with add_edge, del_edge and e.label")


def _check_values(parts: Iterable[str | rule.Copy], names: Names, lexicons: Lexicons) -> None:
    for feature in (part.feature for part in parts if isinstance(part, rule.Copy)):
        if feature.owner in lexicons:
            need_field(feature, lexicons)
        else:
            _check_readable(feature, names)


def _check_readable(feature: Feature, names: Names) -> None:
    is_length = feature.owner in names.edges and feature.name in LENGTHS
    if is_length or feature.owner in (META, GLOBAL):
        cause = f"{feature.owner}.{feature.name} is not supported in commands"
        raise Misplaced(feature.owner, cause)
    names.need_term(feature)
