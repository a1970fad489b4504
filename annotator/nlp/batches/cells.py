"""A sentence as a set of cells, so that two versions can be compared and their edits combined."""

from dataclasses import replace
from typing import Any

from annotator.nlp.treebank.layout import CONLLU_COLUMNS
from annotator.nlp.treebank.tree import Token, Tree

Address = tuple[str, str]  # a token's ID and one of its fields
COMMENTS: Address = ("", "comments")
COLUMN_NAMES = dict(zip(Token._fields, [*CONLLU_COLUMNS, "Other columns"], strict=True))


def cells_of(tree: Tree) -> dict[Address, Any]:
    cells: dict[Address, Any] = {COMMENTS: tree.comments}
    for token in tree.tokens:
        cells |= {(token.id, field): getattr(token, field) for field in Token._fields[1:]}
    return cells


def with_cells(tree: Tree, cells: dict[Address, Any]) -> Tree:
    tokens = {token.id: token for token in tree.tokens}
    for (token_id, field), value in cells.items():
        if token_id:
            tokens[token_id] = tokens[token_id]._replace(**{field: value})
    return replace(tree, tokens=tuple(tokens.values()), comments=cells.get(COMMENTS, tree.comments))


def edits(before: Tree, after: Tree) -> dict[Address, Any]:
    """The cells of `after` that are new or different."""
    old = cells_of(before)
    return {place: value for place, value in cells_of(after).items() if old.get(place) != value}


def has_same_lines(first: Tree, second: Tree) -> bool:
    return [token.id for token in first.tokens] == [token.id for token in second.tokens]


def name_cells(tree: Tree, places: list[Address]) -> str:
    """For a message, such as `HEAD of 3 “legge”, and 2 more`."""
    token_id, field = places[0]
    forms = {token.id: token.form for token in tree.tokens}
    first = (
        f"{COLUMN_NAMES[field]} of {token_id} “{forms.get(token_id)}”"
        if token_id
        else "the comments"
    )
    return first + (f", and {len(places) - 1} more" if len(places) > 1 else "")
