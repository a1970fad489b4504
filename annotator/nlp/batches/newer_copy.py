"""Judges a sentence in a copy of a file against the history of the stored one."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from annotator.nlp.batches.cells import (
    COMMENTS,
    cells_of,
    edits,
    has_same_lines,
    name_cells,
    with_cells,
)
from annotator.nlp.batches.verdict import Kind, Verdict
from annotator.nlp.treebank.carrying import carry_extras
from annotator.nlp.treebank.tree import Tree

_PROPOSAL_NOTE = re.compile(r"# proposal = by Treemend\D*([0-9]{0,9})")


def judge_copy(copy: Tree, history: Sequence[Tree], by_model: Mapping[int, Tree]) -> Verdict | None:
    """`history` runs from the upload to the saved tree. None means that there is nothing new.

    A file does not say which version it was made from, so the most similar one is taken for it.
    `by_model` has the parser's proposals that are still stored, since an export can hold those.
    """
    current, proposals = history[-1], list(by_model.values())
    note = next(filter(None, map(_PROPOSAL_NOTE.match, copy.comments)), None)
    copy = _completed(copy, current)
    if copy == current or (copy in proposals and len(set(history)) == 1):
        return None
    if copy in history or copy in proposals:
        return Verdict(Kind.STALE, copy, "The file has a version that was since corrected here.")
    if note and int(note[1] or 0) not in by_model:
        reason = "The file has an earlier model's proposal. Take it if someone has corrected it."
        return Verdict(Kind.CONFLICT, copy, reason)
    if len(set(history)) == 1:
        return Verdict(Kind.CHANGED, copy)
    cells = set(cells_of(copy).items())
    base = min([*history[:-1], *proposals, current], key=lambda t: len(cells ^ cells_of(t).items()))
    if base == current:
        return _on_current(copy, history, proposals)
    return _on_older(copy, base, current)


def _completed(copy: Tree, current: Tree) -> Tree:
    """Many tools drop comments and extra columns, which is no decision to delete them."""
    comments = tuple(line for line in copy.comments if not _PROPOSAL_NOTE.match(line))
    copy = replace(copy, comments=comments or current.comments)
    return copy if any(token.extra for token in copy.tokens) else carry_extras(current, copy)


def _on_current(copy: Tree, history: Sequence[Tree], proposals: Sequence[Tree]) -> Verdict:
    current = history[-1]
    earlier = [cells_of(tree) for tree in (*history, *proposals) if has_same_lines(tree, copy)]
    undone = [
        place
        for place, value in edits(current, copy).items()
        if place != COMMENTS and any(old[place] == value for old in earlier)
    ]
    if earlier and not has_same_lines(copy, current):
        return Verdict(Kind.CONFLICT, copy, "The file would undo a change made here to its words.")
    if undone:
        reason = f"The file would undo a correction made here: {name_cells(copy, undone)}."
        return Verdict(Kind.CONFLICT, copy, reason)
    return Verdict(Kind.CHANGED, copy)


def _on_older(copy: Tree, base: Tree, current: Tree) -> Verdict:
    if not (has_same_lines(base, copy) and has_same_lines(base, current)):
        reason = "It was edited both here and in the file, and its words are no longer the same."
        return Verdict(Kind.CONFLICT, copy, reason)
    theirs, ours = edits(base, copy), edits(base, current)
    combined = with_cells(current, theirs)
    if clashes := [place for place, value in theirs.items() if ours.get(place, value) != value]:
        reason = f"Changed both here and in the file: {name_cells(copy, clashes)}."
        return Verdict(Kind.CONFLICT, combined, reason)
    if combined == current:
        return Verdict(Kind.STALE, copy, "All of the file's edits are here already, and more.")
    return Verdict(Kind.CHANGED, combined, "Combined with the newer edits made here, which stay.")
