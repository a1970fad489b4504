"""A worker process: Celery's solo pool, with threads for the sweep and for stopping at once."""

import os
import signal
import socket
import sys
import threading
import warnings
from contextlib import suppress
from typing import Any

from celery.exceptions import SecurityWarning
from celery.signals import worker_ready
from django.conf import settings
from django.db import DatabaseError

from annotator.config.celery import app
from annotator.jobs.models import Worker
from annotator.jobs.parent import wait_for_parent_to_end
from annotator.jobs.running import runner
from annotator.jobs.sweep import sweep_forever

_NICENESS = 10  # on a shared core, people's requests go ahead of training
_stop = threading.Event()


def run_worker(queue: str, *, until_stdin_closes: bool) -> None:
    if sys.platform != "win32":
        os.nice(_NICENESS)  # first, since on Linux only later threads inherit it
    threading.Thread(target=_exit_when_stopped, args=[queue], daemon=True).start()
    if until_stdin_closes:
        threading.Thread(target=_stop_when_stdin_closes, daemon=True).start()
    _handle_signals()
    from annotator.nlp.parsing.threads import use_threads  # torch takes seconds to import

    use_threads(settings.WORKER_THREADS)
    threading.Thread(target=sweep_forever, args=[queue], daemon=True).start()
    # Celery installs handlers of its own, which would wait for a training to end.
    worker_ready.connect(_handle_signals)
    warnings.simplefilter("ignore", SecurityWarning)  # as root, it advises an option we lack
    options = ["--pool=solo", "--without-gossip", "--without-mingle", "--without-heartbeat"]
    app.worker_main(["--quiet", "worker", *options, f"--queues={queue}", f"--hostname={queue}@%h"])


def _handle_signals(**_: Any) -> None:
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: _stop.set())


def _stop_when_stdin_closes() -> None:
    wait_for_parent_to_end()
    _stop.set()


def _exit_when_stopped(queue: str) -> None:
    """Every write is a fenced transaction, so a job can be dropped at any moment."""
    _stop.wait()
    runner.accepting = False
    with suppress(DatabaseError):
        for run in runner.held:
            run.give_back()
        Worker.objects.filter(host=socket.gethostname(), queue=queue).delete()
    os._exit(0)
