"""Columns beyond CoNLL-U's ten whose cells depend on other words.

`PHEAD` holds a word's ID. `PARSEME:MWE` numbers a sentence's multiword expressions: the first
word of one has `1:VPC.full`, its other words have `1`, and a word outside any has `*`.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from annotator.nlp.treebank.references import Rename
from annotator.nlp.treebank.tree import BLANK, Token, Tree

_EXPRESSIONS, _PROJECTIVE_HEAD = "PARSEME:MWE", "PHEAD"
_IN_NO_EXPRESSION = "*"


@dataclass(frozen=True)
class Expression:
    category: str
    words: frozenset[str]

    def moved(self, successors: Callable[[str], Iterable[str]]) -> "Expression":
        words = frozenset(new for old in self.words for new in successors(old))
        return Expression(self.category, words)


def with_projective_head(token: Token, columns: Sequence[str], rename: Rename) -> Token:
    """`columns` names the extra columns, here and below."""
    if _PROJECTIVE_HEAD not in columns:
        return token
    head = _cell(token, columns, _PROJECTIVE_HEAD)
    return _with_cell(token, columns, _PROJECTIVE_HEAD, rename(head) or BLANK)


def expressions_of(sentence: Tree, columns: Sequence[str]) -> list[Expression]:
    """In the order of their numbers."""
    found: dict[int, Expression] = {}
    for word in sentence.words if _EXPRESSIONS in columns else ():
        for entry in _cell(word, columns, _EXPRESSIONS).split(";"):
            number, _, category = entry.partition(":")
            if number.isdecimal() and len(number) < 10:
                known = found.get(int(number), Expression("", frozenset()))
                found[int(number)] = Expression(known.category or category, known.words | {word.id})
    return [found[number] for number in sorted(found)]


def with_expressions(
    sentence: Tree, columns: Sequence[str], expressions: Iterable[Expression]
) -> Tree:
    """Replace the sentence's expressions, numbering those that have words from 1."""
    if _EXPRESSIONS not in columns:
        return sentence
    present = [each for each in expressions if each.words]
    is_annotated = any(_cell(word, columns, _EXPRESSIONS) != BLANK for word in sentence.words)

    def written(word: Token) -> Token:
        entries = [
            f"{number}:{each.category}"
            if each.category and word.id == min(each.words, key=int)
            else str(number)
            for number, each in enumerate(present, start=1)
            if word.id in each.words
        ]
        old = _cell(word, columns, _EXPRESSIONS)
        if entries:
            return _with_cell(word, columns, _EXPRESSIONS, ";".join(entries))
        is_outside = old[:1].isdecimal() or (is_annotated and not word.extra)
        return _with_cell(word, columns, _EXPRESSIONS, _IN_NO_EXPRESSION if is_outside else old)

    return sentence.with_words(map(written, sentence.words))


def _cell(token: Token, columns: Sequence[str], name: str) -> str:
    return dict(zip(columns, token.extra, strict=False)).get(name, BLANK)


def _with_cell(token: Token, columns: Sequence[str], name: str, value: str) -> Token:
    cells = (value if each == name else _cell(token, columns, each) for each in columns)
    return token._replace(extra=tuple(cells))
