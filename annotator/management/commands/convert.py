"""`treemend convert`: a treebank file again, clean or in another format."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from annotator.formats import FORMATS, format_by_suffix, read_any_format, write_in_format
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
    help = "Write a treebank again: cleaned up, or in another format."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument(
            "--to",
            choices=[*CONVERSIONS, *FORMATS],
            help="default: the file's own format",
        )
        add_encoding_option(parser)
        add_output_option(parser)

    def handle(
        self, *, file: Path, to: str | None, encoding: str | None, output: Path | None, **_: Any
    ) -> None:
        if to or format_by_suffix(file.name):
            write_result(_converted(file, to, encoding), output)
        else:
            treebank = open_treebank(file, encoding)
            write_result(write_treebank(treebank.sentences, treebank.layout), output)


def _converted(file: Path, to: str | None, encoding: str | None) -> Iterator[str]:
    with file.open("rb") as stream:
        read = read_any_format(stream, str(file), encoding)
        to = to or read.format
        treebank = CONVERSIONS[to](read.treebank) if to in CONVERSIONS else read.treebank
        yield from write_in_format(treebank.sentences, treebank.layout, to, read.definitions)
