"""What an edited sentence takes over from the one it replaces."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher

from annotator.nlp.treebank.extra_columns import (
    expressions_of,
    with_expressions,
    with_projective_head,
)
from annotator.nlp.treebank.graph import deps_order
from annotator.nlp.treebank.structure import Problem, Severity
from annotator.nlp.treebank.tree import Token, Tree, join_items, split_items

_Block = tuple[Sequence[Token], Sequence[Token]]


def counterparts(before: Tree, after: Tree) -> dict[str, Token]:
    """For each ID in `after`, the line it continues: same kind, and same form or same place."""
    paired: dict[str, Token] = {}
    for kind in ("is_word", "is_multiword", "is_empty_node"):
        old, new = ([t for t in each.tokens if getattr(t, kind)] for each in (before, after))
        for sources, tokens in _blocks(old, new):
            paired |= {token.id: source for token, source in zip(tokens, sources, strict=False)}
    return paired


def _blocks(old: Sequence[Token], new: Sequence[Token]) -> Iterator[_Block]:
    """Both lists, cut into stretches that are equal in form or that replace each other."""
    old_forms, new_forms = [t.form for t in old], [t.form for t in new]
    if old_forms == new_forms:
        yield old, new
        return
    matcher = SequenceMatcher(None, old_forms, new_forms, autojunk=False)
    for _, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        yield old[old_start:old_end], new[new_start:new_end]


def _successors(before: Tree, after: Tree) -> dict[str, list[str]]:
    """For each word of `before`, the words that it became. A split word has several."""
    found: dict[str, list[str]] = {word.id: [] for word in before.words}
    for old, new in _blocks(before.words, after.words):
        old_letters, new_letters = (
            [(letter, word.id) for word in words for letter in word.form if letter != " "]
            for words in (old, new)
        )
        if [letter for letter, _ in old_letters] == [letter for letter, _ in new_letters]:
            pairs = [(a, b) for (_, a), (_, b) in zip(old_letters, new_letters, strict=True)]
        else:
            pairs = [(a.id, b.id) for a, b in zip(old, new, strict=False)]
        for source, word in dict.fromkeys(pairs):
            found[source].append(word)
    return found


def carry_extras(before: Tree, after: Tree, columns: Sequence[str] = ()) -> Tree:
    """Give lines that were edited as plain CoNLL-U their cells in the file's other `columns`."""
    if not any(token.extra for token in before.tokens):
        return after
    sources = counterparts(before, after)
    tokens = (
        token._replace(extra=sources[token.id].extra) if token.id in sources else token
        for token in after.tokens
    )
    carried = replace(after, tokens=tuple(tokens))
    successors = _successors(before, after)
    if all(new == [old] for old, new in successors.items()) and len(after.words) == len(successors):
        return carried

    def rename(word: str) -> str | None:
        return next(iter(successors.get(word, [word])), None)

    expressions = [each.moved(successors.__getitem__) for each in expressions_of(before, columns)]
    carried = with_expressions(carried, columns, expressions)
    return carried.with_words(with_projective_head(word, columns, rename) for word in carried.words)


def changed_arcs(before: Tree, after: Tree) -> list[Token]:
    """The words of `after` that are new, or have another head or relation."""
    sources = counterparts(before, after)

    def is_unchanged(word: Token) -> bool:
        source = sources.get(word.id)
        old_head = sources[word.head].id if word.head in sources else word.head
        return source is not None and (source.head, source.deprel) == (old_head, word.deprel)

    return [word for word in after.words if not is_unchanged(word)]


def move_mirrored_deps(before: Tree, after: Tree) -> tuple[Tree, list[Problem]]:
    """Where an arc changed but DEPS did not, move the entry that mirrored it; flag the others."""
    if [token.id for token in before.tokens] != [token.id for token in after.tokens]:
        return after, []
    moved, problems = [], []
    for old, new in zip(before.words, after.words, strict=True):
        same_arc = (old.head, old.deprel) == (new.head, new.deprel)
        if same_arc or old.deps != new.deps or "_" in (new.head, new.deprel, new.deps):
            continue
        arcs = split_items(old.deps)
        others = [arc for arc in arcs if not _mirrors(arc, old)]
        if len(others) < len(arcs):
            mirrors = (_moved(arc, old, new) for arc in arcs if _mirrors(arc, old))
            moved.append(new._replace(deps=join_items(sorted({*others, *mirrors}, key=deps_order))))
        if others:
            message = f"Word {new.id} changed its arc; check its enhanced arcs {'|'.join(others)}."
            problems.append(Problem(Severity.WARNING, message, new.id))
    return after.with_words(moved), problems


def _mirrors(arc: str, word: Token) -> bool:
    """The enhanced relation may add a case marker, as `obl:in` does to `obl`."""
    return f"{arc}:".startswith(f"{word.head}:{word.deprel}:")


def _moved(arc: str, old: Token, new: Token) -> str:
    relation = arc.partition(":")[2] if old.deprel == new.deprel else new.deprel
    return f"{new.head}:{relation}"
