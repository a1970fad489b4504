"""Grew's strategies, and the rules and strategies of a whole file."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from annotator.nlp.search.rule import Rule

# The operators, with the number of strategies that each takes; None for any number.
OPERATORS = {"Seq": None, "Alt": None, "Onf": 1, "Iter": 1, "Pick": 1, "Try": 1, "If": 3}
MAIN = "main"


@dataclass(frozen=True)
class Operation:
    operator: str
    parts: tuple["Strategy", ...] = ()


# A string is the full name of a rule, a package or a strategy, such as `relations.subject`.
Strategy = Operation | str


@dataclass(frozen=True)
class Program:
    """The strategy to run, and what the names in it stand for."""

    name: str
    strategy: Strategy
    definitions: Mapping[str, Rule | Strategy] = field(default_factory=dict)


@dataclass(frozen=True)
class RuleSystem:
    rules: list[Rule]
    program: Program | None = None  # without one, each rule runs once, in order
