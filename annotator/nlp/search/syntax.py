"""Reads searches, rules and clustering keys. Every error points at its place."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from typing import Any

from lark import Tree, UnexpectedInput, UnexpectedToken
from lark.exceptions import VisitError

from annotator.nlp.errors import InputError
from annotator.nlp.search.clauses import Clauses, Misplaced
from annotator.nlp.search.grammar import TERMINALS, UNSUPPORTED, grammar
from annotator.nlp.search.keys import Key
from annotator.nlp.search.names import check_commands, checked_key, checked_request
from annotator.nlp.search.regexes import escaped
from annotator.nlp.search.request import Request
from annotator.nlp.search.rule import Rule

MAX_CHARACTERS = 500_000
TOTAL = "total"  # the row under the rules in a report, so that no rule can have this name
_LOOKS_LIKE_GREW = re.compile(r"\w\s*[{\[]|\w\s*->|\]->|\w\s*<<?\s*[^\W\d]|\w\.\w+\s*(=|<>)")
_EXCERPT = 60
_MOST_WORDS_IN_TOKEN = 5
_MOST_PLAIN_WORDS = 30


class PatternError(InputError):
    """`name:line:column: cause`, then the line with a mark under the place."""

    def __init__(self, name: str, text: str, offset: int, cause: str) -> None:
        start = text.rfind("\n", 0, offset) + 1
        self.line, self.column = text.count("\n", 0, offset) + 1, offset - start + 1
        self.offset = offset
        start = max(start, offset - _EXCERPT)
        excerpt = text[start : offset + _EXCERPT].partition("\n")[0].replace("\t", " ")
        mark = " " * (offset - start) + "^"
        super().__init__(f"{name}:{self.line}:{self.column}: {cause}\n  {excerpt}\n  {mark}")


def read_request(text: str, name: str = "pattern", *, language: str = "") -> Request:
    """A Grew request, or else plain words."""
    if not text.strip():
        raise InputError("Type a word, or a pattern such as: pattern { V -[nsubj]-> S }")
    if is_plain(text) and len(text.split()) > _MOST_PLAIN_WORDS:
        raise InputError(f"Search for {_MOST_PLAIN_WORDS} words at most. A few will find the rest.")
    text = as_grew(text)
    with _pointing(text, name):
        return checked_request(Clauses(language).transform(_parsed(text, "request")))


def is_plain(text: str) -> bool:
    return not _LOOKS_LIKE_GREW.search(text)


def as_grew(text: str) -> str:
    """Plain words stand for neighbours with those forms or lemmas, in any letter case.

    A multiword token is found by its own form too, and then its further words are stepped over.
    """
    if not is_plain(text):
        return text
    words = [f"/{escaped(word)}/i" for word in text.split()]
    names = ["X"] if len(words) == 1 else [f"X{n}" for n in range(1, len(words) + 1)]
    clauses = [
        f"{name} [form={word}]|[lemma={word}]|[textform={word}]"
        for name, word in zip(names, words, strict=True)
    ]
    filters = []
    for (x, y), word in zip(pairwise(names), words, strict=False):
        clauses += [f"{x} << {y}", f"length({x},{y}) <= {_MOST_WORDS_IN_TOKEN}"]
        filters += [
            f"without {{ {x} [textform<>{word}]; length({x},{y}) > 1 }}",
            f'without {{ Token$ [textform<>"_"]; {x} << Token$; Token$ << {y} }}',
        ]
    return "\n".join([f"pattern {{ {'; '.join(clauses)} }}", *filters])


def read_rules(text: str, name: str = "rules", *, language: str = "") -> list[Rule]:
    """`rule name { … }` blocks, or a request and its commands alone."""
    rules: dict[str, Rule] = {}
    with _pointing(text, name):
        for tree in _parsed(text, "rules").children:
            parts = Clauses(language).transform(tree).children
            title = parts.pop(0) if tree.data == "named_rule" else f"rule{len(rules) + 1}"
            if title in (*rules, TOTAL):
                raise Misplaced(title, f"the name {title} is taken; give this rule another")
            *items, commands = parts
            request = checked_request(Clauses().request(*items))
            check_commands(commands, request)
            written = text[tree.meta.start_pos : tree.meta.end_pos]
            rules[str(title)] = Rule(str(title), request, commands, written)
    if not rules:
        raise InputError(f"{name}:1: there is no rule; write pattern {{ … }} commands {{ … }}")
    return list(rules.values())


def read_key(text: str, request: Request) -> Key:
    with _pointing(text, "key"):
        return checked_key(Clauses().transform(_parsed(text, "key")), request)


def quoted(value: str) -> str:
    """A value as a pattern or a command writes it."""
    if re.fullmatch(r"[A-Za-z][A-Za-z0-9]*", value):
        return value
    return '"' + value.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _parsed(text: str, start: str) -> Tree[Any]:
    if len(text) > MAX_CHARACTERS:
        raise Misplaced("", f"this is over {MAX_CHARACTERS:,} characters long; shorten it")
    return grammar().parse(text, start=start)


@contextmanager
def _pointing(text: str, name: str) -> Iterator[None]:
    try:
        yield
    except (Misplaced, VisitError) as error:
        fault = error.orig_exc if isinstance(error, VisitError) else error
        if not isinstance(fault, Misplaced):
            raise
        raise PatternError(name, text, fault.offset, fault.cause) from None
    except UnexpectedInput as error:
        at_end = isinstance(error, UnexpectedToken) and error.token.type == "$END"
        offset = len(text.rstrip()) if at_end else error.pos_in_stream or 0
        raise PatternError(name, text, offset, _cause(error, text[offset:].strip())) from None


def _cause(error: Any, rest: str) -> str:
    options = error.interactive_parser.accepts() if error.interactive_parser else error.allowed
    word = re.match(r"[#\[]?\w+|.?", rest)[0]  # type: ignore[index]
    if word in UNSUPPORTED and (word != "(" or "LBRACE" in options):
        return f"{'a lexicon' if word == '(' else word} is not supported: {UNSUPPORTED[word]}"
    if word in ("rule", "commands") and "$END" in options:
        return "a search has no commands; use the page Rewrite, or `treemend rewrite`"
    if "$END" in options and "RULE" not in options and word.isidentifier():
        return f"expected pattern, with, without or global, as in pattern {{ … }}, found {word}"
    if word == '"' and rest.partition("\n")[0].count('"') == 1:
        return "this quotation mark is never closed"
    if word in ("“", "”", "'", "‘", "’"):
        return 'put values between straight double quotation marks: "…"'
    if options >= {"SEMICOLON", "RBRACE"}:
        options = {"SEMICOLON", "RBRACE"}
    described = {
        TERMINALS.get(each) or f"“{grammar().get_terminal(each).pattern.value}”" for each in options
    }
    found = f"found “{word}”" if word else "but the text ends"
    return f"expected {' or '.join(sorted(described))}, {found}"
