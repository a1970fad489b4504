"""`treemend convert`: a treebank file again, clean or in another format."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from annotator.formats import (
    FORMATS,
    TEXT_FORMATS,
    format_by_suffix,
    read_any_format,
    write_in_format,
)
from annotator.management.file_command import (
    FileCommand,
    add_encoding_option,
    add_output_option,
    write_result,
)
from annotator.management.text_files import add_format_option, read_raw_text
from annotator.nlp.treebank.conversion import CONVERSIONS
from annotator.nlp.treebank.guessing import COLUMN_FORMATS
from annotator.nlp.treebank.layout import CONLLU
from annotator.nlp.treebank.reading import Treebank, TreebankFile, open_treebank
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
        add_format_option(parser)
        add_encoding_option(parser)
        add_output_option(parser)

    def handle(self, *, file: Path, to: str | None, output: Path | None, **options: Any) -> None:
        encoding, file_format = options["encoding"], options["format"]
        if file_format in TEXT_FORMATS:
            from annotator.nlp.rawtext.tokeniser import Tokeniser

            sentences = read_raw_text(file, encoding, file_format, Tokeniser())
            write_result(_written(TreebankFile(Treebank(CONLLU, sentences)), to), output)
        elif to or format_by_suffix(file.name) or file_format not in ("", *COLUMN_FORMATS):
            with file.open("rb") as stream:
                read = read_any_format(stream, str(file), encoding, file_format)
                write_result(_written(read, to), output)
        else:
            treebank = open_treebank(file, encoding, file_format)
            write_result(write_treebank(treebank.sentences, treebank.layout), output)


def _written(read: TreebankFile, to: str | None) -> Iterator[str]:
    to = to or read.format
    treebank = CONVERSIONS[to](read.treebank) if to in CONVERSIONS else read.treebank
    return write_in_format(treebank.sentences, treebank.layout, to, read.definitions)
