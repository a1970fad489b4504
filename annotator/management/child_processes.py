"""Runs the workers and the inference server beside `serve`, and restarts any that dies."""

import socket
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings

from annotator.capabilities import QUEUES

# -P keeps a folder named `annotator` in the current one from standing in for the package.
_TREEMEND = [sys.executable, "-P", "-m", "annotator.management.cli"]
_SECONDS_TO_STOP = 5


@contextmanager
def child_processes() -> Iterator[None]:
    commands = {f"{queue} worker": ["worker", queue] for queue in QUEUES}
    if not settings.INFERENCE_URL:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        settings.INFERENCE_URL = f"http://127.0.0.1:{port}"
        commands["inference server"] = ["inference", f"--port={port}"]
    stopping = threading.Event()
    keepers = [threading.Thread(target=_keep, args=[*each, stopping]) for each in commands.items()]
    for keeper in keepers:
        keeper.start()
    try:
        yield
    finally:
        stopping.set()
        for keeper in keepers:
            keeper.join()


def _keep(name: str, arguments: list[str], stopping: threading.Event) -> None:
    child = _start(arguments)
    while not stopping.wait(3):
        if child.poll() is not None:
            print(f"The {name} stopped, and is being started again.", file=sys.stderr)
            child = _start(arguments)
    try:
        child.communicate(timeout=_SECONDS_TO_STOP)  # closes its standard input
    except subprocess.TimeoutExpired:
        child.kill()
        child.wait()


def _start(arguments: list[str]) -> subprocess.Popen[bytes]:
    """In a group of its own, so that Ctrl-C reaches `serve` alone and it stops them in order."""
    command = [*_TREEMEND, *arguments, "--until-stdin-closes"]
    if sys.platform == "win32":
        own_group = subprocess.CREATE_NEW_PROCESS_GROUP
        return subprocess.Popen(command, stdin=subprocess.PIPE, creationflags=own_group)
    return subprocess.Popen(command, stdin=subprocess.PIPE, process_group=0)
