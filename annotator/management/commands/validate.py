"""`treemend validate`: a file's problems, a line each."""

import sys
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from annotator.management.file_command import (
    FileCommand,
    add_encoding_option,
    add_output_option,
    write_result,
)
from annotator.nlp.treebank.reading import open_treebank


class Command(FileCommand):
    help = "List a CoNLL file's problems; exit with 1 if any is an error."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument(
            "--lang",
            metavar="CODE",
            help="add UD's checks for this language; `ud` for the universal ones",
        )
        add_encoding_option(parser)
        add_output_option(parser)

    def handle(
        self, *, file: Path, lang: str | None, encoding: str | None, output: Path | None, **_: Any
    ) -> None:
        from annotator.nlp.treebank.file_report import report_problems

        reports = list(report_problems(open_treebank(file, encoding), lang))
        write_result((f"{each.in_file(str(file))}\n" for each in reports), output)
        errors = sum(each.is_error for each in reports)
        hint = "" if lang else " (structure only; --lang adds UD's checks)"
        print(f"{file}: errors: {errors}, warnings: {len(reports) - errors}{hint}", file=sys.stderr)
        if errors:
            sys.exit(1)
