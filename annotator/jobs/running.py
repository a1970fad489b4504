"""Runs the jobs of one queue, one after another."""

import errno
import logging
import os
import time
from contextlib import suppress

from django.utils.module_loading import import_string

from annotator.jobs.kinds import KINDS
from annotator.jobs.table import LeaseLost, Run, claim_job, waiting_jobs
from annotator.nlp.errors import InputError

DISK_FULL = "The server's disk is full. Free some space, and try again."
_JOBS_IN_BETWEEN = 3
logger = logging.getLogger(__name__)


class Runner:
    def __init__(self) -> None:
        self.current: Run | None = None  # read by the thread that renews its lease
        self.paused: Run | None = None  # it has given way to the current one
        self.accepting = True

    def drain(self, queue: str) -> None:
        """Return only when nothing is waiting, not even for its debounce."""
        while self.accepting and waiting_jobs(queue).exists():
            if not self.run_next(queue):
                time.sleep(0.1)

    def give_way(self, run: Run) -> None:
        """Run a few of the jobs that are due, in the middle of a long one that cannot restart."""
        self.paused = run
        try:
            for _ in range(_JOBS_IN_BETWEEN):
                if not (self.accepting and self.run_next(run.job.queue, run.job.kind)):
                    break
        finally:
            self.current, self.paused = run, None
        run.renew()

    @property
    def held(self) -> list[Run]:
        """The jobs whose leases this worker has to renew."""
        return [run for run in (self.current, self.paused) if run]

    def run_next(self, queue: str, other_than: str = "") -> bool:
        """`other_than` is the kind of a job that gives way, to more pressing kinds only."""
        self.current = run = claim_job(queue, other_than)
        if run is None:
            return False
        try:
            with suppress(LeaseLost):
                _attempt(run)
        finally:
            self.current = None
        return True


def _attempt(run: Run) -> None:
    """A handler takes the Run, and returns the job's result."""
    kind = KINDS[run.job.kind]
    try:
        run.finish(import_string(kind.handler)(run))
    except LeaseLost:
        raise
    except InputError as error:
        run.fail(str(error))
    except Exception as error:
        logger.exception("Job %s (%s) failed", run.job.pk, run.job.kind)
        if not is_disk_full(error):
            run.fail(f"{type(error).__name__}: {error}. The worker's log has the details.")
        elif not kind.resumes:
            run.fail(DISK_FULL)
        else:
            run.postpone("The server's disk is full. Free some space, and this goes on by itself.")


def is_disk_full(error: Exception) -> bool:
    """Python, safetensors, SQLite and PostgreSQL each raise an error of their own."""
    return any(words in str(error) for words in (os.strerror(errno.ENOSPC), "disk is full"))


runner = Runner()
