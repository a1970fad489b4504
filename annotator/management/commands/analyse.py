"""`treemend analyse`: where a parsed file's errors lie."""

from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from annotator.management.file_command import FileCommand, add_encoding_option
from annotator.management.scored_files import add_scoring_options, judge_files
from annotator.management.table_output import add_table_options, write_tables
from annotator.nlp.treebank.reading import open_treebank

_REPORTS = {
    "scores": "intervals, and scores by a comment",
    "relations": "precision, recall and confusions",
    "words": "by part of speech",
    "structure": "by arc length, sentence length, depth and projectivity",
    "tagger": "tags and lemmas; needs no trees",
    "effort": "corrections per 100 words, with GOLD as the corrected file",
}


class Command(FileCommand):
    help = "Break a parsed file's errors down by relation, tag or tree shape."

    def add_arguments(self, parser: CommandParser) -> None:
        meanings = "; ".join(f"{name}: {meaning}" for name, meaning in _REPORTS.items())
        parser.add_argument("report", choices=_REPORTS, metavar="REPORT", help=meanings)
        parser.add_argument("gold", type=Path, metavar="GOLD")
        parser.add_argument("system", type=Path, metavar="SYSTEM")
        add_scoring_options(parser)
        parser.add_argument("--by", metavar="KEY", help="scores: group by the comment # KEY = …")
        parser.add_argument(
            "--known",
            type=Path,
            action="append",
            metavar="FILE",
            help="tagger: the training data, to tell known words from unknown; may be repeated",
        )
        parser.add_argument(
            "--leave-out", default="", metavar="TAGS", help="tagger: gold tags to skip, as X,SYM"
        )
        add_encoding_option(parser)
        add_table_options(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        from annotator.nlp.accuracy.effort import effort_in_file
        from annotator.nlp.accuracy.reports import (
            REPORTS,
            Choices,
            named_tags,
            unknown_forms,
            vocabulary,
        )

        name = options["report"]
        [judged] = judge_files(
            options["gold"], [options["system"]], options, trees=name != "tagger"
        )
        if name == "effort":
            write_tables(effort_in_file(judged), options)
            return
        unknown = None
        if paths := options["known"]:
            known = vocabulary(
                s for p in paths for s in open_treebank(p, options["encoding"]).sentences
            )
            unknown = unknown_forms(judged.gold.sentences, known)
        choices = Choices(options["by"], named_tags(options["leave_out"]), unknown)
        write_tables(REPORTS[name](judged, choices), options)
