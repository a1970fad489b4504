"""What a batch does to one sentence. Its status stays, so nothing is approved or unapproved.

A sentence can have three trees: the saved one, an approved one under it, and the parser's proposal
over it. Of a proposal only the changed cells are saved, and newer models go on filling the rest.
A learned tool changes the saved tree itself, and the parser then proposes anew around that.
"""

from collections.abc import Sequence
from contextlib import suppress

from annotator.accounts.models import User
from annotator.batches.models import BatchChange, ChangeState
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
from annotator.nlp.search.patching import imposed, patched
from annotator.nlp.search.rewriting import new_flaw
from annotator.nlp.treebank.tree import Tree

_CHANGED_SINCE = "The sentence has changed since the preview."
_CHANGED_OTHERWISE = "The same cells have been changed in another way."
_NEEDS_REVIEWER = "Only a reviewer can change a reviewed tree in a batch."


class _LeftAlone(Exception):
    """The message says why."""


def apply_changes(
    sentence: Sentence, changes: Sequence[BatchChange], user: User, *, may_review: bool
) -> None:
    """Call it inside a transaction. It notes the outcome on `changes`, for the caller to save."""
    try:
        state = _lock(sentence, may_review=may_review)
        if sentence.version != changes[0].version:
            raise _LeftAlone(_CHANGED_SINCE)
    except _LeftAlone as reason:
        return _mark(changes, ChangeState.SKIPPED, str(reason))
    changes_proposals = changes[0].batch.changes_proposals
    shown = start = sentence.shown_tree if changes_proposals else sentence.saved_tree
    changeable = [each for each in state.beneath if may_review or not state.needs_reviewer(each)]
    approved: dict[Approval, Tree] = {}
    made = []
    for change in changes:
        try:
            shown = _patched(sentence, shown, *change.trees)
        except _LeftAlone as reason:
            _mark([change], ChangeState.SKIPPED, str(reason))
            continue
        made.append(change)
        for approval in changeable:
            tree = approved.get(approval) or approval.revision.tree
            if mended := _patched_if_it_fits(sentence, tree, *change.trees):
                approved[approval], change.in_approved = mended, True
    if made:
        is_proposal = _shows_proposal(sentence) and changes_proposals
        saved = _pinned(sentence, start, shown) if is_proposal else shown
        note = f"Batch {changes[0].batch_id}"
        _store(sentence, saved, shown if is_proposal else None, approved, user, note)
        _mark(made, ChangeState.APPLIED)
    for change in made:
        change.revision = sentence.revision


def revert_changes(
    sentence: Sentence, changes: Sequence[BatchChange], user: User, *, may_review: bool
) -> None:
    """Puts back only the batch's own cells, and none if someone has changed one of them since."""
    changes_proposals = changes[0].batch.changes_proposals
    try:
        state = _lock(sentence, may_review=may_review)
        if not changes_proposals:
            _require_whole_cells(sentence.saved_tree, *changes[0].trees)
        saved = _saved_without(sentence, changes)
        approved = _approved_without(sentence, state, changes, may_review=may_review)
    except _LeftAlone as reason:
        return _mark(changes, ChangeState.KEPT, str(reason))
    shown = None
    if changes_proposals:
        with suppress(_LeftAlone):  # a newer model has parsed around the change, and will again
            shown = _without(sentence, sentence.shown_tree, changes)
    _store(sentence, saved, shown, approved, user, f"Batch {changes[0].batch_id}, reverted")
    _mark(changes, ChangeState.REVERTED)


def _lock(sentence: Sentence, *, may_review: bool) -> State:
    sentence.refresh_from_db(from_queryset=Sentence.objects.select_for_update(no_key=True))
    if sentence.merged_into_id or sentence.corpus.state != CorpusState.READY:
        raise _LeftAlone("The sentence has been merged or removed.")
    if sentence.status == Status.EXCLUDED:
        raise _LeftAlone("The sentence is excluded.")
    if sentence.is_double:
        raise _LeftAlone("Several people are annotating the sentence apart.")
    state = current_state(sentence)
    if state.shown and state.needs_reviewer(state.shown) and not may_review:
        raise _LeftAlone(_NEEDS_REVIEWER)
    return state


def _shows_proposal(sentence: Sentence) -> bool:
    return sentence.prediction_id is not None and not sentence.edited


def _patched(sentence: Sentence, tree: Tree, before: Tree, after: Tree) -> Tree:
    result = patched(tree, before, after)
    if result is None:
        raise _LeftAlone(_CHANGED_OTHERWISE)
    if flaw := new_flaw(tree, result, several_roots=sentence.corpus.has_own_labels):
        raise _LeftAlone(flaw)
    return result


def _patched_if_it_fits(sentence: Sentence, tree: Tree, before: Tree, after: Tree) -> Tree | None:
    try:
        return _patched(sentence, tree, before, after)
    except _LeftAlone:
        return None


def _pinned(sentence: Sentence, proposal: Tree, changed: Tree) -> Tree:
    """An uploaded tree that models may replace can differ so much that the change breaks it."""
    saved = imposed(sentence.saved_tree, proposal, changed)
    breaks = new_flaw(sentence.saved_tree, saved, several_roots=sentence.corpus.has_own_labels)
    return changed if breaks else saved


def _require_whole_cells(tree: Tree, before: Tree, after: Tree) -> None:
    """What a person has added to a tool's cell, such as an overruling, rests on the whole cell."""
    if len(tree.words) != len(after.words) or imposed(tree, before, after).words != tree.words:
        raise _LeftAlone(_CHANGED_OTHERWISE)


def _without(sentence: Sentence, tree: Tree, changes: Sequence[BatchChange]) -> Tree:
    for change in reversed(changes):
        before, after = change.trees
        tree = _patched(sentence, tree, after, before)
    return tree


def _saved_without(sentence: Sentence, changes: Sequence[BatchChange]) -> Tree:
    revision = changes[0].revision
    assert revision, "an applied change has a revision"
    newer = sentence.revisions.filter(pk__gt=revision.pk)
    if newer.filter(kind__in=VOUCHING).exists():
        raise _LeftAlone("Someone has checked and approved the sentence since.")
    if sentence.edited or sentence.approved:
        return _without(sentence, sentence.saved_tree, changes)
    earlier = sentence.revisions.filter(version__lt=revision.version).latest("version")
    if saved := patched(sentence.saved_tree, revision.tree, earlier.tree):
        return saved
    raise _LeftAlone("A later batch has changed the same cells. Revert that one first.")


def _approved_without(
    sentence: Sentence, state: State, changes: Sequence[BatchChange], *, may_review: bool
) -> dict[Approval, Tree]:
    """The approvals beneath the saved tree that this batch changed, each without its changes."""
    assert changes[0].revision, "an applied change has a revision"
    last = changes[0].revision.version
    versions = range(changes[0].version + 1, last + 1)
    reverted = {}
    for approval in state.beneath:
        if any(version in versions for version in approval.amendments):
            if state.needs_reviewer(approval) and not may_review:
                raise _LeftAlone(_NEEDS_REVIEWER)
            made = [each for each in changes if each.in_approved or last in approval.amendments]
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
        _replace_proposal(sentence, proposal, shown)


def _replace_proposal(sentence: Sentence, old: Prediction, tree: Tree | None) -> None:
    sentence.prediction = None
    if tree and tree.words_hash == old.tree.words_hash:
        sentence.prediction = sentence.predictions.create(
            model_id=old.model_id, packed_guesses=old.packed_guesses, **Prediction.fields_for(tree)
        )
    sentence.save(update_fields=["prediction"])


def _mark(changes: Sequence[BatchChange], state: ChangeState, note: str = "") -> None:
    for change in changes:
        change.state, change.note = state, note
