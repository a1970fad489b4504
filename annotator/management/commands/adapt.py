"""`treemend adapt`: which way of training suits a new domain best."""

from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from annotator.management.file_command import FileCommand, add_encoding_option, progress_bar
from annotator.management.table_output import add_table_options, check_table_options, write_tables
from annotator.management.text_files import read_words
from annotator.management.training_options import add_training_options, set_up_training
from annotator.nlp.accuracy.domains.regimes import REGIMES, Material, held_out_slice
from annotator.nlp.errors import InputError
from annotator.nlp.treebank.reading import open_treebank, read_file

_FILES = {
    "--source": "trees from the domain that is well covered",
    "--target": "trees from the new domain",
    "--source-test": "gold trees that score each regime on the source",
    "--target-test": "gold trees that score each regime on the target",
}


class Command(FileCommand):
    help = "Compare ways to adapt a parser from a source domain to a target."

    def add_arguments(self, parser: CommandParser) -> None:
        for option, meaning in _FILES.items():
            parser.add_argument(option, type=Path, required=True, metavar="FILE", help=meaning)
        parser.add_argument(
            "--target-dev",
            type=Path,
            metavar="FILE",
            help="picks the winner (default: a seeded tenth of the target)",
        )
        parser.add_argument(
            "--raw",
            type=Path,
            metavar="FILE",
            help="target text to self-train on (default: the target, with its trees hidden)",
        )
        parser.add_argument(
            "--regimes", default=",".join(REGIMES), metavar="A,B", help="(default: %(default)s)"
        )
        parser.add_argument("--by", default="subdomain", metavar="KEY", help="the target's groups")
        add_training_options(parser, "the most that each regime may take")
        add_encoding_option(parser)
        add_table_options(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        regimes = options["regimes"].replace(",", " ").split()
        if not regimes or not set(regimes) <= set(REGIMES):
            raise InputError(f"--regimes takes names among {', '.join(REGIMES)}.")
        check_table_options(options, ["regimes", "tests"])

        from annotator.nlp.accuracy.domains.experiment import run_regimes
        from annotator.nlp.accuracy.domains.outcomes import Findings
        from annotator.nlp.treebank.running_text import RunningText
        from annotator.nlp.treebank.scorable import check_trees
        from annotator.nlp.treebank.scoring import scheme_of

        encoding = options["encoding"]
        target_file = open_treebank(options["target"], encoding)
        target = list(target_file.sentences)
        raw = list(read_words(options["raw"], encoding)) if options["raw"] else []
        material = Material(read_file(options["source"], encoding), target, raw)
        held_out = {}
        for part, option in (
            ("dev", "target_dev"),
            ("target", "target_test"),
            ("source", "source_test"),
        ):
            path = options[option]
            held_out[part] = (
                read_file(path, encoding) if path else held_out_slice(target, options["seed"])
            )
            check_trees(RunningText(held_out[part], str(path or options["target"])), "conllx")
        settings = set_up_training(options)
        with progress_bar("Training each regime") as progress:
            outcomes = list(run_regimes(regimes, material, held_out, settings, progress))
        findings = Findings(held_out, outcomes, scheme_of(target_file.layout), options["by"])
        write_tables(findings.tables(), options, findings.to_json())
