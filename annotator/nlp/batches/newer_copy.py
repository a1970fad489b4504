"""Judges one sentence of an edited file against the history of the stored sentence.

The file's edits are merged from every version that it can have been made from. If these merges
disagree, the base is in doubt, and the result is a conflict.
"""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple

from annotator.nlp.batches.matching import letters_of
from annotator.nlp.batches.merging import Merged, edited_places, merge, name_conflicts
from annotator.nlp.batches.origins import annotation_digest
from annotator.nlp.batches.verdict import Kind, Verdict
from annotator.nlp.batches.versions import OURS, THEIRS, Side
from annotator.nlp.treebank.carrying import carry_extras
from annotator.nlp.treebank.tree import Tree
from annotator.nlp.treebank.writing import write_sentence

_PROPOSAL_NOTE = re.compile(r"# proposal = by Treemend\D*([0-9]{0,9})")
_RESHAPED = (
    "It was split or merged here after the file was made. Taking it brings in the file's edits "
    "to these words, and keeps the sentence boundaries that are here."
)


class Base(NamedTuple):
    """A version of the sentence that the file may have started from."""

    step: int  # the index of the tree that was saved at the time
    proposal: str = ""  # the digest of the parser's tree, if a download had that in its place


@dataclass(frozen=True)
class History:
    trees: Sequence[Tree]  # from the upload to the saved tree
    bases: Sequence[Base] = (Base(0),)
    boundaries: Sequence[int] = ()  # the indices of the trees that a split or a merge made
    proposals: Mapping[int, Tree] = field(default_factory=dict)  # those still stored, by model
    downloaded_proposals: Collection[str] = ()  # digests
    edited: bool = True  # a person has saved a tree


def judge_copy(copy: Tree, history: History) -> Verdict | None:
    """None means that the file has nothing new for this sentence."""
    trees, current = history.trees, history.trees[-1]
    note = next(filter(None, map(_PROPOSAL_NOTE.match, copy.comments)), None)
    may_be_proposal = note or not copy.comments
    copy = _completed(copy, current)
    bases = [Base(base.step) for base in history.bases]
    if copy.tokens != current.tokens and may_be_proposal:
        known = {*history.downloaded_proposals, *map(_digest, history.proposals.values())}
        if _digest(copy) in known:  # nobody touched the parser's tree; the comments may be new
            copy = replace(copy, tokens=trees[max(bases).step].tokens)
        elif note:
            bases = _proposal_bases(history, int(note[1] or 0))
    if copy == current:
        return None
    steps = _steps_with_text_of(copy, history)
    is_reshaped = steps.stop < len(trees)
    if copy in trees:
        offered = None if is_reshaped else copy
        return Verdict(Kind.STALE, offered, "The file has a version that was since corrected here.")
    if is_reshaped:
        base = max((each.step for each in bases if each.step in steps), default=steps.start)
        tree = merge_within_words(trees[base], current, copy).tree
        return Verdict(Kind.CONFLICT, None if tree == current else tree, _RESHAPED)
    is_unknown = not bases
    bases = sorted({each for each in bases if each.step in steps} or {Base(steps.start)})
    starts = [_tree_of(base, history) for base in bases]
    if is_unknown or None in starts:
        reason = "The file has a proposal that is no longer stored. Take it if it was corrected."
        return Verdict(Kind.CONFLICT, copy, reason)
    return judge_edit(copy, list(filter(None, starts)), trees[bases[0].step + 1 : -1], current)


def judge_edit(
    theirs: Tree, bases: Sequence[Tree], since: Sequence[Tree], current: Tree
) -> Verdict:
    """`theirs` was made from one of the `bases`, and `since` were saved here after the first."""
    merges = [merge(base, current, theirs, prefer=THEIRS) for base in bases]
    tree = merges[-1].tree
    if conflicts := next((each.conflicts for each in reversed(merges) if each.conflicts), None):
        reason = f"It was changed here too, differently: {name_conflicts(conflicts)}."
        return Verdict(Kind.CONFLICT, tree, reason)
    if any(each.tree == current for each in merges):
        offered = theirs if tree == current else tree
        return Verdict(Kind.STALE, offered, "All of the file's edits are here already, and more.")
    if any(each.tree != tree for each in merges):
        reason = "The file may be older than an edit made here, which it would undo."
        return Verdict(Kind.CONFLICT, tree, reason)
    # A cell that was changed here and changed back looks untouched to a merge.
    changed_back = {place for each in since for place in edited_places(current, each)}
    if changed_back:
        changed_back -= edited_places(current, bases[0]).keys()
        for place, name in edited_places(current, tree).items():
            if place in changed_back:
                return Verdict(Kind.CONFLICT, tree, f"It would undo a correction here: {name}.")
    kept = "Combined with the newer edits made here, which stay."
    return Verdict(Kind.CHANGED, tree, "" if tree == theirs else kept)


def merge_within_words(base: Tree, ours: Tree, theirs: Tree, prefer: Side = THEIRS) -> Merged:
    """For a sentence that was split or merged here: no text is repeated or dropped."""
    conflicts = merge(base, ours, theirs).conflicts
    kept = ["sentence", "comments", *(each.key for each in conflicts if each.is_about_words)]
    return merge(base, ours, theirs, dict.fromkeys(kept, OURS), prefer=prefer)


def is_from_before_reshaping(copy: Tree, history: History) -> bool:
    return _steps_with_text_of(copy, history).stop < len(history.trees)


def _completed(copy: Tree, current: Tree) -> Tree:
    """Many tools drop comments and extra columns. That is no decision to delete them."""
    comments = tuple(line for line in copy.comments if not _PROPOSAL_NOTE.match(line))
    copy = replace(copy, comments=comments or current.comments)
    return copy if any(token.extra for token in copy.tokens) else carry_extras(current, copy)


def _digest(tree: Tree) -> str:
    return annotation_digest(write_sentence(tree))


def _proposal_bases(history: History, model: int) -> list[Base]:
    """For a sentence that the file marks as this model's proposal. Empty if that is not known."""
    if recorded := [base for base in history.bases if base.proposal]:
        return recorded
    stored = history.proposals.get(model)
    return [Base(0, _digest(stored))] if stored else []


def _tree_of(base: Base, history: History) -> Tree | None:
    if not base.proposal:
        return history.trees[base.step]
    if not history.edited:  # then nothing is lost by taking the file's tree whole
        return history.trees[-1] if history.trees[base.step] == history.trees[-1] else None
    return next((t for t in history.proposals.values() if _digest(t) == base.proposal), None)


def _steps_with_text_of(copy: Tree, history: History) -> range:
    """Splits and merges divide a history into periods. This is the one with the file's text."""
    starts = sorted({0, *history.boundaries})
    periods = [range(start, end) for start, end in pairwise([*starts, len(history.trees)])]
    if len(periods) == 1:
        return periods[0]
    length = len(letters_of(copy.text))

    def distance(period: range) -> int:
        return min(abs(len(letters_of(history.trees[step].text)) - length) for step in period)

    return min(reversed(periods), key=distance)
