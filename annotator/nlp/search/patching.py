"""Makes the difference between two trees in a third, unless that has changed in the same places."""

from dataclasses import replace
from typing import Any

from annotator.nlp.treebank.graph import deps_order
from annotator.nlp.treebank.tree import Token, Tree, join_items, split_items

# Cells that change together.
_UNITS = (("form",), ("lemma",), ("upos",), ("xpos",), ("head", "deprel"), ("extra",))
_LISTS: dict[str, Any] = {"feats": str.lower, "deps": deps_order, "misc": None}  # with their order


class _Clash(Exception):
    pass


def patched(tree: Tree, before: Tree, after: Tree) -> Tree | None:
    """None if `tree` has another value than `before` anywhere that `after` changes it."""
    if tree == before:
        return after
    if not _ids(tree) == _ids(before) == _ids(after):
        return None
    lines = list(zip(tree.tokens, before.tokens, after.tokens, strict=True))
    try:
        if any(line.form not in (old.form, new.form) for line, old, new in lines):
            raise _Clash  # the IDs may no longer mean the same words
        comments = _merged(tree.comments, before.comments, after.comments)
        return replace(tree, tokens=tuple(_line(*each) for each in lines), comments=comments)
    except _Clash:
        return None


def imposed(tree: Tree, before: Tree, after: Tree) -> Tree:
    """`tree` with every whole cell that `after` changes, whatever it held."""
    if [word.id for word in before.words] != [word.id for word in after.words]:
        return after
    words = []
    for word, old, new in zip(tree.words, before.words, after.words, strict=True):
        units = (*_UNITS, *((name,) for name in _LISTS))
        changed = [
            name for unit in units if _cells(old, unit) != _cells(new, unit) for name in unit
        ]
        words.append(word._replace(**{name: getattr(new, name) for name in changed}))
    comments = tree.comments if before.comments == after.comments else after.comments
    return replace(tree.with_words(words), comments=comments)


def _ids(tree: Tree) -> list[str]:
    return [token.id for token in tree.tokens]


def _cells(token: Token, names: tuple[str, ...]) -> tuple[Any, ...]:
    return tuple(getattr(token, name) for name in names)


def _merged(value: Any, before: Any, after: Any) -> Any:
    if before == after:
        return value
    if value != before:
        raise _Clash
    return after


def _line(token: Token, before: Token, after: Token) -> Token:
    if before == after:
        return token
    cells: dict[str, Any] = {}
    for unit in _UNITS:
        merged = _merged(*(_cells(each, unit) for each in (token, before, after)))
        cells.update(zip(unit, merged, strict=True))
    for name in _LISTS:
        cells[name] = _list(name, *(getattr(each, name) for each in (token, before, after)))
    return token._replace(**cells)


def _list(column: str, cell: str, before: str, after: str) -> str:
    if cell == before or before == after:
        return _merged(cell, before, after)
    current, old, new = (
        {item.partition("=")[0]: item for item in split_items(each)}
        for each in (cell, before, after)
    )
    merged = (_merged(current.get(key), old.get(key), new.get(key)) for key in current | old | new)
    items = [item for item in merged if item]
    return join_items(sorted(items, key=_LISTS[column]) if _LISTS[column] else items)
