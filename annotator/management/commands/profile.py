"""`treemend profile`: the linguistic profile of one corpus, or of several side by side."""

from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from annotator.management.file_command import FileCommand, add_encoding_option
from annotator.management.table_output import add_table_options, write_tables
from annotator.management.text_files import read_running_text
from annotator.nlp.treebank.reading import read_file


class Command(FileCommand):
    help = "Measure corpora side by side: lengths, depth, tags, relations and more."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
        parser.add_argument(
            "--known",
            type=Path,
            metavar="FILE",
            help="count the words that this file lacks (default: the first of several files)",
        )
        parser.add_argument(
            "--word-classes",
            metavar="TAGS",
            help="for a tagset that is not recognised, such as 'noun=S,SP verb=V preposition=E'",
        )
        add_encoding_option(parser)
        add_table_options(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        from annotator.nlp.accuracy.domains.profile import Profile
        from annotator.nlp.accuracy.domains.profile_tables import profile_tables, profile_values
        from annotator.nlp.accuracy.domains.word_classes import Tagset
        from annotator.nlp.accuracy.reports import vocabulary

        tagset = Tagset.parse(options["word_classes"]) if options["word_classes"] else None
        texts = {path: read_running_text(path, options["encoding"]) for path in options["files"]}
        profiles = [Profile(text, tagset) for text in texts.values()]
        known, reference = None, options["known"] or options["files"][0]
        if options["known"]:
            known = vocabulary(read_file(reference, options["encoding"]))
        elif len(texts) > 1:
            known = vocabulary(texts[reference].sentences)
        if options["json"]:
            values = dict(zip(map(str, texts), profile_values(profiles, known), strict=True))
            write_tables([], options, values if len(texts) > 1 else values.popitem()[1])
        else:
            write_tables(profile_tables(profiles, known, str(reference)), options)
