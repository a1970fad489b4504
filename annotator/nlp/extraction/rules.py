"""An extraction rule, of words or of a tree, and a file of them."""

import re
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass

from annotator.nlp.errors import InputError
from annotator.nlp.extraction.syntax import Phrase, RuleError, read_phrases
from annotator.nlp.search.request import Request
from annotator.nlp.search.syntax import PatternError, read_request
from annotator.nlp.word_lists import read_members

MAX_RULES = 1000
MAX_RULE_CHARACTERS = 10_000
MAX_CLASS_CHARACTERS = 100_000
CLASS_NAME = r"[\w-]{1,80}"

_TREE = re.compile(r"(?:\s|%[^\n]*+)*+(pattern|global)\s*\{")
_QUOTED_OR_COMMENT = re.compile(r"""("(?:[^"\\]|\\.)*"|(?<=[=>|])\s*/(?:[^/\\\n]|\\.)*/)|%[^\n]*""")
_CAPTURES = re.compile(r"\}\s*(capture\b)([^{}]*)$")
_CAPTURE = re.compile(r"subtree\(\s*([\w$']+)\s*\)|([\w$']+)(?!\()|[^\s,]")
_CATEGORY = re.compile(r"""([^"“”„{:]*):\s*""")
_CLASS = re.compile(rf"\s*CATSEM\(({CLASS_NAME})\)\s*=(.*)", re.IGNORECASE)


@dataclass(frozen=True)
class Capture:
    name: str
    subtree: bool = False


@dataclass(frozen=True)
class Rule:
    text: str
    category: str = ""
    phrases: tuple[Phrase, ...] = ()
    pattern: Request | None = None
    captures: tuple[Capture, ...] = ()


@dataclass(frozen=True)
class RuleBook:
    rules: list[Rule]
    classes: dict[str, list[str]]  # by name, in lower case


def on_one_line(text: str) -> str:
    """The same rule as a file of rules holds it. A `%` comment would swallow the lines after it."""
    return re.sub(r"[\r\n]", " ", _without_comments(text)).strip()


def _without_comments(text: str) -> str:
    """Comments become spaces, so that a fault keeps its place."""
    if not _TREE.match(text):
        return text
    return _QUOTED_OR_COMMENT.sub(lambda found: found[1] or " " * len(found[0]), text)


def read_rule(text: str, classes: Container[str], category: str = "") -> Rule:
    if len(text) > MAX_RULE_CHARACTERS:
        raise RuleError(MAX_RULE_CHARACTERS, "the rule is too long; make several of it")
    if not _TREE.match(text):
        return Rule(text.strip(), category, phrases=read_phrases(text, classes))
    clause = _CAPTURES.search(_without_comments(text))
    try:
        pattern = read_request(text[: clause.start(1)] if clause else text)
    except PatternError as error:
        cause = str(error).partition("\n")[0].partition(": ")[2]
        raise RuleError(error.offset, cause) from None
    names = pattern.pattern.node_names
    captures = tuple(_captures(clause, names) if clause else map(Capture, names))
    if not captures:
        raise RuleError(len(text.rstrip()), "name a node of the pattern, for the rule to capture")
    return Rule(text.strip(), category, pattern=pattern, captures=captures)


def _captures(clause: re.Match[str], names: list[str]) -> Iterator[Capture]:
    left = list(names)
    for found in _CAPTURE.finditer(clause.string, clause.start(2)):
        name = found[1] or found[2]
        if name not in left:
            cause = f"capture each node at most once, as X or subtree(X), among {', '.join(names)}"
            raise RuleError(found.start(), cause)
        left.remove(name)
        yield Capture(name, subtree=bool(found[1]))


def read_rule_book(lines: Iterable[str], name: str) -> RuleBook:
    """Reads a file with one rule on each line, optionally after `category:`.

    A line `CATSEM(name) = a, b` defines a word class.
    """
    classes: dict[str, list[str]] = {}
    rule_lines = []
    for number, line in enumerate(lines, start=1):
        if defined := _CLASS.fullmatch(line):
            classes.setdefault(defined[1].lower(), []).extend(read_members(defined[2]))
        elif line.strip() and not line.lstrip().startswith("#"):
            rule_lines.append((number, line))
        if len(rule_lines) > MAX_RULES or len(line) > MAX_CLASS_CHARACTERS:
            limits = f"{MAX_RULES:,} rules, and a line {MAX_CLASS_CHARACTERS:,} characters"
            raise InputError(f"{name}:{number}: a file can have {limits}; split it")
    if not rule_lines:
        raise InputError(f'{name}:1: there is no rule; write one such as "maggiori LAG2 erogati"')
    rules = [_rule_on(line, f"{name}:{number}", classes) for number, line in rule_lines]
    return RuleBook(rules, classes)


def _rule_on(line: str, place: str, classes: Container[str]) -> Rule:
    category = _CATEGORY.match(line)
    start = category.end() if category else 0
    try:
        return read_rule(line[start:], classes, category[1].strip() if category else "")
    except RuleError as error:
        raise InputError(f"{place}: column {start + error.offset + 1}: {error.cause}") from None


def write_rule_book(book: RuleBook) -> Iterator[str]:
    for name, members in book.classes.items():
        yield f"CATSEM({name}) = {', '.join(members)}\n"
    for rule in book.rules:
        yield f"{rule.category}: {rule.text}\n" if rule.category else f"{rule.text}\n"
