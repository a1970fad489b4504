"""Applies and reverts the changes that came from a file, a workbook or git.

Unlike a rule, these can add, remove and move sentences, and approve them. A removed sentence is
excluded, so that its history stays.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from django.db import transaction

from annotator.accounts.models import User
from annotator.batches.actions.batch_trees import (
    CHANGED_SINCE,
    LeftAlone,
    lock_sentence,
    mark,
    replace_proposal,
    take_back_cells,
)
from annotator.batches.actions.placing import insert_sentence, move_sentence
from annotator.batches.models import Batch, BatchChange, ChangeState
from annotator.batches.queries.batches import Place
from annotator.corpora.actions.history import NeedsReviewer, claim_version, record
from annotator.corpora.models import CorpusRole, Origin, Revision, RevisionKind, Sentence, Status
from annotator.corpora.state import Approval
from annotator.nlp.batches.merging import merge
from annotator.nlp.batches.verdict import Kind
from annotator.nlp.treebank.structure import is_whole_tree
from annotator.nlp.treebank.tree import Tree

_APPROVED = (Status.APPROVED, Status.REVIEWED)
_WORKED_ON = "Someone has worked on the sentence since."


def apply_outside(
    changes: Sequence[BatchChange],
    user: User,
    amended: Mapping[int, Mapping[Approval, Tree]] | None = None,
) -> None:
    """Makes all of the changes or none, and notes the outcome on them for the caller to save.

    `amended` has new trees for the approvals beneath a draft, by the id of their sentence.
    """
    sentences = [change.sentence for change in changes]
    try:
        with transaction.atomic():
            for change in changes:
                _apply(change, changes, user, (amended or {}).get(change.sentence_id or 0))
    except (LeftAlone, NeedsReviewer) as reason:
        for change, sentence in zip(changes, sentences, strict=True):
            change.sentence, change.revision = sentence, None
        return mark(changes, ChangeState.SKIPPED, str(reason))
    mark(changes, ChangeState.APPLIED)


def revert_outside(changes: Sequence[BatchChange], user: User, *, may_review: bool) -> None:
    try:
        with transaction.atomic():
            for change in reversed(changes):
                _revert(change, user, is_alone=len(changes) == 1, may_review=may_review)
    except (LeftAlone, NeedsReviewer) as reason:
        return mark(changes, ChangeState.KEPT, str(reason))
    mark(changes, ChangeState.REVERTED)


def _apply(
    change: BatchChange,
    together: Sequence[BatchChange],
    user: User,
    amended: Mapping[Approval, Tree] | None,
) -> None:
    batch, sentence = change.batch, change.sentence
    details: dict[str, Any] = {"origin": batch.origin, "note": _note(batch), "in_bulk": True}
    # Text that moves between sentences keeps its split, so that held-out text never trains.
    sources = [each.sentence for each in together if each.sentence] if len(together) > 1 else []
    if sentence is None:
        tree = change.trees[1]
        change.sentence = sentence = insert_sentence(_place_of(change, together), tree)
        change.revision = record(
            sentence, user, RevisionKind.UPLOAD, tree, made_from=sources, **details
        )
        return
    if change.kind == Kind.MOVED:
        sentence.refresh_from_db(from_queryset=Sentence.objects.select_for_update(no_key=True))
        change.place = move_sentence(sentence, _stored_place(change))
        return
    state = lock_sentence(sentence)
    if sentence.version != change.version:
        raise LeftAlone(CHANGED_SINCE)
    if change.kind == Kind.REMOVED:
        change.revision = _set_status(sentence, user, Status.EXCLUDED, _note(batch))
        return
    before, tree = change.trees
    kind = _revision_kind(batch, sentence, tree)
    if amended is None and kind == RevisionKind.BATCH:
        amended = {each: merge(before, each.revision.tree, tree).tree for each in state.beneath}
    proposal = None if sentence.edited else sentence.prediction
    claim_version(sentence, change.version)
    change.revision = record(
        sentence, user, kind, tree, made_from=sources, amended=amended, **details
    )
    change.in_approved = bool(amended)
    if proposal and kind == RevisionKind.BATCH:
        replace_proposal(sentence, proposal, Tree(proposal.tree.tokens, tree.comments))


def _revision_kind(batch: Batch, sentence: Sentence, tree: Tree) -> RevisionKind:
    is_whole = is_whole_tree(tree, several_roots=sentence.corpus.has_own_labels)
    if batch.origin == Origin.WORKBOOK:
        return RevisionKind.APPROVAL if is_whole else RevisionKind.DRAFT
    if tree.tokens == sentence.saved_tree.tokens:
        return RevisionKind.BATCH  # only comments change, so the status and the queue do not
    if batch.origin == Origin.GIT:
        return RevisionKind.BATCH if sentence.edited else RevisionKind.UPLOAD
    if not is_whole:  # as an upload, its blanks are still the parser's to fill
        return RevisionKind.DRAFT if sentence.edited else RevisionKind.UPLOAD
    is_data = sentence.corpus.role != CorpusRole.CORRECT and not sentence.edited
    is_approved = sentence.status in _APPROVED
    return RevisionKind.APPROVAL if batch.approves or is_data or is_approved else RevisionKind.DRAFT


def _note(batch: Batch) -> str:
    return "Audit workbook" if batch.origin == Origin.WORKBOOK else f"From {batch.title}"


def _stored_place(change: BatchChange) -> Place:
    assert change.place, "a new or moved sentence has a place"
    return Place(*change.place)


def _place_of(change: BatchChange, together: Sequence[BatchChange]) -> Place:
    """New sentences that share a place go in one after another."""
    added = change.batch.changes.filter(kind=Kind.ADDED, state=ChangeState.APPLIED)
    just_added = [each for each in together if each.kind == Kind.ADDED and each.sentence]
    last = just_added[-1] if just_added else added.filter(pk__lt=change.pk).last()
    place = _stored_place(change)
    return (
        place._replace(after=last.sentence_id) if last and _stored_place(last) == place else place
    )


def _set_status(sentence: Sentence, user: User, status: Status, note: str) -> Revision:
    claim_version(sentence, sentence.version)
    return record(sentence, user, RevisionKind.STATUS, status=status, note=note, in_bulk=True)


def _revert(change: BatchChange, user: User, *, is_alone: bool, may_review: bool) -> None:
    sentence, revision = change.sentence, change.revision
    assert sentence, "an applied change has a sentence"
    note = f"Batch {change.batch_id}, reverted"
    if change.kind in (Kind.MOVED, Kind.REMOVED):
        sentence.refresh_from_db(from_queryset=Sentence.objects.select_for_update(no_key=True))
        if sentence.merged_into_id:
            raise LeftAlone("The sentence has been merged since.")
        if change.kind == Kind.MOVED:
            move_sentence(sentence, _stored_place(change))
        elif sentence.status == Status.EXCLUDED:
            _set_status(sentence, user, Status.NEW, note)
        return
    state = lock_sentence(sentence)
    if revision is None:
        raise LeftAlone(_WORKED_ON)
    is_untouched = state.latest is not None and state.latest.pk == revision.pk
    if change.kind == Kind.ADDED:
        if not is_untouched:
            raise LeftAlone(_WORKED_ON)
        _set_status(sentence, user, Status.EXCLUDED, note)
        return
    earlier = sentence.revisions.filter(version__lt=revision.version).latest("version")
    if is_untouched and revision.kind != RevisionKind.BATCH:
        claim_version(sentence, sentence.version)
        details: dict[str, Any] = {"undoes": revision, "note": note, "in_bulk": True}
        record(sentence, user, RevisionKind.UNDO, earlier.tree, **details)
        return
    # Under newer work only cells can be taken back, not an approval or a sentence boundary.
    gave_approval = revision.kind == RevisionKind.APPROVAL and earlier.status not in _APPROVED
    if gave_approval or not (is_untouched or is_alone):
        raise LeftAlone(_WORKED_ON)
    take_back_cells(sentence, [change], user, may_review=may_review)
