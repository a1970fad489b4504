"""Collects the rules, packages and strategies that a text declares, and resolves their names."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from lark import Token, Tree

from annotator.nlp.errors import InputError
from annotator.nlp.search.clauses import Clauses, Misplaced
from annotator.nlp.search.lexicon import Lexicon
from annotator.nlp.search.lookups import with_lookups
from annotator.nlp.search.names import check_commands, checked_request
from annotator.nlp.search.parsing import Source
from annotator.nlp.search.rule import Rule
from annotator.nlp.search.strategy import (
    MAIN,
    OPERATORS,
    Operation,
    Program,
    RuleSystem,
    Strategy,
)
from annotator.nlp.text_encoding import unicode_lines

TOTAL = "total"  # the row under the rules in a report, so that no rule can have this name
_MOST_FILES = 200


@dataclass(frozen=True)
class _Written:
    """A strategy whose names are resolved last, since it may use what is declared after it."""

    tree: Tree[Any]
    source: Source
    package: str


class Declarations:
    """A name in a package has the package's name before it: `relations.subject`."""

    def __init__(self, language: str) -> None:
        self._language = language
        self._rules: dict[str, Rule] = {}
        self._packages: dict[str, Operation] = {}
        self._strategies: dict[str, _Written] = {}
        self._files = 0

    def read(self, source: Source, package: str = "") -> None:
        with source.pointing():
            self._declare(source.parsed("rules").children, source, package)

    def system(self, chosen: Source | None) -> RuleSystem:
        """Without a `chosen` strategy it runs `main`, or the only one outside packages."""
        rules = list(self._rules.values())
        definitions: dict[str, Rule | Strategy] = {**self._rules, **self._packages}
        definitions |= {name: self._resolved(each) for name, each in self._strategies.items()}
        if chosen:
            with chosen.pointing():
                strategy = self._resolved(_Written(chosen.parsed("strategy"), chosen, ""))
            return RuleSystem(rules, Program(chosen.text, strategy, definitions))
        outer = [name for name in self._strategies if "." not in name]
        if MAIN not in outer and len(outer) > 1:
            raise InputError(
                f"There are several strategies: {', '.join(outer)}. Name the one to run {MAIN}, "
                "or choose it with --strategy."
            )
        name = MAIN if MAIN in outer else "".join(outer)
        return RuleSystem(rules, Program(name, name, definitions) if name else None)

    def _declare(self, trees: Iterable[Any], source: Source, package: str) -> None:
        for tree in trees:
            first, *rest = tree.children
            if tree.data == "strat":
                self._strategies[self._new(package, first)] = _Written(rest[0], source, package)
            elif tree.data == "package":
                self._in_package(package, first, partial(self._declare, rest, source))
            elif tree.data == "included":
                self.read(self._file(first, source), package)
            elif tree.data == "imported":
                file = self._file(first, source)
                stem = first.update(value=Path(file.name).stem)
                self._in_package(package, stem, partial(self.read, file))
            else:
                rule = self._rule(tree, source, package)
                self._rules[rule.name] = rule

    def _in_package(self, outer: str, title: Token, declare: Callable[[str], None]) -> None:
        """As a strategy, a package applies one of its own rules. Grew tries the last one first."""
        name = self._new(outer, title)
        self._packages[name] = Operation("Alt")
        declare(name)
        own = (rule for rule in reversed(self._rules) if rule.rpartition(".")[0] == name)
        self._packages[name] = Operation("Alt", tuple(own))

    def _rule(self, tree: Tree[Any], source: Source, package: str) -> Rule:
        parts = Clauses(self._language).transform(tree).children
        title = parts.pop(0) if tree.data == "named_rule" else f"rule{len(self._rules) + 1}"
        name = self._new(package, title)
        lexicons: dict[str, Lexicon] = {}
        files = parts.pop(0).children if isinstance(parts[0], Tree) else []
        for key, file in zip(files[::2], files[1::2], strict=True):
            _add_lexicon(lexicons, key, self._file(file, source).text.split("\n"), file)
        for inline in (part for part in parts if isinstance(part, Token)):
            opening, *lines, _ = inline.split("\n")
            _add_lexicon(lexicons, opening.removeprefix("#BEGIN").strip(), lines, inline)
        *items, commands = (part for part in parts if not isinstance(part, Token))
        request = checked_request(with_lookups(Clauses().request(*items), lexicons))
        check_commands(commands, request, lexicons)
        written = source.text[tree.meta.start_pos : tree.meta.end_pos]
        return Rule(name, request, commands, written, lexicons)

    def _new(self, package: str, title: str) -> str:
        name = _within(package, title)
        if name == TOTAL or self._is_declared(name):
            raise Misplaced(title, f"the name {title} is taken; choose another")
        return name

    def _is_declared(self, name: str) -> bool:
        return name in self._rules or name in self._packages or name in self._strategies

    def _file(self, quoted_name: Token, source: Source) -> Source:
        """Only rules that came from a file may name others, so a web page can read no file."""
        if source.path is None:
            cause = (
                "only `treemend rewrite` reads other files. Paste the rules here, and put a "
                "lexicon after its rule, between the lines #BEGIN lex and #END"
            )
            raise Misplaced(quoted_name, cause)
        self._files += 1
        if self._files > _MOST_FILES or source.depth > 20:
            raise Misplaced(quoted_name, "there are too many files; does one include itself?")
        path = source.path.parent / quoted_name[1:-1]
        try:
            with path.open("rb") as stream:
                text = "\n".join(unicode_lines(stream, str(path)))
        except (OSError, ValueError) as error:
            cause = getattr(error, "strerror", None) or str(error)
            raise Misplaced(quoted_name, f"{path} cannot be read: {cause}") from None
        return Source(text, str(path), path, source.depth + 1)

    def _resolved(self, written: _Written) -> Strategy:
        with written.source.pointing():
            return self._strategy(written.tree, written.package)

    def _strategy(self, tree: Any, package: str) -> Strategy:
        word, *parts = tree.children
        if tree.data == "reference":
            return Operation("Seq") if word == "Empty" else self._full_name(word, package)
        if word not in OPERATORS:
            raise Misplaced(word, f"expected one of {', '.join(OPERATORS)}, found {word}")
        if (count := OPERATORS[word]) not in (None, len(parts)):
            raise Misplaced(word, f"{word} takes {count} between its brackets, not {len(parts)}")
        return Operation(str(word), tuple(self._strategy(part, package) for part in parts))

    def _full_name(self, word: Token, package: str) -> str:
        """A name is looked for in its own package, and then in each one around that."""
        while not self._is_declared(name := _within(package, word)):
            if not package:
                raise Misplaced(word, f"no rule, package or strategy is named {word}")
            package = package.rpartition(".")[0]
        return name


def _within(package: str, name: str) -> str:
    return f"{package}.{name}" if package else str(name)


def _add_lexicon(lexicons: dict[str, Lexicon], name: str, lines: list[str], place: Token) -> None:
    try:
        lexicon = Lexicon.read(lines)
        lexicons[str(name)] = lexicons[name].joined(lexicon) if name in lexicons else lexicon
    except InputError as error:
        raise Misplaced(place, str(error)) from None
