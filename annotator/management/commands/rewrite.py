"""`treemend rewrite`: Grew rules applied to a file, or judged against gold."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from django.core.management.base import CommandParser

from annotator.management.file_command import FileCommand, add_encoding_option, write_result
from annotator.management.frequencies import add_frequency_option, read_frequencies
from annotator.management.paired_files import read_gold
from annotator.management.table_output import add_table_options, write_tables
from annotator.management.text_files import read_typed_lines
from annotator.nlp.errors import InputError
from annotator.nlp.treebank.layout import CONLLU_COLUMNS, filled_columns
from annotator.nlp.treebank.reading import open_treebank
from annotator.nlp.treebank.tree import Tree
from annotator.nlp.treebank.writing import write_treebank

if TYPE_CHECKING:
    from annotator.nlp.search.rewriting import Outcome

_REFUSALS_SHOWN = 20


class Command(FileCommand):
    help = "Apply Grew rules to a CoNLL file, or count what they fix and break."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("rules", type=Path, metavar="RULES", help="a file of Grew rules")
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--gold", type=Path, metavar="FILE", help="judge the rules against it")
        parser.add_argument(
            "--strategy", default="", help="such as `Onf(rule)`; by default the file's `main`"
        )
        add_frequency_option(parser)
        add_encoding_option(parser)
        add_table_options(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        from annotator.nlp.search.rewriting import Rewriter, Subject
        from annotator.nlp.search.syntax import read_rule_system
        from annotator.nlp.search.tallies import tallies, tally_table

        if (options["json"] or options["csv"]) and not options["gold"]:
            raise InputError("--json and --csv report against gold; name that file with --gold.")
        path, strategy = options["rules"], options["strategy"]
        text = "\n".join(read_typed_lines(path))
        system = read_rule_system(text, str(path), path=path, strategy=strategy)
        features = {feature for rule in system.rules for feature in rule.request.features}
        frequencies = read_frequencies(options, features)
        treebank = open_treebank(options["file"], options["encoding"])
        layout = treebank.layout
        rewriter = Rewriter(system.rules, frequencies, layout.extra_columns, program=system.program)
        subjects = (Subject(each, several_roots=layout.conllx) for each in treebank.sentences)
        outcomes = _reported(rewriter.rewrite(subjects), options["file"])
        if options["gold"]:
            judged = list(outcomes)
            parse = [outcome.original for outcome in judged]
            gold = read_gold(options["gold"], parse, options["encoding"])
            judged_units = [system.program] if system.program else system.rules
            by_rule = tallies(judged_units, judged, gold)
            as_json = {name: tally.to_json() for name, tally in by_rule.items()}
            write_tables([tally_table(by_rule)], options, as_json)
            return
        sentences: Iterable[Tree] = (outcome.sentence for outcome in outcomes)
        if not set(CONLLU_COLUMNS) <= set(layout.columns):
            # A rule may fill a column that the file lacks.
            sentences = list(sentences)
            layout = layout.with_columns(filled_columns(t for s in sentences for t in s.tokens))
        write_result(write_treebank(sentences, layout), options["output"])


def _reported(outcomes: Iterable["Outcome"], file: Path) -> Iterator["Outcome"]:
    rewritten = refused = 0
    for outcome in outcomes:
        for rewrite in outcome.rewrites:
            rewritten += rewrite.after != rewrite.before
            refused += bool(rewrite.refusal)
            if rewrite.refusal and refused <= _REFUSALS_SHOWN:
                place = f"{file}:{outcome.original.line}"
                print(f"{place}: {rewrite.rule} was refused: {rewrite.refusal}", file=sys.stderr)
        yield outcome
    print(f"Matches rewritten: {rewritten:,}. Refused: {refused:,}.", file=sys.stderr)
