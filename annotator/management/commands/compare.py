"""`treemend compare`: two parses of the same text, side by side."""

from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from annotator.management.file_command import FileCommand, add_encoding_option
from annotator.management.scored_files import add_scoring_options, judge_files
from annotator.management.table_output import add_table_options, write_tables


class Command(FileCommand):
    help = "Show what a second parse fixed and broke, and whether that is significant."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("gold", type=Path, metavar="GOLD")
        parser.add_argument("first", type=Path, metavar="FIRST")
        parser.add_argument("second", type=Path, metavar="SECOND")
        add_scoring_options(parser)
        add_encoding_option(parser)
        add_table_options(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        from annotator.nlp.accuracy.comparison import comparison_tables

        first, second = judge_files(options["gold"], [options["first"], options["second"]], options)
        write_tables(comparison_tables(first, second), options)
