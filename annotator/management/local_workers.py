"""Runs a worker for each queue beside `serve`, and starts it again if it dies."""

import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from annotator.capabilities import QUEUES

# -P keeps a folder named `annotator` in the current one from standing in for the package.
_WORKER = [sys.executable, "-P", "-m", "annotator.management.cli", "worker", "--until-stdin-closes"]
_SECONDS_TO_STOP = 5


@contextmanager
def local_workers() -> Iterator[None]:
    stopping = threading.Event()
    keepers = [threading.Thread(target=_keep, args=[queue, stopping]) for queue in QUEUES]
    for keeper in keepers:
        keeper.start()
    try:
        yield
    finally:
        stopping.set()
        for keeper in keepers:
            keeper.join()


def _keep(queue: str, stopping: threading.Event) -> None:
    worker = _start(queue)
    while not stopping.wait(3):
        if worker.poll() is not None:
            print(f"The {queue} worker stopped, and is being started again.", file=sys.stderr)
            worker = _start(queue)
    try:
        worker.communicate(timeout=_SECONDS_TO_STOP)  # closes its standard input
    except subprocess.TimeoutExpired:
        worker.kill()
        worker.wait()


def _start(queue: str) -> subprocess.Popen[bytes]:
    """In a group of its own, so that Ctrl-C reaches `serve` alone and it stops them in order."""
    return subprocess.Popen([*_WORKER, queue], stdin=subprocess.PIPE, process_group=0)
