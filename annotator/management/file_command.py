"""The base of commands that work on files, and need no database, server or settings."""

import json
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandParser

from annotator.nlp.progress import Progress, no_progress


class FileCommand(BaseCommand):
    """Subclasses raise InputError for bad input; `treemend` prints it and exits with 1."""

    requires_system_checks = ()
    suppressed_base_arguments = {
        "--version",
        "--verbosity",
        "--settings",
        "--pythonpath",
        "--traceback",
        "--no-color",
        "--force-color",
    }


def add_output_option(parser: CommandParser) -> None:
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="write the result here")


def add_encoding_option(parser: CommandParser) -> None:
    parser.add_argument("--encoding", metavar="NAME", help="of the corpus or text, if not UTF-8")


def add_json_option(parser: CommandParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON value")


def write_result(pieces: Iterable[str], output: Path | None) -> None:
    """Write UTF-8 with LF, once all of it exists: bad input leaves no half-written result."""
    with tempfile.TemporaryFile() as whole:
        whole.writelines(piece.encode() for piece in pieces)
        whole.seek(0)
        if output is None:
            shutil.copyfileobj(whole, sys.stdout.buffer)
            sys.stdout.buffer.flush()
        else:
            with output.open("wb") as target:
                shutil.copyfileobj(whole, target)


def write_json(value: Any, output: Path | None) -> None:
    write_result([json.dumps(value, ensure_ascii=False, indent=2), "\n"], output)


@contextmanager
def progress_bar(description: str) -> Iterator[Progress]:
    """A bar on standard error, drawn only on a terminal."""
    if not sys.stderr.isatty():
        yield no_progress
        return
    from rich.console import Console
    from rich.progress import Progress as ProgressBar

    with ProgressBar(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(description, total=1)
        yield lambda share: bar.update(task, completed=share)
