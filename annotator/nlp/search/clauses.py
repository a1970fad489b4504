"""Turns the parse tree of a request or a rule into its dataclasses."""

import math
import re
from dataclasses import replace
from typing import Any

from lark import Token, Transformer, v_args

from annotator.nlp.errors import InputError
from annotator.nlp.search import request as asked
from annotator.nlp.search.keys import FirstPresent, Key, Relation, WordOrder
from annotator.nlp.search.labels import LABEL, LABEL_PARTS
from annotator.nlp.search.regexes import Regex
from annotator.nlp.search.request import Block, Feature, Link, Request, Term, Test
from annotator.nlp.search.rule import AddEdge, Assign, Command, Copy, DeleteEdge, Shift

SHAPES = ("projective", "tree", "forest", "cyclic")
Choices = tuple[str | Regex, ...]


class Name(str):
    """Remembers where it stood, so that later checks can point at it."""

    start_pos: int | None = 0

    @classmethod
    def at(cls, text: str, token: Token) -> "Name":
        name = cls(text)
        name.start_pos = token.start_pos
        return name


class Misplaced(Exception):
    """A fault at one token or name."""

    def __init__(self, token: str, cause: str) -> None:
        self.offset: int = getattr(token, "start_pos", 0)
        self.cause = cause


@v_args(inline=True)
class Clauses(Transformer[Token, Any]):
    """A method for each rule of the grammar."""

    def __init__(self, language: str = "") -> None:
        super().__init__()
        self._language = language

    def NAME(self, token: Token) -> Name:
        return Name.at(token, token)

    def request(self, *items: Request) -> Request:
        return Request(
            Block(tuple(clause for item in items for clause in item.pattern.clauses)),
            tuple(each for item in items for each in item.filters),
            tuple(each for item in items for each in item.shapes),
            tuple(each for item in items for each in item.metadata),
        )

    def pattern(self, block: Block) -> Request:
        return Request(block)

    def required(self, block: Block) -> Request:
        return Request(filters=((block, True),))

    def forbidden(self, block: Block) -> Request:
        return Request(filters=((block, False),))

    def whole_graph(self, *items: Request) -> Request:
        return self.request(*items)

    def shape(self, word: Token) -> Request:
        name = word.removeprefix("is_").removeprefix("not_")
        if name not in SHAPES:
            known = ", ".join(f"is_{shape}" for shape in SHAPES)
            raise Misplaced(word, f"{word} is not supported; there are {known}, and is_not_…")
        return Request(shapes=((name, not word.startswith("is_not_")),))

    def metadata(self, key: str, operator: Token, choices: Choices) -> Request:
        return Request(metadata=(self.valued(key.strip('"'), operator, choices),))

    def block(self, *clauses: asked.Clause) -> Block:
        return Block(clauses)

    def node(self, name: Token, *alternatives: tuple[Test, ...]) -> asked.Node:
        return asked.Node(name, alternatives)

    def tests(self, *tests: Test) -> tuple[Test, ...]:
        return tests

    def present(self, name: str, operator: str = "=", star: str = "*") -> Test:
        if operator != "=":
            raise Misplaced(operator, f"write {name} = * for any value, or !{name} for none")
        return Test(name, asked.PRESENT)

    def absent(self, name: Token) -> Test:
        return Test(name, asked.ABSENT)

    def valued(self, name: str, operator: Token, choices: Choices) -> Test:
        is_number = len(choices) == 1 and not math.isnan(asked.number(str(choices[0])))
        if operator in asked.ORDERINGS and not is_number:
            raise Misplaced(operator, f"{operator} compares with one number")
        return Test(name, str(operator), choices)

    def choices(self, *values: Token) -> Choices:
        return tuple(_value(each, self._language) for each in values)

    def edge(self, source: Token, label: tuple[Test, ...], target: Token) -> Link:
        if source == target == asked.ANY_NODE:
            raise Misplaced(source, "name at least one end of the edge")
        return Link(asked.EDGE, source, target, label)

    def named_edge(self, name: Token, *edge: Any) -> Link:
        link = self.edge(*edge)
        if asked.ANY_NODE in (link.source, link.target):
            raise Misplaced(name, "an edge with * at one end cannot have a name; name that end too")
        return replace(link, name=name)

    def arrow(self, *tests: Test) -> tuple[Test, ...]:
        for test in tests:
            if test.feature not in (LABEL, *LABEL_PARTS):
                parts = ", ".join(LABEL_PARTS)
                raise Misplaced(test.feature, f"a label has no {test.feature}; it has {parts}")
        return tests

    shift_arrow = arrow

    def labels(self, choices: Choices) -> Test:
        return Test(LABEL, "=", choices)

    def other_labels(self, choices: Choices) -> Test:
        return Test(LABEL, "<>", choices)

    def path(self, source: Token, target: Token) -> Link:
        return Link(asked.DOMINATES, source, target)

    def placement(self, left: Token, operator: Token, right: Token) -> Link | asked.Placement:
        if operator in ("=", "<=", ">="):
            raise Misplaced(operator, f"{operator} compares features, as in {left}.lemma")
        if operator in (">", ">>"):
            left, right = right, left
        if operator in ("<", ">"):
            return Link(asked.PRECEDES, left, right)
        return asked.Placement("<<" if operator == ">>" else str(operator), (left, right))

    def condition(self, term: Term, operator: Token, choices: Choices) -> asked.Condition:
        return asked.Condition(term, self.valued(_feature_name(term), operator, choices))

    def comparison(self, left: Term, operator: Token, right: Term) -> asked.Comparison:
        return asked.Comparison(left, str(operator), right)

    def has(self, term: Term, *any_value: Token) -> asked.Condition:
        return asked.Condition(term, self.present(_feature_name(term), *any_value))

    def lacks(self, feature: Feature) -> asked.Condition:
        return asked.Condition(feature, Test(feature.name, asked.ABSENT))

    def feature(self, token: Token) -> Feature:
        owner, _, name = token.partition(".")
        return Feature(Name.at(owner, token), name)

    def distance(self, kind: Token, first: Token, second: Token) -> asked.Distance:
        return asked.Distance(kind == "delta", (first, second))

    def commands(self, *commands: Command) -> tuple[Command, ...]:
        return commands

    def assign(self, target: Feature, operator: Token, *parts: Token | Copy) -> Assign:
        if operator != "=":
            raise Misplaced(operator, "a command sets a feature with =")
        return Assign(
            target,
            tuple(p if isinstance(p, Copy) else str(_value(p, self._language)) for p in parts),
        )

    def copy(self, feature: Feature, *ends: Token | None) -> Copy:
        return Copy(feature, *(None if end is None else int(end) for end in ends))

    def del_feat(self, feature: Feature) -> Assign:
        return Assign(feature)

    def add_edge(self, edge: Link) -> AddEdge:
        for test in edge.label:
            if test.operator != "=" or [type(each) for each in test.choices] != [str]:
                raise Misplaced(edge.source, "a new edge takes one label, as in X -[obj]-> Y")
            if re.fullmatch(r"\w+\.(label|1|2|deep)", str(test.choices[0])):
                cause = (
                    "copying within a label is not supported; write add_edge f: X -> Y; f.2 = e.2"
                )
                raise Misplaced(edge.source, cause)
        return AddEdge(edge.source, edge.target, edge.label, edge.name)

    def del_edge(self, edge: Token | Link) -> DeleteEdge:
        if isinstance(edge, Link):
            return DeleteEdge("", edge.source, edge.target, edge.label)
        return DeleteEdge(edge)

    def shift(self, kind: Token, source: Token, label: tuple[Test, ...], target: Token) -> Shift:
        return Shift(kind != "shift_out", kind != "shift_in", source, target, label)

    def key(self, key: Key) -> Key:
        return key

    def first_present(self, first: Feature, *others: Token) -> FirstPresent:
        return FirstPresent((first, *(Feature(first.owner, name) for name in others)))

    def word_order(self, *names: Token) -> WordOrder:
        return WordOrder(names)

    def relation(self, source: Token, direction: Token, target: Token) -> Relation:
        return Relation(direction == "<->", (source, target))


def _feature_name(term: Term) -> str:
    return term.name if isinstance(term, Feature) else "length"


def _value(token: Token, language: str) -> str | Regex:
    try:
        if token.type == "OCAML_REGEX":
            return Regex.from_ocaml(token[3:-1].replace('\\"', '"'))
        if token.type == "REGEX":
            expression, _, flags = token[1:].rpartition("/")
            if flags not in ("", "i"):
                raise InputError(f"the flag {flags} is not supported; there is only i")
            return Regex(expression, ignore_case=flags == "i", language=language)
    except InputError as error:
        raise Misplaced(token, str(error)) from None
    return re.sub(r'\\(["\\])', r"\1", token[1:-1]) if token.type == "STRING" else str(token)
