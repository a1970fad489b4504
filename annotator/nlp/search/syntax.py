"""Reads searches, rules and clustering keys."""

import re
from dataclasses import replace
from pathlib import Path

from annotator.nlp.errors import InputError
from annotator.nlp.search.clauses import Clauses
from annotator.nlp.search.declarations import TOTAL, Declarations
from annotator.nlp.search.keys import Key
from annotator.nlp.search.names import checked_key, checked_request
from annotator.nlp.search.parsing import PatternError, Source
from annotator.nlp.search.plain_words import MOST_WORDS, as_grew, is_plain, readings
from annotator.nlp.search.request import Request
from annotator.nlp.search.rule import Rule
from annotator.nlp.search.strategy import RuleSystem
from annotator.nlp.text_encoding import split_lines

__all__ = [
    "TOTAL",
    "PatternError",
    "quoted",
    "read_key",
    "read_request",
    "read_rule_system",
    "read_rules",
]

_MOST_PLAIN_CHARACTERS = 1000


def read_request(text: str, name: str = "pattern", *, language: str = "") -> Request:
    """A Grew request, or else plain words."""
    if not text.strip():
        raise InputError("Type a word, or a pattern such as: pattern { V -[nsubj]-> S }")
    if not is_plain(text):
        return _request(Source(text, name), language)
    if len(text.split()) > MOST_WORDS or len(text) > _MOST_PLAIN_CHARACTERS:
        raise InputError(f"Search for {MOST_WORDS} words at most. A few will find the rest.")
    patterns = (Source(as_grew(words), name) for words in readings(text))
    as_typed, *others = (_request(pattern, language) for pattern in patterns)
    return replace(as_typed, alternatives=tuple(others))


def read_rule_system(
    text: str,
    name: str = "rules",
    *,
    language: str = "",
    path: Path | None = None,
    strategy: str = "",
) -> RuleSystem:
    """Rules, packages and strategies. Given its `path`, the text may name other files."""
    declarations = Declarations(language)
    declarations.read(Source("\n".join(split_lines(text)), name, path))
    system = declarations.system(Source(strategy, "strategy") if strategy else None)
    if not system.rules:
        raise InputError(f"{name}:1: there is no rule; write pattern {{ … }} commands {{ … }}")
    return system


def read_rules(text: str, name: str = "rules", *, language: str = "") -> list[Rule]:
    """Rules that each stand by themselves, as in a project's cascade."""
    system = read_rule_system(text, name, language=language)
    if system.program or any("." in rule.name for rule in system.rules):
        raise InputError(
            "Rules that run after the parser run once each, in order. "
            "Leave out strategies and packages, or run them under Rewrite."
        )
    return system.rules


def read_key(text: str, request: Request) -> Key:
    source = Source(text, "key")
    with source.pointing():
        return checked_key(Clauses().transform(source.parsed("key")), request)


def quoted(value: str) -> str:
    """A value as a pattern or a command writes it."""
    if re.fullmatch(r"[A-Za-z][A-Za-z0-9]*", value):
        return value
    return '"' + value.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _request(source: Source, language: str) -> Request:
    with source.pointing():
        return checked_request(Clauses(language).transform(source.parsed("request")))
