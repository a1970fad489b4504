"""`treemend worker`: one Celery worker for one queue."""

import socket
import sys
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from annotator.capabilities import QUEUES


class Command(BaseCommand):
    help = "Run a worker for the short or the long queue."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("queue", choices=QUEUES)
        parser.add_argument(
            "--check", action="store_true", help="only say whether this machine's worker is alive"
        )
        parser.add_argument(
            "--until-stdin-closes", action="store_true", help="stop when the starting process does"
        )

    def handle(self, *, queue: str, check: bool, until_stdin_closes: bool, **_: Any) -> None:
        from annotator.jobs.worker import run_worker
        from annotator.learning.queries.status import live_workers

        if not check:
            run_worker(queue, until_stdin_closes=until_stdin_closes)
        elif not live_workers().filter(host=socket.gethostname(), queue=queue).exists():
            sys.exit(f"No {queue} worker on this machine has been seen lately.")
