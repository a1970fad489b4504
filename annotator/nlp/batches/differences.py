"""What differs between two versions of a sentence, for people to read."""

from collections.abc import Iterator
from typing import NamedTuple

from annotator.nlp.treebank.carrying import counterparts
from annotator.nlp.treebank.layout import CONLLU_COLUMNS
from annotator.nlp.treebank.tree import BLANK, Token, Tree, join_items, split_items

COLUMN_NAMES = dict(zip(Token._fields, [*CONLLU_COLUMNS, "Other columns"], strict=True))
_LISTS = ("feats", "deps", "misc")


class Difference(NamedTuple):
    word: str  # the ID; empty for a comment
    form: str
    column: str
    before: str
    after: str


def differences(before: Tree, after: Tree) -> Iterator[Difference]:
    """A word that only got a new number has not changed."""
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
            yield Difference(token.id, token.form, _kind(token), _summary(token), "")
    for token in after.tokens:
        if (source := sources.get(token.id)) is None:
            yield Difference(token.id, token.form, _kind(token), "", _summary(token))
            continue
        renumbered = source._replace(id=token.id, head=new_ids.get(source.head, source.head))
        for field, old, new in zip(Token._fields, renumbered, token, strict=True):
            if old != new:
                was, now = _shown(before, source, field), _shown(after, token, field)
                shown = _differing_entries(was, now) if field in _LISTS else (was, now)
                yield Difference(token.id, token.form, COLUMN_NAMES[field], *shown)


def _kind(token: Token) -> str:
    return "FORM" if token.is_word else "empty node" if token.is_empty_node else "multiword token"


def _summary(token: Token) -> str:
    """An empty node often has no form to tell it by."""
    if not token.is_empty_node:
        return token.form
    cells = (token.id, token.upos, token.feats, token.deps)
    return " ".join(cell for cell in cells if cell != BLANK)


def _shown(tree: Tree, token: Token, field: str) -> str:
    if field == "head" and token.head_id and token.head_id <= len(tree.words):
        return f"{token.head} {tree.words[token.head_id - 1].form}"
    return " ".join(token.extra) if field == "extra" else getattr(token, field)


def _differing_entries(before: str, after: str) -> tuple[str, str]:
    """The whole cells, where only their order differs."""
    old, new = split_items(before), split_items(after)
    if set(old) == set(new):
        return before, after
    return join_items(e for e in old if e not in new), join_items(e for e in new if e not in old)
