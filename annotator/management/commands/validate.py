"""`treemend validate`: the problems of a treebank's files, a line each."""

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
from annotator.nlp.treebank.writing import write_treebank


class Command(FileCommand):
    help = "List the problems of a treebank's CoNLL files; exit with 1 if any is an error."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", type=Path, nargs="+", metavar="FILE")
        parser.add_argument(
            "--lang",
            metavar="CODE",
            help="add UD's checks for this language; `ud` for the universal ones",
        )
        add_encoding_option(parser)
        add_output_option(parser)

    def handle(
        self,
        *,
        files: list[Path],
        lang: str | None,
        encoding: str | None,
        output: Path | None,
        **_: Any,
    ) -> None:
        from annotator.nlp.treebank.file_report import report_files

        by_file = report_files(((str(f), open_treebank(f, encoding)) for f in files), lang)
        lines = (f"{each.in_file(name)}\n" for name, found in by_file.items() for each in found)
        write_result(lines, output)
        hint = "" if lang else " (structure only; --lang adds UD's checks)"
        for name, found in by_file.items():
            errors = sum(each.is_error for each in found)
            counts = f"errors: {errors}, warnings: {len(found) - errors}"
            print(f"{name}: {counts}{hint}", file=sys.stderr)
            if lang and _is_saved_untidily(Path(name), encoding):
                print(
                    f"{name}: UD would refuse this file's encoding, line ends or blank space. "
                    f"`treemend convert` writes a clean copy.",
                    file=sys.stderr,
                )
        if any(each.is_error for found in by_file.values() for each in found):
            sys.exit(1)


def _is_saved_untidily(file: Path, encoding: str | None) -> bool:
    """Treemend reads past CRLF, a byte-order mark or spaces for tabs. UD's validator does not."""
    if not file.is_file():  # a pipe cannot be read again
        return False
    treebank = open_treebank(file, encoding)
    pieces = map(str.encode, write_treebank(treebank.sentences, treebank.layout))
    with file.open("rb") as saved:
        return any(saved.read(len(piece)) != piece for piece in pieces) or bool(saved.read(1))
