"""A worker's background thread: it renews the job's lease, and requeues dead workers' jobs."""

import logging
import socket
import time
from contextlib import suppress
from itertools import count

from django.db import close_old_connections
from django.utils import timezone
from django.utils.module_loading import import_string

from annotator.jobs.broker import prune_delivered, wake_worker
from annotator.jobs.kinds import CHORES
from annotator.jobs.models import Worker
from annotator.jobs.running import runner
from annotator.jobs.table import LeaseLost, prune_finished, requeue_abandoned, waiting_jobs

INTERVAL_SECONDS = 5
_SWEEPS_BETWEEN_PRUNINGS = 60
logger = logging.getLogger(__name__)


def sweep_forever(queue: str) -> None:
    for number in count(1):
        try:
            close_old_connections()
            sweep(queue)
            if number % _SWEEPS_BETWEEN_PRUNINGS == 0 and not runner.held:
                prune()
        except Exception:
            logger.exception("The sweep failed, and will try again")
        time.sleep(INTERVAL_SECONDS)


def sweep(queue: str) -> None:
    for run in (held := runner.held):
        with suppress(LeaseLost):
            run.renew()
    Worker.objects.update_or_create(
        host=socket.gethostname(), queue=queue, defaults={"seen": timezone.now()}
    )
    requeue_abandoned()
    if not held and waiting_jobs(queue).exists():
        wake_worker(queue)


def prune() -> None:
    for chore in CHORES:
        import_string(chore)()
    prune_finished()
    prune_delivered()
