"""`treemend learnrules`: Grew rules that mend a parser's usual mistakes."""

import sys
from pathlib import Path
from textwrap import indent
from typing import Any

from django.core.management.base import CommandParser

from annotator.management.file_command import (
    FileCommand,
    add_encoding_option,
    add_output_option,
    progress_bar,
    write_result,
)
from annotator.management.frequencies import add_frequency_option, read_frequencies
from annotator.management.paired_files import read_gold
from annotator.nlp.treebank.reading import open_treebank

_HELD_OUT_EVERY = 4


class Command(FileCommand):
    help = "Learn Grew rules from a parse and its corrected copy."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("parse", type=Path, metavar="PARSE")
        parser.add_argument("gold", type=Path, metavar="GOLD", help="the same words, corrected")
        add_frequency_option(parser)
        add_encoding_option(parser)
        add_output_option(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        from annotator.nlp.search.learning import Parses, learn_rules
        from annotator.nlp.search.rewriting import Subject

        treebank = open_treebank(options["parse"], options["encoding"])
        parse = list(treebank.sentences)
        subjects = [Subject(sentence, treebank.layout.conllx) for sentence in parse]
        parses = Parses(subjects, read_gold(options["gold"], parse, options["encoding"]))
        frequencies = read_frequencies(options)
        with progress_bar("Learning rules") as progress:
            learned = learn_rules(*parses.split(_HELD_OUT_EVERY), frequencies, progress=progress)
        pieces = (
            f"% Net gain: {rule.gain.net} words, and {rule.held_out.net} on held-out sentences.\n"
            f"rule {rule.name} {{\n{indent(rule.body, '  ')}\n}}\n\n"
            for rule in learned
        )
        write_result(pieces, options["output"])
        if not learned:
            print("No mistake recurs often enough for a rule.", file=sys.stderr)
