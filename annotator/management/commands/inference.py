"""`treemend inference`: the process that keeps serving models loaded."""

import os
import signal
import threading
from typing import Any, NoReturn

from django.core.management.base import BaseCommand, CommandParser

from annotator.jobs.parent import wait_for_parent_to_end
from annotator.management.http_server import listen_on


def _stop(*_: object) -> NoReturn:
    """The server writes nothing, so it need not wait for a parse to finish."""
    os._exit(0)


class Command(BaseCommand):
    help = "Run the inference server, which answers the editor and UDPipe's clients at once."
    requires_system_checks = ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", metavar="H", help="default: 127.0.0.1")
        parser.add_argument("--port", default=8001, type=int, metavar="N", help="default: 8001")
        parser.add_argument(
            "--until-stdin-closes", action="store_true", help="stop when the starting process does"
        )

    def handle(self, *, host: str, port: int, until_stdin_closes: bool, **_: Any) -> None:
        from annotator.parsing.server import application, preload_forever

        server = listen_on(host, port, application)
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, _stop)
        threading.Thread(target=preload_forever, daemon=True).start()
        if until_stdin_closes:
            threading.Thread(target=server.run, daemon=True).start()
            wait_for_parent_to_end()
            _stop()
        server.run()
