"""A batch's life: proposed by a rule or a tool, ticked, applied and perhaps reverted.

A small batch is done at once. A large one is a job, which a person can stop and take up again.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from itertools import groupby, islice
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from annotator.accounts.models import Project, Role, User
from annotator.accounts.queries import role_in
from annotator.batches.actions.batch_trees import apply_changes, revert_changes
from annotator.batches.models import STANDING, Batch, BatchChange, BatchState, ChangeState
from annotator.batches.queries.batches import Proposed
from annotator.capabilities import JobKind
from annotator.corpora.actions.triggers import data_changed
from annotator.jobs import kinds
from annotator.jobs.table import submit_job
from annotator.nlp.errors import InputError
from annotator.nlp.progress import Progress, no_progress

MAX_CHANGES = 200_000
_APPLIED_AT_ONCE = 100  # sentences; a larger batch is a job
_CHANGES_A_WRITE, _SENTENCES_A_TRANSACTION = 500, 25


@dataclass(frozen=True)
class Pace:
    """A job passes its own, so that it reports progress and stops writing when cancelled."""

    progress: Progress = no_progress
    fenced: Callable[[], AbstractContextManager[Any]] = transaction.atomic


AT_ONCE = Pace()


def propose_batch(
    project: Project, author: User, title: str, proposed: Iterable[Proposed], pace: Pace = AT_ONCE
) -> Batch:
    """How any tool offers new trees. Nothing changes until someone applies the batch."""
    batch = project.batches.create(author=author, title=title[:150])
    add_changes(batch, proposed, pace)
    return batch


def fill_batch(batch: Batch, proposed: Iterable[Proposed], pace: Pace) -> None:
    """A job's preview, whole or not at all."""
    with pace.fenced():
        batch.changes.all().delete()  # of an attempt whose worker died
    try:
        add_changes(batch, proposed, pace)
    except InputError:
        with pace.fenced():
            batch.changes.all().delete()
        raise


def add_changes(batch: Batch, proposed: Iterable[Proposed], pace: Pace) -> None:
    rows = (_change(batch, each) for each in proposed if each.refusal or each.before != each.after)
    count = 0
    while some := list(islice(rows, _CHANGES_A_WRITE)):
        if (count := count + len(some)) > MAX_CHANGES:
            raise InputError(
                f"A batch holds {MAX_CHANGES:,} changes at most. Do a corpus at a time."
            )
        with pace.fenced():
            BatchChange.objects.bulk_create(some)
    with pace.fenced():
        _set_state(batch, BatchState.PREVIEW)


def _change(batch: Batch, proposed: Proposed) -> BatchChange:
    return BatchChange(
        batch=batch,
        sentence_id=proposed.sentence,
        version=proposed.version,
        packed_trees=BatchChange.pack_trees(proposed.before, proposed.after),
        marked=list(proposed.marked),
        state=ChangeState.REFUSED if proposed.refusal else ChangeState.PROPOSED,
        ticked=not proposed.caution,
        note=proposed.refusal or proposed.caution,
    )


@transaction.atomic
def tick(batch: Batch, ticked: bool, changes: Sequence[int] | None = None) -> None:
    """All of them, unless `changes` says which."""
    _require(batch, "can no longer be ticked", BatchState.PREVIEW)
    waiting = batch.changes.filter(state=ChangeState.PROPOSED)
    (waiting if changes is None else waiting.filter(pk__in=changes)).update(ticked=ticked)


@transaction.atomic
def discard_batch(batch: Batch) -> None:
    _require(batch, "is history now, and stays", BatchState.PREPARING, BatchState.PREVIEW)
    batch.delete()


def apply_batch(batch: Batch, user: User) -> None:
    with transaction.atomic():
        _require(batch, "cannot be applied", BatchState.PREVIEW, BatchState.APPLIED)
        if batch.state == BatchState.PREVIEW and not _to_apply(batch).exists():
            raise InputError("No change is ticked, so there is nothing to apply.")
        _set_state(batch, BatchState.APPLIED)
        if _to_apply(batch).count() > _APPLIED_AT_ONCE:
            return start_batch_job(batch, user, "Apply")
    carry_out(batch, user, AT_ONCE)


def revert_batch(batch: Batch, user: User) -> None:
    with transaction.atomic():
        _require(batch, "cannot be reverted", BatchState.APPLIED, BatchState.REVERTED)
        _set_state(batch, BatchState.REVERTED)
        if _to_revert(batch).count() > _APPLIED_AT_ONCE:
            return start_batch_job(batch, user, "Revert")
    carry_out(batch, user, AT_ONCE)


def carry_out(batch: Batch, user: User, pace: Pace) -> None:
    """Brings the sentences into line with the batch's state, in short transactions."""
    is_applied = batch.state == BatchState.APPLIED
    waiting, change = (_to_apply, apply_changes) if is_applied else (_to_revert, revert_changes)
    may_review = (role_in(batch.project, user) or 0) >= Role.REVIEWER
    ids = sorted(set(waiting(batch).values_list("sentence", flat=True)))
    for start in range(0, len(ids), _SENTENCES_A_TRANSACTION):
        with pace.fenced():
            if (
                not Batch.objects.select_for_update()
                .filter(pk=batch.pk, state=batch.state)
                .exists()
            ):
                return
            some = waiting(batch).filter(sentence__in=ids[start : start + _SENTENCES_A_TRANSACTION])
            rows = list(some.select_related("sentence", "batch").order_by("sentence_id", "pk"))
            for sentence, changes in groupby(rows, key=lambda row: row.sentence):
                change(sentence, list(changes), user, may_review=may_review)
            BatchChange.objects.bulk_update(rows, ["state", "note", "revision", "in_approved"])
            data_changed(batch.project)
        pace.progress((start + _SENTENCES_A_TRANSACTION) / len(ids))


def _to_apply(batch: Batch) -> QuerySet[BatchChange]:
    return batch.changes.filter(state=ChangeState.PROPOSED, ticked=True)


def _to_revert(batch: Batch) -> QuerySet[BatchChange]:
    return batch.changes.filter(state__in=STANDING)


def _require(batch: Batch, refusal: str, *states: BatchState) -> None:
    batch.refresh_from_db(from_queryset=Batch.objects.select_for_update())
    if batch.is_busy:
        raise InputError("This batch is still being worked on. Wait for its job, or cancel that.")
    if batch.state not in states:
        raise InputError(f"This batch {refusal}: its state is “{batch.state}”.")


def _set_state(batch: Batch, state: BatchState) -> None:
    batch.state = state
    batch.save(update_fields=["state"])


@transaction.atomic
def start_batch_job(
    batch: Batch, user: User, verb: str, kind: JobKind = kinds.BATCH, **payload: Any
) -> None:
    title = f"{verb} batch {batch.pk}"
    batch.job = submit_job(batch.project, kind, user, {"batch": batch.pk, **payload}, title)
    batch.save(update_fields=["job"])
