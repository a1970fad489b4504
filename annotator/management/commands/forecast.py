"""`treemend forecast`: how much more correcting the next LAS point would take."""

import json
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from annotator.management.file_command import FileCommand
from annotator.management.table_output import add_table_options, write_tables
from annotator.nlp.errors import InputError

_MOST_WORDS = 10**12


class Command(FileCommand):
    help = "Forecast a learning curve from the output of `replay --json`."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE", help="a JSON list of {words, LAS}")
        add_table_options(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        from annotator.nlp.accuracy.forecast import Point, forecast, forecast_table

        result = forecast([Point(*step) for step in _read_curve(options["file"])])
        write_tables([forecast_table(result)], options, result.to_json())


def _read_curve(path: Path) -> list[tuple[int, float]]:
    expected = "expected what `treemend replay --json` prints: a list of {words, LAS}"
    try:
        steps = [(int(step["words"]), float(step["LAS"])) for step in json.loads(path.read_bytes())]
    except (ValueError, TypeError, KeyError, OverflowError, RecursionError) as error:
        raise InputError(f"{path}:{getattr(error, 'lineno', 1)}: {expected}") from error
    if not all(0 <= words < _MOST_WORDS and 0 <= score <= 100 for words, score in steps):
        raise InputError(f"{path}:1: words must be a count, and LAS a percentage")
    return steps
