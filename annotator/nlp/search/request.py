"""A Grew request, once it has been read: what its nodes, links and constraints ask for."""

import math
import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from annotator.nlp.search.regexes import Regex
from annotator.nlp.spelling import rough_key, standard_spelling

ORDERINGS: dict[str, Callable[[Any, Any], Any]] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
PRESENT, ABSENT = "*", "!"
EDGE, DOMINATES, PRECEDES = "->", "->>", "<"
ANY_NODE = "*"


@dataclass(frozen=True)
class Test:
    """What one feature's value must be. Every operator but `!` needs the feature to be there."""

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
    """`X.lemma` or `e.label`."""

    owner: str
    name: str

    @property
    def names(self) -> tuple[str, ...]:
        return (self.owner,)


@dataclass(frozen=True)
class Distance:
    """`length(X,Y)`, or with its sign `delta(X,Y)`."""

    signed: bool
    names: tuple[str, str]


Term = Feature | Distance


@dataclass(frozen=True)
class Condition:
    term: Term
    test: Test

    @property
    def names(self) -> tuple[str, ...]:
        return self.term.names


@dataclass(frozen=True)
class Comparison:
    left: Term
    operator: str
    right: Term

    @property
    def names(self) -> tuple[str, ...]:
        return (*self.left.names, *self.right.names)


@dataclass(frozen=True)
class Placement:
    """`X << Y`, `X << e`, `e << f`, `e >< f` or `e <> f`."""

    operator: str
    names: tuple[str, str]


Constraint = Condition | Comparison | Placement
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

    @property
    def features(self) -> set[str]:
        """The names of the features that it reads, of nodes and of named edges."""
        found: set[str] = set()
        for clause in self.clauses:
            if isinstance(clause, Node):
                found.update(test.feature for tests in clause.alternatives for test in tests)
            elif isinstance(clause, Condition):
                found.add(clause.test.feature)
            elif isinstance(clause, Comparison):
                terms = (clause.left, clause.right)
                found.update(term.name for term in terms if isinstance(term, Feature))
        return found


@dataclass(frozen=True)
class Request:
    pattern: Block = Block()
    filters: tuple[tuple[Block, bool], ...] = ()  # with whether each must match, or must not
    shapes: tuple[tuple[str, bool], ...] = ()  # such as ("projective", False)
    metadata: tuple[Test, ...] = ()

    @property
    def features(self) -> set[str]:
        return self.pattern.features.union(*(block.features for block, _ in self.filters))

    def values_of(self, feature: str) -> set[str]:
        """The plain values that its node clauses ask this feature to have."""
        blocks = [self.pattern, *(block for block, _ in self.filters)]
        nodes = (each for block in blocks for each in block.clauses if isinstance(each, Node))
        tests = (test for node in nodes for tests in node.alternatives for test in tests)
        choices = (each for test in tests if test.feature == feature for each in test.choices)
        return {each for each in choices if isinstance(each, str)}


def number(value: str | None) -> float:
    """What is not a number compares as neither less nor more than any."""
    try:
        return math.nan if value is None else float(value)
    except ValueError:
        return math.nan
