"""`treemend evaluate`: the scores of a parsed file."""

from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from annotator.management.file_command import (
    FileCommand,
    add_encoding_option,
    add_json_option,
    add_output_option,
    write_json,
    write_result,
)
from annotator.management.scored_files import add_scoring_options, judge_files


class Command(FileCommand):
    help = "Score a parsed file against gold trees."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("gold", type=Path, metavar="GOLD")
        parser.add_argument("system", type=Path, metavar="SYSTEM")
        add_scoring_options(parser)
        add_encoding_option(parser)
        add_json_option(parser)
        add_output_option(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        [judgement] = judge_files(options["gold"], [options["system"]], options)
        scores = judgement.scores()
        if options["json"]:
            write_json(scores, options["output"])
        else:
            lines = (f"{metric:<10}{value:7.2f}\n" for metric, value in scores.items())
            write_result(lines, options["output"])
