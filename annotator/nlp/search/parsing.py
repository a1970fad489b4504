"""Parses a text with Grew's grammar. Every error points at its place."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lark import Tree, UnexpectedInput, UnexpectedToken
from lark.exceptions import VisitError

from annotator.nlp.errors import InputError
from annotator.nlp.search.clauses import Misplaced
from annotator.nlp.search.grammar import TERMINALS, grammar

MAX_CHARACTERS = 500_000
_EXCERPT = 60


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


@dataclass(frozen=True)
class Source:
    text: str
    name: str  # for messages
    path: Path | None = None  # the file that it came from
    depth: int = 0  # how many files include it, one within the other

    def parsed(self, start: str) -> Tree[Any]:
        if len(self.text) > MAX_CHARACTERS:
            raise Misplaced("", f"this is over {MAX_CHARACTERS:,} characters long; shorten it")
        return grammar().parse(self.text, start=start)

    @contextmanager
    def pointing(self) -> Iterator[None]:
        """Turns a fault in this text into a PatternError."""
        name, text = self.name, self.text
        try:
            yield
        except (Misplaced, RecursionError, VisitError) as error:
            fault = error.orig_exc if isinstance(error, VisitError) else error
            if isinstance(fault, RecursionError):
                fault = Misplaced("", "its brackets are nested too deeply")
            if not isinstance(fault, Misplaced):
                raise
            raise PatternError(name, text, fault.offset, fault.cause) from None
        except UnexpectedInput as error:
            at_end = isinstance(error, UnexpectedToken) and error.token.type == "$END"
            offset = len(text.rstrip()) if at_end else error.pos_in_stream or 0
            raise PatternError(name, text, offset, _cause(error, text[offset:].strip())) from None


def _cause(error: Any, rest: str) -> str:
    options = error.interactive_parser.accepts() if error.interactive_parser else error.allowed
    word = re.match(r"#?\w+|.?", rest)[0]  # type: ignore[index]
    if word == "#BEGIN":
        return "a lexicon follows a named rule, from a line #BEGIN lex to a line #END"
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
