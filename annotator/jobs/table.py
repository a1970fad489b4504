"""A job's life cycle: requested, claimed under a lease, and finished or given back."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from functools import partial
from time import monotonic
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from annotator.accounts.models import Project, User
from annotator.capabilities import JobKind
from annotator.jobs.broker import wake_worker
from annotator.jobs.kinds import AWAITED, KINDS, UPDATE
from annotator.jobs.models import ACTIVE, Job, JobState
from annotator.nlp.errors import InputError

LEASE = timedelta(seconds=45)
MAX_DEBOUNCE = timedelta(seconds=15)
MAX_ATTEMPTS = 5
RETRY_AFTER = timedelta(seconds=30)
KEEP_ROUTINE_JOBS = timedelta(days=7)


class LeaseLost(Exception):
    """The job was cancelled or handed to another worker, so this one must stop."""


def request_job(
    project: Project, kind: JobKind, payload: dict[str, Any] | None = None, key: str = ""
) -> Job:
    """Ask for work on the project's latest state, unless a job of this kind and key waits."""
    due = timezone.now() + timedelta(seconds=kind.debounce)
    with transaction.atomic(savepoint=False):
        while True:
            # The lock keeps a worker from starting the job before the caller's change commits.
            waiting = project.jobs.select_for_update().filter(kind=kind.name, key=key)
            if job := waiting.filter(state=JobState.PENDING).first():
                job.run_after = min(due, job.created + MAX_DEBOUNCE)
                job.payload |= payload or {}
                job.save(update_fields=["run_after", "payload"])
                return job
            with suppress(IntegrityError), transaction.atomic():
                return _create(
                    project, kind, kind.title, key=key, payload=payload or {}, run_after=due
                )


def submit_job(
    project: Project,
    kind: JobKind,
    requester: User | None,
    payload: dict[str, Any],
    title: str = "",
    **fields: Any,
) -> Job:
    """Add a job of its own, such as one file's import."""
    key = uuid.uuid4().hex
    return _create(
        project, kind, title or kind.title, key=key, requester=requester, payload=payload, **fields
    )


def _create(project: Project, kind: JobKind, title: str, **fields: Any) -> Job:
    fields.setdefault("priority", kind.priority)
    job = project.jobs.create(kind=kind.name, title=title[:300], queue=kind.queue, **fields)
    transaction.on_commit(partial(wake_worker, kind.queue))
    return job


def cancel_job(job: Job) -> None:
    """A running job stops at its next report of progress, and can write nothing more."""
    if job.is_active and not KINDS[job.kind].cancellable:
        raise InputError("This job cannot be stopped halfway. Change the setting back instead.")
    active = Job.objects.filter(pk=job.pk, state__in=ACTIVE)
    active.update(state=JobState.CANCELLED, finished=timezone.now())
    job.refresh_from_db()


def waiting_jobs(queue: str) -> QuerySet[Job]:
    """Those that can start, now or after their debounce."""
    running_twin = Job.objects.filter(
        state=JobState.RUNNING,
        project=OuterRef("project"),
        kind=OuterRef("kind"),
        key=OuterRef("key"),
    )
    return Job.objects.filter(~Exists(running_twin), state=JobState.PENDING, queue=queue)


def _in_turn(waiting: QuerySet[Job], queue: str) -> QuerySet[Job]:
    """Jobs that a person is waiting for run first. Then projects take turns, each by priority."""
    served = Job.objects.filter(project=OuterRef("project"), queue=queue, lease_until__isnull=False)
    last_turn = Subquery(served.order_by("-lease_until").values("lease_until")[:1])
    is_awaited = Q(priority=AWAITED)
    return waiting.alias(is_awaited=is_awaited).order_by(
        "-is_awaited", last_turn.asc(nulls_first=True), "priority", "id"
    )


class Run:
    """One attempt at a job. Its writes count only while it holds the lease."""

    def __init__(self, job: Job) -> None:
        self.job = job
        self._reported = monotonic()

    @property
    def project(self) -> Project:
        """Read afresh each time, since people and other workers change it meanwhile."""
        return Project.objects.select_related("serving", "best").get(pk=self.job.project_id)

    @property
    def is_outranked(self) -> bool:
        """Whether a more urgent job is waiting, so that this one should stop early if it can."""
        return self.others_wait(self.job.priority)

    def others_wait(self, before_priority: int) -> bool:
        return waiting_jobs(self.job.queue).filter(priority__lt=before_priority).exists()

    def renew(self, **fields: Any) -> None:
        held = Job.objects.filter(pk=self.job.pk, state=JobState.RUNNING, attempt=self.job.attempt)
        if not held.update(lease_until=timezone.now() + LEASE, **fields):
            raise LeaseLost

    def progress(self, share: float) -> None:
        if monotonic() - self._reported > 0.5:
            self.renew(progress=round(min(share, 1), 3))
            self._reported = monotonic()

    @contextmanager
    def fenced(self) -> Iterator[None]:
        """A transaction that happens only if this attempt still owns the job."""
        with transaction.atomic():
            self.renew()
            yield

    def finish(self, result: Any = None) -> None:
        """Inside `fenced`, this ends the job together with its last write."""
        self.renew(
            state=JobState.DONE, progress=1, result=result, error="", finished=timezone.now()
        )

    def fail(self, error: str) -> None:
        self.renew(state=JobState.FAILED, error=error, finished=timezone.now())

    def postpone(self, reason: str) -> None:
        """For a temporary fault: the job shows the reason, and tries again by itself."""
        self.renew(error=reason, run_after=timezone.now() + RETRY_AFTER)
        _requeue(self.job)

    def pause(self, priority: int, payload: dict[str, Any]) -> None:
        """Let other jobs run, and go on later from this payload. The handler should then return."""
        self.renew(state=JobState.PENDING, priority=priority, payload=payload)

    def give_back(self) -> None:
        """For a worker that is told to stop: the next one need not wait for the lease to end."""
        _requeue(self.job)


def claim_job(queue: str, other_than: str = "") -> Run | None:
    now = timezone.now()
    due = waiting_jobs(queue).filter(run_after__lte=now)
    if other_than:
        due = due.filter(priority__lte=UPDATE.priority).exclude(kind=other_than)
    for job in _in_turn(due, queue)[:10]:
        unclaimed = Job.objects.filter(pk=job.pk, state=JobState.PENDING)
        with suppress(IntegrityError), transaction.atomic():
            if unclaimed.update(
                state=JobState.RUNNING, attempt=F("attempt") + 1, lease_until=now + LEASE
            ):
                job.refresh_from_db()
                return Run(job)
    return None


def requeue_abandoned() -> None:
    """Queue again the jobs whose workers have died."""
    abandoned = Job.objects.filter(state=JobState.RUNNING, lease_until__lt=timezone.now())
    abandoned.filter(attempt__gte=MAX_ATTEMPTS).update(
        state=JobState.FAILED,
        finished=timezone.now(),
        error=f"Its worker died {MAX_ATTEMPTS} times. Check that the machine has enough memory.",
    )
    for job in abandoned:
        _requeue(job)


def _requeue(job: Job) -> None:
    attempt = Job.objects.filter(pk=job.pk, state=JobState.RUNNING, attempt=job.attempt)
    try:
        with transaction.atomic():
            attempt.update(state=JobState.PENDING, progress=0)
    except IntegrityError:  # a newer request is waiting, and can do this one's work too
        with transaction.atomic():
            if attempt.update(state=JobState.CANCELLED, finished=timezone.now()):
                request_job(job.project, KINDS[job.kind], job.payload, job.key)


def prune_finished() -> None:
    routine = [kind.name for kind in KINDS.values() if kind.routine]
    Job.objects.filter(kind__in=routine, finished__lt=timezone.now() - KEEP_ROUTINE_JOBS).delete()
