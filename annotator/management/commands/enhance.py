"""`treemend enhance`: a treebank with enhanced graphs, derived from its basic trees."""

from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from annotator.management.file_command import (
    FileCommand,
    add_encoding_option,
    add_output_option,
    write_result,
)
from annotator.nlp.errors import InputError
from annotator.nlp.treebank.reading import open_treebank
from annotator.nlp.treebank.writing import write_treebank


class Command(FileCommand):
    help = "Fill DEPS from the basic trees, in the conventions of another file."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument(
            "--like", type=Path, required=True, metavar="FILE", help="a treebank that has DEPS"
        )
        add_encoding_option(parser)
        add_output_option(parser)

    def handle(
        self, *, file: Path, like: Path, encoding: str | None, output: Path | None, **_: Any
    ) -> None:
        from annotator.nlp.enhanced.conventions import Conventions
        from annotator.nlp.enhanced.enhancing import enhanced

        treebank = open_treebank(file, encoding)
        conventions = Conventions.learned_from(open_treebank(like, encoding).sentences)
        if not conventions.labels:
            cause = "no sentence has DEPS for all its words; give --like a file with graphs"
            raise InputError(f"{like}:1: {cause}")
        sentences = (enhanced(tree, conventions) for tree in treebank.sentences)
        write_result(write_treebank(sentences, treebank.layout.with_columns(["DEPS"])), output)
