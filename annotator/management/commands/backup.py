"""`treemend backup`: the whole installation in one file."""

from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser

from annotator.management.file_command import progress_bar
from annotator.management.installation import pending_migrations
from annotator.nlp.errors import InputError


class Command(BaseCommand):
    help = "Write the whole installation to one file. People can go on working."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *, file: Path, **_: Any) -> None:
        from annotator.backups.writing import write_backup

        if pending_migrations():
            raise InputError(
                f"The installation in {settings.DATA_DIR} is empty or not upgraded yet. "
                "Check TREEMEND_DATA_DIR, or run `treemend setup`."
            )
        with progress_bar("Backing up") as progress:
            write_backup(file, progress)
        print(f"Wrote {file} ({file.stat().st_size / 2**20:,.1f} MB).")
