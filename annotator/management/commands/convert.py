"""`treemend convert`: a treebank file again, clean or in another format."""

from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from annotator.management.file_command import (
    FileCommand,
    add_encoding_option,
    add_output_option,
    write_result,
)
from annotator.nlp.treebank.conversion import CONVERSIONS
from annotator.nlp.treebank.reading import open_treebank
from annotator.nlp.treebank.writing import write_treebank


class Command(FileCommand):
    help = "Write a CoNLL file again: cleaned up, or as CoNLL-U or CoNLL-X."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--to", choices=CONVERSIONS, help="default: the file's own format")
        add_encoding_option(parser)
        add_output_option(parser)

    def handle(
        self, *, file: Path, to: str | None, encoding: str | None, output: Path | None, **_: Any
    ) -> None:
        treebank = open_treebank(file, encoding)
        if to:
            treebank = CONVERSIONS[to](treebank)
        write_result(write_treebank(treebank.sentences, treebank.layout), output)
