"""A Grew request, once it has been read: what its nodes, links and constraints ask for."""

import math
import operator
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from annotator.nlp.search.lexicon import Lexicon
from annotator.nlp.search.regexes import Regex
from annotator.nlp.spelling import rough_key, standard_spelling

ORDERINGS: dict[str, Callable[[Any, Any], Any]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
PRESENT, ABSENT, ANY = "*", "!", "?"
META, GLOBAL = "meta", "global"  # the owners of a sentence's comments, and of its shape
EDGE, DOMINATES, PRECEDES = "->", "->>", "<"
ANY_NODE = "*"


@dataclass(frozen=True)
class Test:
    """What one feature's value must be. Only ABSENT and ANY pass where it is missing."""

    feature: str
    operator: str
    choices: tuple[str | Regex, ...] = ()

    @property
    def words(self) -> list[str]:
        """The `rough_key` of each choice, if it only compares with whole words."""
        found = [each.word if isinstance(each, Regex) else each for each in self.choices]
        is_simple = self.operator in ("=", "<>") and all(found)
        return [rough_key(word) for word in found if word] if is_simple else []

    def over(self, values: Sequence[str | None]) -> list[bool]:
        if self.operator == ANY:
            return [True] * len(values)
        if self.operator in (PRESENT, ABSENT):
            return [(value is None) == (self.operator == ABSENT) for value in values]
        if compare := ORDERINGS.get(self.operator):
            limit = number(str(self.choices[0]))
            return [compare(number(value), limit) for value in values]
        spelled = {standard_spelling(each) for each in self.choices if isinstance(each, str)}
        wanted = {each for each in values if each and standard_spelling(each) in spelled} | spelled
        for choice in self.choices:
            if isinstance(choice, Regex):
                wanted.update(choice.matching(values))
        if self.operator == "=":
            return [value in wanted for value in values]
        return [value is not None and value not in wanted for value in values]


@dataclass(frozen=True)
class Node:
    name: str
    alternatives: tuple[tuple[Test, ...], ...]


@dataclass(frozen=True)
class Link:
    """An edge, a path of edges, or two neighbours."""

    kind: str
    source: str
    target: str
    label: tuple[Test, ...] = ()
    name: str = ""


@dataclass(frozen=True)
class Feature:
    """`X.lemma`, `e.label`, `meta.sent_id` or `global.is_tree`."""

    owner: str
    name: str
    fallbacks: tuple[str, ...] = ()  # `X.ExtPos/upos` is `upos` where there is no `ExtPos`

    @property
    def names(self) -> tuple[str, ...]:
        return () if self.owner in (META, GLOBAL) else (self.owner,)


@dataclass(frozen=True)
class Distance:
    """`length(X,Y)`, or with its sign `delta(X,Y)`."""

    signed: bool
    names: tuple[str, str]


@dataclass(frozen=True)
class Size:
    """A measure of a node's subtree, such as `height(X)`."""

    measure: str
    names: tuple[str]


Term = Feature | Distance | Size


@dataclass(frozen=True)
class Condition:
    term: Term
    test: Test

    @property
    def names(self) -> tuple[str, ...]:
        return self.term.names

    @property
    def terms(self) -> list[Term]:
        return [self.term]


@dataclass(frozen=True)
class Comparison:
    left: Term
    operator: str
    right: Term

    @property
    def names(self) -> tuple[str, ...]:
        return (*self.left.names, *self.right.names)

    @property
    def terms(self) -> list[Term]:
        return [self.left, self.right]


@dataclass(frozen=True)
class Placement:
    """`X << Y`, `X << e`, `e << f`, `e >< f` or `e <> f`."""

    operator: str
    names: tuple[str, str]


class FieldTest(NamedTuple):
    field: str
    is_equal: bool
    other: Term | str


@dataclass(frozen=True)
class Lookup:
    """One entry of the lexicon must pass all the tests."""

    lexicon: Lexicon
    tests: tuple[FieldTest, ...]

    @property
    def terms(self) -> list[Term]:
        return [test.other for test in self.tests if not isinstance(test.other, str)]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(name for term in self.terms for name in term.names)

    def entries(self, values: Sequence[str | None]) -> set[int]:
        """Those that pass, given a value for each of `terms`."""
        given = iter(values)
        return self.lexicon.fitting(
            (field, is_equal, other if isinstance(other, str) else next(given))
            for field, is_equal, other in self.tests
        )


Constraint = Condition | Comparison | Placement | Lookup
Clause = Node | Link | Constraint


@dataclass(frozen=True)
class Block:
    """The clauses between two braces."""

    clauses: tuple[Clause, ...] = ()

    @property
    def node_names(self) -> list[str]:
        """In the order in which they first appear."""
        names = []
        for clause in self.clauses:
            if isinstance(clause, Node):
                names.append(clause.name)
            elif isinstance(clause, Link):
                names += [clause.source, clause.target]
        return [name for name in dict.fromkeys(names) if name != ANY_NODE]

    @property
    def edge_names(self) -> list[str]:
        return [link.name for link in self.links if link.name]

    @property
    def links(self) -> list[Link]:
        return [clause for clause in self.clauses if isinstance(clause, Link)]

    @property
    def constraints(self) -> list[Constraint]:
        return [clause for clause in self.clauses if isinstance(clause, Constraint)]

    def features(self, edges: Collection[str]) -> set[str]:
        """The names of the nodes' features that it reads. `edges` are the names of edges."""
        found: set[str] = set()
        for clause in self.clauses:
            if isinstance(clause, Node):
                found.update(test.feature for tests in clause.alternatives for test in tests)
            elif not isinstance(clause, Link | Placement):
                terms = (term for term in clause.terms if isinstance(term, Feature))
                found.update(each.name for each in terms if each.names and each.owner not in edges)
        return found


@dataclass(frozen=True)
class Request:
    pattern: Block = Block()
    filters: tuple[tuple[Block, bool], ...] = ()  # with whether each must match, or must not
    alternatives: tuple["Request", ...] = ()  # other ways to cut plain words into tokens

    @property
    def blocks(self) -> list[Block]:
        return [self.pattern, *(block for block, _ in self.filters)]

    @property
    def features(self) -> set[str]:
        edges = {name for block in self.blocks for name in block.edge_names}
        return {name for block in self.blocks for name in block.features(edges)}

    @property
    def node_names(self) -> list[str]:
        """Those of a match. With alternatives, those of the longest."""
        return max((each.pattern.node_names for each in (self, *self.alternatives)), key=len)

    def values_of(self, feature: str) -> set[str]:
        """The plain values that its node clauses ask this feature to have."""
        nodes = (each for block in self.blocks for each in block.clauses if isinstance(each, Node))
        tests = (test for node in nodes for tests in node.alternatives for test in tests)
        choices = (each for test in tests if test.feature == feature for each in test.choices)
        return {each for each in choices if isinstance(each, str)}


def number(value: str | None) -> float:
    """What is not a number compares as neither less nor more than any."""
    try:
        return math.nan if value is None else float(value)
    except ValueError:
        return math.nan
