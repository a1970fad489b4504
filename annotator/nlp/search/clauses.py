"""Turns the parse tree of a request or a rule into its dataclasses."""

import math
import re
import unicodedata
from dataclasses import replace
from itertools import chain, product
from typing import Any, Self

from lark import Token, Transformer, v_args

from annotator.nlp.errors import InputError
from annotator.nlp.search import request as asked
from annotator.nlp.search import rule
from annotator.nlp.search.keys import Combination, Intervals, Key, Relation, WordOrder
from annotator.nlp.search.labels import LABEL
from annotator.nlp.search.regexes import Regex, from_ocaml
from annotator.nlp.search.request import Block, Feature, Link, Request, Term, Test
from annotator.nlp.search.rule import AddEdge, Assign, Command, Copy, DeleteEdge, Shift

Choices = tuple[str | Regex, ...]
Tests = tuple[Test, ...]
_MOST_ALTERNATIVES = 64


class Name(str):
    """Remembers where it stood, so that later checks can point at it."""

    start_pos: int | None = 0

    @classmethod
    def at(cls, text: str, token: "Token | Name") -> Self:
        name = cls(text)
        name.start_pos = token.start_pos
        return name


class Dotted(Name):
    """A value such as `lex.noun` without quotation marks, which may name a field or a feature."""

    @property
    def feature(self) -> Feature:
        owner, _, name = self.partition(".")
        return Feature(Name.at(owner, self), name)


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

    def OPERATOR(self, token: Token) -> Token:
        return token.update(value={"≤": "<=", "≥": ">="}.get(token, token))

    def request(self, *items: Request) -> Request:
        return Request(
            Block(tuple(clause for item in items for clause in item.pattern.clauses)),
            tuple(each for item in items for each in item.filters),
        )

    def pattern(self, block: Block) -> Request:
        return Request(block)

    def required(self, block: Block) -> Request:
        return Request(filters=((block, True),))

    def forbidden(self, block: Block) -> Request:
        return Request(filters=((block, False),))

    def whole_graph(self, *conditions: asked.Condition) -> Request:
        return Request(Block(conditions))

    def shape(self, word: Token) -> asked.Condition:
        return self.has(Feature(Name.at(asked.GLOBAL, word), str(word)))

    def metadata(self, key: str, operator: Token, choices: Choices | Token) -> asked.Condition:
        feature = Feature(asked.META, key.strip('"'))
        if isinstance(choices, Token):
            return self.has(feature, operator, choices)
        return self.condition(feature, operator, choices)

    def no_metadata(self, key: str) -> asked.Condition:
        return self.lacks(Feature(asked.META, key.strip('"')))

    def block(self, *clauses: asked.Clause) -> Block:
        return Block(clauses)

    def node(self, name: Token, *structures: list[list[Tests]]) -> asked.Node:
        if any(math.prod(map(len, each)) > _MOST_ALTERNATIVES for each in structures):
            raise Misplaced(name, "this node has too many tests with /")
        ways = (way for structure in structures for way in product(*structure))
        return asked.Node(name, tuple(tuple(chain(*way)) for way in ways))

    def tests(self, *tests: Test | list[Tests]) -> list[list[Tests]]:
        """For each test, the ways to pass it."""
        return [[(test,)] if isinstance(test, Test) else test for test in tests]

    def otherwise(self, first: Test, second: Test) -> list[Tests]:
        """`ExtPos=ADV/upos=ADV`: the second counts only where the first feature is missing."""
        return [(first,), (Test(first.feature, asked.ABSENT), second)]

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

    def first_present(self, first: Feature, *others: Token) -> Feature:
        return replace(first, fallbacks=tuple(map(str, others)))

    def size(self, measure: Token, name: Token) -> asked.Size:
        return asked.Size(str(measure), (name,))

    def distance(self, kind: Token, first: Token, second: Token) -> asked.Distance:
        return asked.Distance(kind == "delta", (first, second))

    def commands(self, *commands: Command) -> tuple[Command, ...]:
        return commands

    def assign(self, target: Feature, operator: Token, *parts: Token | Copy) -> Assign:
        if operator != "=":
            raise Misplaced(operator, "a command sets a feature with =")
        return Assign(
            target, tuple(part if isinstance(part, Copy) else _text(part) for part in parts)
        )

    def copy(self, feature: Feature, *ends: Token | None) -> Copy:
        return Copy(feature, *(None if end is None else int(end) for end in ends))

    def del_feat(self, feature: Feature) -> Assign:
        return Assign(feature)

    def add_edge(self, edge: Link) -> AddEdge:
        label = []
        for test in edge.label:
            value = test.choices[0] if test.operator == "=" and len(test.choices) == 1 else None
            if not isinstance(value, str):
                raise Misplaced(edge.source, "a new edge takes one label, as in X -[obj]-> Y")
            part: str | Copy = Copy(value.feature) if isinstance(value, Dotted) else value
            label.append((str(test.feature), part))
        return AddEdge(edge.source, edge.target, tuple(label), edge.name)

    def del_edge(self, edge: Token | Link) -> DeleteEdge:
        if isinstance(edge, Link):
            return DeleteEdge("", edge.source, edge.target, edge.label)
        return DeleteEdge(edge)

    def shift(self, kind: Token, source: Token, label: tuple[Test, ...], target: Token) -> Shift:
        return Shift(kind != "shift_out", kind != "shift_in", source, target, label)

    def copy_feats(
        self, kind: Token, separator: Token | None, source: Token, names: Tests, target: Token
    ) -> rule.CopyFeatures:
        between = _text(separator) if separator else ""
        return rule.CopyFeatures(kind == "append_feats", source, target, between, names)

    def add_node(self, name: Token, side: Token | None, beside: Token | None) -> rule.PlaceNode:
        return rule.PlaceNode(name, is_new=True, beside=beside or "", after=side == ":>")

    def insert(self, name: Token, side: Token, beside: Token) -> rule.PlaceNode:
        return rule.PlaceNode(name, is_new=False, beside=beside, after=side == ":>")

    def unorder(self, name: Token) -> rule.PlaceNode:
        return rule.PlaceNode(name, is_new=False)

    def del_node(self, name: Token) -> rule.DeleteNode:
        return rule.DeleteNode(name)

    def key(self, key: Key) -> Key:
        return key

    def keys(self, *keys: Key) -> Combination:
        return Combination(keys)

    def intervals(self, feature: Feature, *tests: Test) -> Intervals:
        given = {test.feature: asked.number(str(test.choices[0])) for test in tests}
        is_known = given.keys() <= {"gap", "min", "max"} and all(map(math.isfinite, given.values()))
        if not is_known or given.get("gap", 0) <= 0:
            raise Misplaced(tests[0].feature, "write [gap=100], or [gap=100, min=0, max=500]")
        least, most = given.get("min", -math.inf), given.get("max", math.inf)
        return Intervals(feature, given["gap"], least, most)

    def word_order(self, *names: Token) -> WordOrder:
        return WordOrder(names)

    def relation(self, source: Token, direction: Token, target: Token) -> Relation:
        return Relation(direction == "<->", (source, target))


def _feature_name(term: Term) -> str:
    return term.name if isinstance(term, Feature) else "length"


def _value(token: Token, language: str) -> str | Regex:
    try:
        if token.type == "OCAML_REGEX":
            return Regex(from_ocaml(_unquoted(token[2:])))
        if token.type == "REGEX":
            expression, _, flags = token[1:].rpartition("/")
            if flags not in ("", "i"):
                raise InputError(f"the flag {flags} is not supported; there is only i")
            return Regex(expression, ignore_case=flags == "i", language=language)
    except InputError as error:
        raise Misplaced(token, str(error)) from None
    if token.type != "STRING" and re.fullmatch(r"[^\W\d]\w*\.\w+", token):
        return Dotted.at(token, token)
    return _text(token)


def _text(token: Token) -> str:
    return unicodedata.normalize("NFC", _unquoted(token) if token.type == "STRING" else str(token))


def _unquoted(text: str) -> str:
    return re.sub(r'\\(["\\])', r"\1", text[1:-1])
