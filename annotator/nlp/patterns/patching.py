"""Makes the difference between two trees in a third, unless that has changed in the same places."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from annotator.nlp.treebank.carrying import deps_order
from annotator.nlp.treebank.sentence import BLANK, Sentence, Token, join_items, split_items

# Cells that change together.
_UNITS = (("form",), ("lemma",), ("upos",), ("xpos",), ("head", "deprel"), ("extra",))
_LISTS: dict[str, Any] = {"feats": str.lower, "deps": deps_order, "misc": None}  # with their order


class Difference(NamedTuple):
    id: str
    form: str
    column: str
    before: str
    after: str


class _Clash(Exception):
    pass


def patched(tree: Sentence, before: Sentence, after: Sentence) -> Sentence | None:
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


def imposed(tree: Sentence, before: Sentence, after: Sentence) -> Sentence:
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


def differences(before: Sentence, after: Sentence) -> Iterator[Difference]:
    """For people to read: heads by their forms, and of lists only the entries that differ."""
    if [word.id for word in before.words] != [word.id for word in after.words]:
        spelled = (" ".join(word.form for word in tree.words) for tree in (before, after))
        yield Difference("", "", "words", *spelled)
        return
    heads = {"0": "root", BLANK: BLANK} | {word.id: word.form for word in after.words}
    old_lines, new_lines = ({token.id: token for token in tree.tokens} for tree in (before, after))
    for id, token in (new_lines | old_lines).items():
        old, new = old_lines.get(id), new_lines.get(id)
        if old is None or new is None:
            kind = "empty node" if token.is_empty_node else "multiword token"
            yield Difference(id, token.form, kind, _summary(old), _summary(new))
            continue
        for name, was, now in zip(Token._fields, old, new, strict=True):
            if was == now:
                continue
            if name == "head":
                was, now = (f"{heads.get(str(id), '')} ({id})" for id in (was, now))
            elif name == "extra":
                was, now = " ".join(was), " ".join(now)
            elif name in _LISTS:
                ours, theirs = split_items(str(was)), split_items(str(now))
                was = join_items(item for item in ours if item not in theirs)
                now = join_items(item for item in theirs if item not in ours)
            yield Difference(old.id, old.form, name, str(was), str(now))


def _summary(token: Token | None) -> str:
    cells = (token.id, token.upos, token.feats, token.deps) if token else ()
    return " ".join(cell for cell in cells if cell != BLANK) or BLANK


def _ids(tree: Sentence) -> list[str]:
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
