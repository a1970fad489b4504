"""`treemend retag`: learn a mapping between two tagsets, and convert files with it."""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from django.core.management.base import CommandParser

from annotator.management.file_command import add_output_option, progress_bar, write_result
from annotator.management.subcommands import CommandWithActions, Options, add_model_option
from annotator.management.table_output import add_table_options, check_table_options, write_tables
from annotator.management.text_files import read_running_text
from annotator.nlp.errors import InputError
from annotator.nlp.model_folder import check_target
from annotator.nlp.progress import part_of
from annotator.nlp.tagsets.lexicon import NO_LEXICON, Lexicon
from annotator.nlp.tagsets.tagset import COLUMNS
from annotator.nlp.treebank.reading import open_treebank
from annotator.nlp.treebank.tree import Tree
from annotator.nlp.treebank.writing import write_treebank

if TYPE_CHECKING:
    from annotator.nlp.tagsets.parallel import ParallelText

_STRETCHES_NAMED = 20


class Command(CommandWithActions):
    help = "Learn to convert one tagset to another, and convert files."
    actions = {
        "train": "learn from text that is tagged both ways",
        "apply": "print the file with its target columns replaced",
        "evaluate": "score a model on text that is tagged both ways",
        "report": "cross-validate, with a learning curve and the top confusions",
        "rules": "print a model's decision tree",
    }
    without_file = ("rules",)

    def add_arguments(self, parser: CommandParser) -> None:
        actions = self.add_actions(parser)
        for name in ("train", "report"):
            for option, side in (("--from", "source"), ("--to", "target")):
                actions[name].add_argument(
                    option,
                    dest=side,
                    choices=COLUMNS,
                    required=True,
                    type=str.lower,
                    help=f"the columns of the {side} tags",
                )
        for name in ("train", "evaluate", "report"):
            actions[name].add_argument(
                "other",
                type=Path,
                nargs="?",
                metavar="TARGET_FILE",
                help="the same text with the target tags, if FILE lacks them",
            )
        for name in ("apply", "evaluate", "report"):
            actions[name].add_argument(
                "--lexicon",
                type=Path,
                metavar="FILE",
                help="each word's possible target tags: a word and its tags a line, with tabs",
            )
        add_model_option(actions["train"], "the folder to save it in")
        for name in ("apply", "evaluate", "rules"):
            add_model_option(actions[name], "made by `retag train`")
        add_output_option(actions["apply"])
        for name in ("evaluate", "report", "rules"):
            add_table_options(actions[name])

    def train(self, options: Options) -> None:
        from annotator.nlp.tagsets.converter import Converter
        from annotator.nlp.tagsets.examples import Examples
        from annotator.nlp.tagsets.report import quoted, unaligned_summary

        check_target(options["model"])
        text = _parallel_text(options, options["source"], options["target"])
        for stretch in text.unaligned[:_STRETCHES_NAMED]:
            print(f"{stretch.place}: does not align: {quoted(stretch.forms)}", file=sys.stderr)
        if text.unaligned:
            print(unaligned_summary(text.unaligned), "`retag report` lists them.", file=sys.stderr)
        with progress_bar("Training") as progress:
            examples = Examples.of(text, part_of(progress, 0, 0.25))
            Converter.train(examples, part_of(progress, 0.25, 1)).save(options["model"])
        print(f"{options['model']}: learned from {len(examples.words):,} words", file=sys.stderr)

    def apply(self, options: Options) -> None:
        from annotator.nlp.tagsets.converter import Converter

        converter, path = Converter.load(options["model"]), options["file"]
        treebank = open_treebank(path, options["encoding"])
        layout = treebank.layout.with_columns(converter.target.columns.upper().split("+"))
        untagged = 0

        def sentences() -> Iterator[Tree]:
            nonlocal untagged
            for converted in converter.convert(treebank.sentences, str(path), _lexicon(options)):
                untagged += converted.choices.count(None)
                yield converted.sentence

        write_result(write_treebank(sentences(), layout), options["output"])
        if untagged:
            print(f"{path}: words left alone, having no source tag: {untagged:,}", file=sys.stderr)

    def evaluate(self, options: Options) -> None:
        from annotator.nlp.tagsets import report
        from annotator.nlp.tagsets.converter import Converter
        from annotator.nlp.tagsets.examples import tagged_words

        converter = Converter.load(options["model"])
        text = _parallel_text(options, converter.source.columns, converter.target.columns)
        words = tagged_words(text, converter.source)
        if not words:
            raise InputError(f"{text.name}: no word has both {text.source} and {text.target}.")
        outcomes = report.outcomes_of(converter, words, _lexicon(options))
        tables = [
            report.accuracy_table(outcomes, f"On {text.name}."),
            report.confusion_table(outcomes),
        ]
        write_tables([*tables, *report.unaligned_tables(text.unaligned)], options)

    def report(self, options: Options) -> None:
        from annotator.nlp.tagsets.examples import Examples
        from annotator.nlp.tagsets.report import cross_validation, unaligned_tables

        text = _parallel_text(options, options["source"], options["target"])
        unaligned, lexicon = unaligned_tables(text.unaligned), _lexicon(options)
        check_table_options(
            options, ["accuracy", "curve", "confusions", *(t.key for t in unaligned)]
        )
        with progress_bar("Cross-validating") as progress:
            examples = Examples.of(text, part_of(progress, 0, 0.05))
            tables = cross_validation(examples, lexicon, part_of(progress, 0.05, 1))
        write_tables([*tables, *unaligned], options)

    def rules(self, options: Options) -> None:
        from annotator.nlp.tagsets.converter import Converter
        from annotator.nlp.tagsets.report import rule_table

        write_tables([rule_table(Converter.load(options["model"]))], options)


def _parallel_text(options: Options, source: str, target: str) -> "ParallelText":
    from annotator.nlp.tagsets.parallel import ParallelText

    paths = filter(None, (options["file"], options["other"]))
    text, *other = (read_running_text(path, options["encoding"]) for path in paths)
    if other:
        return ParallelText.from_texts(text, other[0], source, target)
    return ParallelText.from_columns(text, source, target)


def _lexicon(options: Options) -> Lexicon:
    if not (path := options["lexicon"]):
        return NO_LEXICON
    with path.open("rb") as stream:
        return Lexicon.read(stream, str(path))
