"""Applies and reverts a rule's or a tool's changes in one sentence. Its status stays as it is.

A sentence can have three trees: the saved one, an approved one beneath it, and the parser's
proposal over it. A rule changes the tree that is shown. If that is a proposal, only the changed
cells are saved, and newer models go on filling the rest. A learned tool changes the saved tree,
and the parser then proposes again around it.
"""

from collections.abc import Sequence
from contextlib import suppress

from annotator.accounts.models import User
from annotator.batches.models import BatchChange, ChangeState
from annotator.corpora.actions.answers import amend_answers, restore_answers
from annotator.corpora.actions.history import claim_version, record
from annotator.corpora.models import (
    VOUCHING,
    CorpusState,
    Prediction,
    RevisionKind,
    Sentence,
    Status,
)
from annotator.corpora.queries.state import current_state
from annotator.corpora.state import Approval, State
from annotator.nlp.batches.imposing import imposed
from annotator.nlp.batches.merging import edited_places, merge, name_conflicts
from annotator.nlp.search.rewriting import new_flaw
from annotator.nlp.treebank.tree import Tree

CHANGED_SINCE = "The sentence has changed since the preview."
_NEEDS_REVIEWER = "Only a reviewer can change a reviewed tree in a batch."


class LeftAlone(Exception):
    """The sentence cannot be changed. The message says why."""


def apply_changes(
    sentence: Sentence, changes: Sequence[BatchChange], user: User, *, may_review: bool
) -> None:
    """Call it inside a transaction. It notes the outcome on `changes`, for the caller to save."""
    try:
        state = lock_sentence(sentence, may_review=may_review)
        if sentence.version != changes[0].version:
            raise LeftAlone(CHANGED_SINCE)
    except LeftAlone as reason:
        return mark(changes, ChangeState.SKIPPED, str(reason))
    changes_proposals = changes[0].batch.changes_proposals
    shown = start = sentence.shown_tree if changes_proposals else sentence.saved_tree
    changeable = [each for each in state.beneath if may_review or not state.needs_reviewer(each)]
    approved: dict[Approval, Tree] = {}
    made = []
    for change in changes:
        before, after = change.trees
        try:
            shown = _patched(sentence, shown, before, after)
        except LeftAlone as reason:
            mark([change], ChangeState.SKIPPED, str(reason))
            continue
        made.append(change)
        for approval in changeable:
            tree = approved.get(approval) or approval.revision.tree
            with suppress(LeftAlone):
                if (mended := _patched(sentence, tree, before, after)) != tree:
                    approved[approval], change.in_approved = mended, True
    if made:
        is_proposal = _shows_proposal(sentence) and changes_proposals
        saved = _pinned(sentence, start, shown) if is_proposal else shown
        note = f"Batch {changes[0].batch_id}"
        _store(sentence, saved, shown if is_proposal else None, approved, user, note)
        if changes_proposals:
            amend_answers(sentence, user, shown)
        mark(made, ChangeState.APPLIED)
    for change in made:
        change.revision = sentence.revision


def revert_changes(
    sentence: Sentence, changes: Sequence[BatchChange], user: User, *, may_review: bool
) -> None:
    try:
        take_back_cells(sentence, changes, user, may_review=may_review)
    except LeftAlone as reason:
        return mark(changes, ChangeState.KEPT, str(reason))
    mark(changes, ChangeState.REVERTED)


def take_back_cells(
    sentence: Sentence, changes: Sequence[BatchChange], user: User, *, may_review: bool
) -> None:
    """Puts back only the batch's own cells. Raises LeftAlone if someone has changed one since."""
    changes_proposals = changes[0].batch.changes_proposals
    state = lock_sentence(sentence, may_review=may_review)
    if not changes_proposals:
        _require_whole_cells(sentence.saved_tree, *changes[0].trees)
    saved = _saved_without(sentence, changes)
    approved = _approved_without(sentence, state, changes, may_review=may_review)
    shown = None
    if changes_proposals:
        with suppress(LeftAlone):  # a newer model has parsed around the change, and will again
            shown = _without(sentence, sentence.shown_tree, changes)
    _store(sentence, saved, shown, approved, user, f"Batch {changes[0].batch_id}, reverted")
    for change in reversed(changes):
        assert change.revision, "an applied change has a revision"
        restore_answers(sentence, user, *change.trees, change.revision.created)


def lock_sentence(sentence: Sentence, *, may_review: bool = True) -> State:
    """Locks and reloads the row. Raises LeftAlone if no batch may change the sentence now."""
    sentence.refresh_from_db(from_queryset=Sentence.objects.select_for_update(no_key=True))
    if sentence.merged_into_id or sentence.corpus.state != CorpusState.READY:
        raise LeftAlone("The sentence has been merged or removed.")
    if sentence.status == Status.EXCLUDED:
        raise LeftAlone("The sentence is excluded.")
    if sentence.is_double:
        raise LeftAlone("Several people are annotating the sentence apart.")
    state = current_state(sentence)
    if state.shown and state.needs_reviewer(state.shown) and not may_review:
        raise LeftAlone(_NEEDS_REVIEWER)
    return state


def _shows_proposal(sentence: Sentence) -> bool:
    return sentence.prediction_id is not None and not sentence.edited


def _patched(sentence: Sentence, tree: Tree, before: Tree, after: Tree) -> Tree:
    """`tree`, with the edit that turns `before` into `after`."""
    merged = merge(before, tree, after)
    if merged.conflicts:
        raise LeftAlone(f"It has been changed in another way: {name_conflicts(merged.conflicts)}.")
    if flaw := new_flaw(tree, merged.tree, several_roots=sentence.corpus.has_own_labels):
        raise LeftAlone(flaw)
    return merged.tree


def _pinned(sentence: Sentence, proposal: Tree, changed: Tree) -> Tree:
    """The saved tree, with the cells that were changed in the proposal.

    An uploaded tree that models may replace can be so unlike the proposal that these cells would
    break it. Then the whole changed proposal is saved.
    """
    saved = imposed(sentence.saved_tree, proposal, changed)
    breaks = new_flaw(sentence.saved_tree, saved, several_roots=sentence.corpus.has_own_labels)
    return changed if breaks else saved


def _require_whole_cells(tree: Tree, before: Tree, after: Tree) -> None:
    """A tool's cell is not reverted in part: what a person added to it may depend on the rest."""
    by_tool = edited_places(after, before)
    for place, name in edited_places(after, tree).items():
        if place in by_tool:
            raise LeftAlone(f"It has been changed in another way: {name}.")


def _without(sentence: Sentence, tree: Tree, changes: Sequence[BatchChange]) -> Tree:
    for change in reversed(changes):
        before, after = change.trees
        tree = _patched(sentence, tree, after, before)
    return tree


def _saved_without(sentence: Sentence, changes: Sequence[BatchChange]) -> Tree:
    revision = changes[0].revision
    assert revision, "an applied change has a revision"
    newer = sentence.revisions.filter(version__gt=revision.version, undone_by=None)
    if newer.filter(kind__in=VOUCHING).exists():
        raise LeftAlone("Someone has checked and approved the sentence since.")
    if newer.filter(kind__in=(RevisionKind.SPLIT, RevisionKind.MERGE)).exists():
        before, after = changes[0].trees
        if before.text != after.text:
            raise LeftAlone("The sentence has been split or merged since.")
    if sentence.edited or sentence.approved:
        return _without(sentence, sentence.saved_tree, changes)
    # The change was made to a proposal, so the saved tree had other values than `before`.
    earlier = sentence.revisions.filter(version__lt=revision.version).latest("version")
    merged = merge(revision.tree, sentence.saved_tree, earlier.tree)
    if merged.conflicts:
        raise LeftAlone("A later batch has changed the same cells. Revert that one first.")
    return merged.tree


def _approved_without(
    sentence: Sentence, state: State, changes: Sequence[BatchChange], *, may_review: bool
) -> dict[Approval, Tree]:
    """The approvals beneath the saved tree that this batch changed, each without its changes."""
    revision = changes[0].revision
    assert revision, "an applied change has a revision"
    versions = range(changes[0].version + 1, revision.version + 1)
    reverted = {}
    for approval in state.beneath:
        is_from_file = (
            revision.kind != RevisionKind.BATCH and approval.revision.version >= revision.version
        )
        if is_from_file or any(version in versions for version in approval.amendments):
            if state.needs_reviewer(approval) and not may_review:
                raise LeftAlone(_NEEDS_REVIEWER)
            has_all = is_from_file or revision.version in approval.amendments
            made = [each for each in changes if each.in_approved or has_all]
            reverted[approval] = _without(sentence, approval.revision.tree, made)
    return reverted


def _store(
    sentence: Sentence,
    saved: Tree,
    shown: Tree | None,
    approved: dict[Approval, Tree],
    user: User,
    note: str,
) -> None:
    proposal = sentence.prediction if _shows_proposal(sentence) else None
    amended = {each: tree for each, tree in approved.items() if tree != each.revision.tree}
    if amended or proposal or saved != sentence.saved_tree:
        claim_version(sentence, sentence.version)
        record(sentence, user, RevisionKind.BATCH, saved, amended=amended, note=note, in_bulk=True)
    if proposal:
        replace_proposal(sentence, proposal, shown)


def replace_proposal(sentence: Sentence, old: Prediction, tree: Tree | None) -> None:
    """Shows `tree` with the old proposal's doubts. Without one, the parser will propose again."""
    sentence.prediction = None
    if tree and tree.words_hash == old.tree.words_hash:
        sentence.prediction = sentence.predictions.create(
            model_id=old.model_id, packed_guesses=old.packed_guesses, **Prediction.fields_for(tree)
        )
    sentence.save(update_fields=["prediction"])


def mark(changes: Sequence[BatchChange], state: ChangeState, note: str = "") -> None:
    for change in changes:
        change.state, change.note = state, note
