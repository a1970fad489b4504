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
logger = logging.getLogger(__name__)


class Runner:
    def __init__(self) -> None:
        self.current: Run | None = None  # read by the thread that renews its lease
        self.accepting = True

    def drain(self, queue: str) -> None:
        """Return only when nothing is waiting, not even for its debounce."""
        while self.accepting and waiting_jobs(queue).exists():
            if not self.run_next(queue):
                time.sleep(0.1)

    def run_next(self, queue: str) -> bool:
        self.current = run = claim_job(queue)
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
