"""`treemend serve`: the site and its workers on one machine."""

import signal
import sys
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser

from annotator.management.child_processes import child_processes
from annotator.management.http_server import listen_on
from annotator.management.installation import set_up

_EVERY_ADDRESS = ("0.0.0.0", "::")


class Command(BaseCommand):
    help = "Migrate, then run the site and its workers."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", metavar="H", help="default: 127.0.0.1")
        parser.add_argument("--port", default=8000, type=int, metavar="N", help="default: 8000")
        parser.add_argument("--no-demo", action="store_true", help="do not load the demo project")

    def handle(self, *, host: str, port: int, no_demo: bool, **_: Any) -> None:
        address = f"[{host}]" if ":" in host else host
        settings.ALLOWED_HOSTS.append("*" if host in _EVERY_ADDRESS else address)
        server = _listen(host, port)  # first, so that a busy port wastes no one-time password
        signing_in = set_up(demo=not no_demo)
        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, lambda *_: sys.exit())
        with child_processes():
            print(f"Treemend is at http://{address}:{port}/", signing_in, sep="\n")
            print(f"Your data is in {settings.DATA_DIR}. Ctrl-C stops everything.", flush=True)
            server.run()


def _listen(host: str, port: int) -> Any:
    from annotator.config.wsgi import application

    return listen_on(
        host,
        port,
        application,
        max_request_body_size=settings.MAX_UPLOAD_BYTES,
        # Django reads a proxy's headers itself, and only if the settings say that there is one.
        clear_untrusted_proxy_headers=False,
    )
