"""`treemend similarity`: how near some corpora, and their documents, lie to a target."""

from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from annotator.management.file_command import FileCommand, add_encoding_option, write_result
from annotator.management.table_output import add_table_options, write_tables
from annotator.management.text_files import read_words
from annotator.nlp.errors import InputError
from annotator.nlp.treebank.reading import open_treebank
from annotator.nlp.treebank.writing import write_treebank


class Command(FileCommand):
    help = "Measure how near corpora and their documents are to a target corpus."

    def add_arguments(self, parser: CommandParser) -> None:
        from annotator.nlp.accuracy.domains.similarity import EVENTS, MEASURES

        parser.add_argument("target", type=Path, metavar="TARGET", help="a CoNLL file or raw text")
        parser.add_argument("sources", nargs="+", type=Path, metavar="SOURCE")
        parser.add_argument("--over", choices=EVENTS, default="words", help="what ranks documents")
        parser.add_argument(
            "--measure", choices=MEASURES, default="js", help="and by which measure"
        )
        parser.add_argument(
            "--select",
            type=float,
            metavar="SHARE",
            help="print the nearest documents of one CoNLL source, up to this share (0 to 1) of it",
        )
        add_encoding_option(parser)
        add_table_options(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        from annotator.nlp.accuracy.domains.similarity_tables import similarity_tables
        from annotator.nlp.treebank.running_text import RunningText

        if options["select"] is not None:
            _select(options)
            return
        target, *sources = (
            RunningText(list(read_words(path, options["encoding"])), str(path))
            for path in (options["target"], *options["sources"])
        )
        write_tables(
            similarity_tables(target, sources, options["over"], options["measure"]), options
        )


def _select(options: dict[str, Any]) -> None:
    from annotator.nlp.accuracy.domains.similarity import nearest_documents, select_nearest

    if len(options["sources"]) > 1 or not 0 < options["select"] <= 1:
        raise InputError("--select takes one source, and a share above 0 and up to 1, such as 0.5.")
    if options["json"] or options["csv"]:
        raise InputError("--select prints a CoNLL file, so it goes without --json and --csv.")
    treebank = open_treebank(options["sources"][0], options["encoding"])
    source = list(treebank.sentences)
    target = list(read_words(options["target"], options["encoding"]))
    ranked = nearest_documents(source, target, options["over"], options["measure"])
    if not ranked[0].distances:
        raise InputError(f"Both files need {options['over']} to be compared over them.")
    chosen = select_nearest(source, ranked, options["select"])
    write_result(write_treebank(chosen, treebank.layout), options["output"])
