"""`treemend restore`: a backup, into an empty installation."""

from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from annotator.management.file_command import progress_bar
from annotator.management.installation import migrate


class Command(BaseCommand):
    help = "Load a backup into an empty installation, on SQLite or PostgreSQL."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *, file: Path, **_: Any) -> None:
        from annotator.backups.restoring import restore_backup

        with progress_bar("Restoring") as progress:
            restore_backup(file, progress)
        migrate(keep_copy=False)  # the backup is one
        print(f"Restored {file}. Start the site, and sign in as before.")
