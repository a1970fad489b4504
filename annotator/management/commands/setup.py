"""`treemend setup`: what `serve` does before it starts, for deployments that start the rest."""

from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from annotator.management.installation import set_up


class Command(BaseCommand):
    help = "Migrate, and on the first run create an administrator and the demo."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--no-demo", action="store_true", help="do not load the demo project")

    def handle(self, *, no_demo: bool, **_: Any) -> None:
        self.stdout.write(set_up(demo=not no_demo))
