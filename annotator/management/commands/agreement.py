"""`treemend agreement`: how far several annotators' files agree."""

from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from annotator.management.file_command import FileCommand, add_encoding_option
from annotator.management.scored_files import add_scoring_options
from annotator.management.table_output import add_table_options, write_tables
from annotator.nlp.errors import InputError
from annotator.nlp.treebank.reading import open_treebank
from annotator.nlp.treebank.scoring import scheme_of


class Command(FileCommand):
    help = "Measure how far annotators' files agree: observed, κ and α."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", type=Path, nargs="+", metavar="FILE", help="one per annotator")
        add_scoring_options(parser)
        add_encoding_option(parser)
        add_table_options(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        from annotator.nlp.teams.files import shared_passages
        from annotator.nlp.teams.ratings import Ratings
        from annotator.nlp.teams.report import agreement_figures, agreement_tables

        paths = options["files"]
        if len(paths) < 2:
            raise InputError("Agreement needs at least two files, one for each annotator.")
        treebanks = [open_treebank(path, options["encoding"]) for path in paths]
        files = zip(_names(paths), (list(each.sentences) for each in treebanks), strict=True)
        passages, left_out = shared_passages(dict(files))
        if left_out:
            self.stderr.write(f"Sentences left out, as no other file has their text: {left_out:,}")
        scheme = options["scheme"] or scheme_of(treebanks[0].layout)
        ratings = Ratings(passages, scheme, not options["no_punct"])
        tables = agreement_tables(ratings)
        figures = agreement_figures(ratings) | {
            "sentences": len(passages),
            "left_out": left_out,
            "tables": [table.to_json() for table in tables],
        }
        write_tables(tables, options, figures)


def _names(paths: list[Path]) -> list[str]:
    """The shortest of these ways to name the files that tells them apart."""
    for names in ([path.stem for path in paths], [str(path) for path in paths]):
        if len(set(names)) == len(names):
            return names
    return [f"{path} ({number})" for number, path in enumerate(paths, start=1)]
