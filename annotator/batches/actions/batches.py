"""A batch's life: it is filled with changes, ticked, applied and perhaps reverted.

A small batch is applied at once. A large one is a job, which a person can cancel and start again.
"""

import time
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from itertools import islice
from typing import Any, TypeVar

from django.db import transaction
from django.db.models import Q, QuerySet

from annotator.accounts.models import Project, Role, User
from annotator.accounts.queries import has_role
from annotator.batches.actions.batch_trees import apply_changes, revert_changes
from annotator.batches.actions.outside_changes import apply_outside, revert_outside
from annotator.batches.models import STANDING, Batch, BatchChange, BatchState, ChangeState
from annotator.batches.queries.batches import Finding, Proposed
from annotator.capabilities import JobKind
from annotator.corpora.actions.doubles import plan_doubles
from annotator.corpora.actions.splits import plan_splits
from annotator.corpora.actions.triggers import data_changed
from annotator.corpora.models import Corpus
from annotator.jobs import kinds
from annotator.jobs.table import cancel_job, submit_job
from annotator.nlp.batches.verdict import TICKED, Kind
from annotator.nlp.errors import InputError
from annotator.nlp.progress import Progress, no_progress

Unit = TypeVar("Unit")

MAX_CHANGES = 200_000
OUTCOME_FIELDS = ("state", "note", "sentence", "revision", "in_approved", "place")
_APPLIED_AT_ONCE = 100  # changes; a larger batch is a job
_CHANGES_A_WRITE, _SECONDS_A_TRANSACTION = 500, 0.07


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
    fill_batch(batch, proposed, pace)
    return batch


def fill_batch(batch: Batch, proposed: Iterable[Proposed], pace: Pace) -> None:
    """Stores the changes of a rule or a tool, and opens the preview."""
    wanted = (each for each in proposed if each.refusal or each.before != each.after)
    _store_changes(batch, (_change_by_rule(batch, each) for each in wanted), pace)
    with pace.fenced():
        _set_state(batch, BatchState.PREVIEW)


def fill_from_outside(batch: Batch, findings: Iterable[Finding], size: int, pace: Pace) -> None:
    """Stores the changes of a file that has `size` sentences, and opens the preview."""
    _store_changes(batch, (change_from(batch, finding) for finding in findings), pace)
    grouped = batch.changes.exclude(group=None)
    with pace.fenced():
        impossible = list(grouped.exclude(state=ChangeState.PROPOSED).values_list("group"))
        grouped.filter(state=ChangeState.PROPOSED, group__in=[g for (g,) in impossible]).update(
            kind=Kind.REFUSED,
            state=ChangeState.REFUSED,
            reason="It shares its text with a neighbour that cannot be changed.",
        )
        grouped.filter(group__in=grouped.filter(ticked=False).values("group")).update(ticked=False)
        listed = batch.changes.exclude(kind__in=(Kind.MISSING, Kind.REMOVED)).count()
        batch.unchanged, batch.state = max(0, size - listed), BatchState.PREVIEW
        batch.save(update_fields=["unchanged", "state"])


def _store_changes(batch: Batch, changes: Iterable[BatchChange], pace: Pace) -> None:
    """All of them, or none if they are refused halfway."""
    with pace.fenced():
        batch.changes.all().delete()  # of an attempt whose worker died
    waiting, count = iter(changes), 0
    try:
        while some := list(islice(waiting, _CHANGES_A_WRITE)):
            if (count := count + len(some)) > MAX_CHANGES:
                raise InputError(
                    f"A batch holds {MAX_CHANGES:,} changes at most. Do one part at a time."
                )
            with pace.fenced():
                BatchChange.objects.bulk_create(some)
    except InputError:
        with pace.fenced():
            batch.changes.all().delete()
        raise


def _change_by_rule(batch: Batch, proposed: Proposed) -> BatchChange:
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


def change_from(batch: Batch, finding: Finding) -> BatchChange:
    """An unsaved row."""
    kind, tree = finding.verdict.kind, finding.verdict.tree
    state = ChangeState.PROPOSED if tree else ChangeState.LISTED
    return BatchChange(
        batch=batch,
        kind=kind,
        reason=finding.verdict.reason,
        sentence_id=finding.sentence,
        version=finding.version,
        packed_trees=BatchChange.pack_trees(finding.before or tree, tree) if tree else b"",
        place=finding.place,
        group=finding.group,
        state=ChangeState.REFUSED if kind == Kind.REFUSED else state,
        ticked=kind in TICKED and not finding.is_doubtful,
    )


@transaction.atomic
def tick(batch: Batch, ticked: bool, changes: Sequence[int] | None = None, kind: str = "") -> None:
    """All changes, unless `changes` or `kind` says which. A group's changes go together.

    A file's conflicts can still be ticked after its other changes have been applied.
    """
    later = [BatchState.APPLIED] if batch.origin else []
    _require(batch, "can no longer be ticked", BatchState.PREVIEW, *later)
    waiting = batch.changes.filter(state=ChangeState.PROPOSED)
    chosen = waiting.filter(kind=kind) if kind else waiting
    chosen = chosen if changes is None else chosen.filter(pk__in=changes)
    waiting.filter(Q(pk__in=chosen) | Q(group__in=chosen.values("group"))).update(ticked=ticked)


@transaction.atomic
def discard_batch(batch: Batch) -> None:
    batch.refresh_from_db(from_queryset=Batch.objects.select_for_update())
    if batch.state not in (BatchState.PREPARING, BatchState.PREVIEW):
        raise InputError("This batch has been applied, so it stays in the history. Revert it.")
    if batch.job:
        cancel_job(batch.job)
    batch.delete()


def apply_batch(batch: Batch, user: User, *, approve: bool = False, as_job: bool = False) -> None:
    """`approve` also approves the sentences that a file changes."""
    with transaction.atomic():
        _require(batch, "cannot be applied", BatchState.PREVIEW, BatchState.APPLIED)
        count = _to_apply(batch).count()
        if not count and batch.state == (BatchState.APPLIED if as_job else BatchState.PREVIEW):
            raise InputError("No change is ticked, so there is nothing to apply.")
        batch.state, batch.approves = BatchState.APPLIED, approve
        batch.save(update_fields=["state", "approves"])
        if as_job or count > _APPLIED_AT_ONCE:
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
    """Applies or reverts what is still to do, in short transactions so that others can save."""
    is_applied = batch.state == BatchState.APPLIED
    waiting = _to_apply(batch) if is_applied else _to_revert(batch)
    units = _units(waiting)
    if batch.origin and not is_applied:
        units.reverse()  # moved sentences find their old neighbours only in this order
    left = deque(units)
    while left:
        with pace.fenced():
            if not Batch.objects.select_for_update().filter(pk=batch.pk, state=batch.state):
                return
            if batch.origin:
                lock_corpora(batch.project)
            for unit in for_a_moment(left):
                changes = list(waiting.filter(pk__in=unit).select_related("sentence"))
                if changes:
                    _carry_out_together(batch, changes, user)
                    BatchChange.objects.bulk_update(changes, OUTCOME_FIELDS)
            data_changed(batch.project)
        pace.progress(1 - len(left) / len(units))
    if batch.origin:
        with pace.fenced():
            plan_splits(batch.project)
            plan_doubles(batch.project)


def for_a_moment(left: deque[Unit]) -> Iterator[Unit]:
    """Takes units until one transaction has had its time."""
    end = time.monotonic() + _SECONDS_A_TRANSACTION
    yield left.popleft()
    while left and time.monotonic() < end:
        yield left.popleft()


def lock_corpora(project: Project) -> None:
    """Adding or moving a sentence shifts positions, so it takes turns with splits and merges."""
    list(Corpus.objects.filter(project=project).select_for_update(no_key=True).values("pk"))


def _units(changes: QuerySet[BatchChange]) -> list[list[int]]:
    """The ids of changes that are made together: those of one group, or else of one sentence."""
    units = defaultdict(list)
    for pk, sentence, group in changes.values_list("pk", "sentence", "group"):
        key = ("sentence", sentence) if sentence else ("new", pk)
        units[key if group is None else ("group", group)].append(pk)
    return list(units.values())


def _carry_out_together(batch: Batch, changes: list[BatchChange], user: User) -> None:
    may_review = has_role(batch.project, user, Role.REVIEWER)
    is_applied, sentence = batch.state == BatchState.APPLIED, changes[0].sentence
    if batch.origin and is_applied:
        apply_outside(changes, user)
    elif batch.origin:
        revert_outside(changes, user, may_review=may_review)
    elif sentence:
        change = apply_changes if is_applied else revert_changes
        change(sentence, changes, user, may_review=may_review)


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
