"""A sentence as a set of cells, so that two versions can be compared and their edits combined."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from annotator.nlp.treebank.carrying import counterparts
from annotator.nlp.treebank.layout import CONLLU_COLUMNS
from annotator.nlp.treebank.sentence import Sentence, Token

Address = tuple[str, str]  # a token's ID and one of its fields
COMMENTS: Address = ("", "comments")
_NAMES = dict(zip(Token._fields, [*CONLLU_COLUMNS, "Other columns"], strict=True))


class Difference(NamedTuple):
    word: str  # the ID; empty for a comment
    form: str
    column: str
    before: str
    after: str


def cells_of(tree: Sentence) -> dict[Address, Any]:
    cells: dict[Address, Any] = {COMMENTS: tree.comments}
    for token in tree.tokens:
        cells |= {(token.id, field): getattr(token, field) for field in Token._fields[1:]}
    return cells


def with_cells(tree: Sentence, cells: dict[Address, Any]) -> Sentence:
    tokens = {token.id: token for token in tree.tokens}
    for (token_id, field), value in cells.items():
        if token_id:
            tokens[token_id] = tokens[token_id]._replace(**{field: value})
    return replace(tree, tokens=tuple(tokens.values()), comments=cells.get(COMMENTS, tree.comments))


def edits(before: Sentence, after: Sentence) -> dict[Address, Any]:
    """The cells of `after` that are new or different."""
    old = cells_of(before)
    return {place: value for place, value in cells_of(after).items() if old.get(place) != value}


def has_same_lines(first: Sentence, second: Sentence) -> bool:
    return [token.id for token in first.tokens] == [token.id for token in second.tokens]


def name_cells(tree: Sentence, places: list[Address]) -> str:
    """For a message, such as `HEAD of 3 “legge”, and 2 more`."""
    token_id, field = places[0]
    forms = {token.id: token.form for token in tree.tokens}
    first = f"{_NAMES[field]} of {token_id} “{forms.get(token_id)}”" if token_id else "the comments"
    return first + (f", and {len(places) - 1} more" if len(places) > 1 else "")


def differences(before: Sentence, after: Sentence) -> Iterator[Difference]:
    """For people to read. A word that only got a new number has not changed."""
    for line in before.comments:
        if line not in after.comments:
            yield Difference("", "", "Comment", line, "")
    for line in after.comments:
        if line not in before.comments:
            yield Difference("", "", "Comment", "", line)
    sources = counterparts(before, after)
    new_ids = {source.id: new_id for new_id, source in sources.items()}
    for token in before.tokens:
        if token.id not in new_ids:
            yield Difference(token.id, token.form, "FORM", token.form, "")
    for token in after.tokens:
        if (source := sources.get(token.id)) is None:
            yield Difference(token.id, token.form, "FORM", "", token.form)
            continue
        renumbered = source._replace(id=token.id, head=new_ids.get(source.head, source.head))
        for field, old, new in zip(Token._fields, renumbered, token, strict=True):
            if old != new:
                shown = _shown(before, source, field), _shown(after, token, field)
                yield Difference(token.id, token.form, _NAMES[field], *shown)


def _shown(tree: Sentence, token: Token, field: str) -> str:
    if field == "head" and token.head_id and token.head_id <= len(tree.words):
        return f"{token.head} {tree.words[token.head_id - 1].form}"
    return " ".join(token.extra) if field == "extra" else getattr(token, field)
