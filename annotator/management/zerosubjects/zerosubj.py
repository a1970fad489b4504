"""`treemend zerosubj`: find finite verbs whose subject is unexpressed."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from django.core.management.base import CommandParser

from annotator.management.file_command import add_output_option, progress_bar, write_result
from annotator.management.subcommands import CommandWithActions, Options, add_model_option
from annotator.management.table_output import add_table_options, check_table_options, write_tables
from annotator.management.text_files import read_running_text, read_typed_lines
from annotator.nlp.errors import InputError
from annotator.nlp.model_folder import check_target
from annotator.nlp.progress import Progress, part_of
from annotator.nlp.treebank.reading import open_treebank
from annotator.nlp.treebank.tree import Tree
from annotator.nlp.treebank.writing import write_treebank
from annotator.nlp.zerosubjects.impersonal import read_entries, starter_list
from annotator.nlp.zerosubjects.modes import MODES, THRESHOLDS
from annotator.nlp.zerosubjects.verbs import VerbClasses, checked_for_tags, has_tree

if TYPE_CHECKING:
    from annotator.nlp.treebank.running_text import RunningText
    from annotator.nlp.zerosubjects.detector import Detector
    from annotator.nlp.zerosubjects.questions import Questions, Verb
    from annotator.nlp.zerosubjects.trials import Parses


class Command(CommandWithActions):
    help = "Find verbs with a dropped subject, from words and tags alone."
    actions = {
        "train": "learn from trees",
        "apply": "print the file with ZeroSubject=Yes or No on each finite verb",
        "evaluate": "score a model against trees",
        "report": "cross-validate, with baselines and a learning curve",
        "suspects": "list trees that seem to lack a subject, or to have one too many",
        "rules": "print a model's readable rules",
        "impersonal": "print a model's list of impersonal verbs, to edit",
    }
    without_file = ("rules", "impersonal")

    def add_arguments(self, parser: CommandParser) -> None:
        actions = self.add_actions(parser)
        add_model_option(actions["train"], "the folder to save it in")
        add_model_option(actions["suspects"], "(default: cross-validate on FILE)", required=False)
        for name in ("apply", "evaluate", "rules", "impersonal"):
            add_model_option(actions[name], "made by `zerosubj train`")
        for name in ("train", "apply", "evaluate", "report", "suspects"):
            actions[name].add_argument(
                "--verbs",
                default="",
                metavar="A,B",
                help="the verb classes: features, XPOS classes or XPOS prefixes, such as "
                "VerbForm=Fin or fin,praet or 'Vm*' (default: the model's, or to suit FILE)",
            )
            actions[name].add_argument(
                "--impersonal",
                type=Path,
                metavar="FILE",
                help="verbs with no subject to drop, a lemma a line (default: the model's list)",
            )
        for name in ("apply", "evaluate"):
            actions[name].add_argument("--mode", choices=MODES, default="balanced")
        actions["apply"].add_argument(
            "--pronouns", action="store_true", help="add the dropped pronouns as empty nodes"
        )
        for name in ("evaluate", "report"):
            actions[name].add_argument(
                "--parser", type=Path, metavar="DIR", help="a baseline, and the predicted tags"
            )
        for name in ("apply", "impersonal"):
            add_output_option(actions[name])
        for name in ("evaluate", "report", "suspects", "rules"):
            add_table_options(actions[name])

    def train(self, options: Options) -> None:
        from annotator.nlp.zerosubjects.detector import Detector

        check_target(options["model"])
        with progress_bar("Training") as progress:
            questions = _questions(options, part_of(progress, 0, 0.7))
            Detector.train(questions, part_of(progress, 0.7, 1)).save(options["model"])
        learned = f"learned from {len(questions.verbs):,} verbs ({questions.classes})"
        print(f"{options['model']}: {learned}", file=sys.stderr)

    def apply(self, options: Options) -> None:
        treebank = open_treebank(options["file"], options["encoding"])
        if treebank.layout.conllx:
            raise InputError(f"{options['file']}: the marks go into MISC, which CoNLL-X lacks.")
        layout = treebank.layout.with_columns(["DEPS", "MISC"] if options["pronouns"] else ["MISC"])
        write_result(
            write_treebank(_applied(treebank.sentences, options), layout), options["output"]
        )

    def evaluate(self, options: Options) -> None:
        from annotator.nlp.zerosubjects.questions import gold_verbs
        from annotator.nlp.zerosubjects.report import measures, score_tables
        from annotator.nlp.zerosubjects.trials import answers_of

        detector, text = _detector(options), _text(options)
        verbs = gold_verbs(text, detector.classes)
        with progress_bar("Scoring") as progress:
            parses = _parses(options, text, verbs, progress)
            answers = answers_of(detector, text, verbs, parses, progress)
        tables = score_tables(text, detector.classes, [answers], f"On {text.name}.")
        cells = measures(verbs, [each.chance > THRESHOLDS[options["mode"]] for each in answers])
        keys = ("accuracy", "precision", "recall", "F1")
        scores = {key: cell.value or 0.0 for key, cell in zip(keys, cells, strict=True)}
        details = [table.to_json() for table in tables]
        write_tables(tables, options, {"verbs": len(verbs), **scores, "tables": details})

    def report(self, options: Options) -> None:
        from annotator.nlp.zerosubjects.report import curve_table, method_of, score_tables
        from annotator.nlp.zerosubjects.trials import cross_validated

        check_table_options(options, ["scores", "parser", "classes", "curve"])
        with progress_bar("Cross-validating") as progress:
            questions = _questions(options, part_of(progress, 0, 0.1))
            text = questions.text
            parses = _parses(options, text, questions.verbs, part_of(progress, 0.1, 0.2))
            rounds = cross_validated(questions, parses, part_of(progress, 0.2, 0.9))
            curve = curve_table(questions, part_of(progress, 0.9, 1))
        tables = score_tables(text, questions.classes, rounds, method_of(rounds))
        write_tables([*tables, curve], options)

    def suspects(self, options: Options) -> None:
        from annotator.nlp.zerosubjects.questions import gold_verbs
        from annotator.nlp.zerosubjects.suspects import suspect_table, suspects
        from annotator.nlp.zerosubjects.trials import answers_of, cross_validated

        check_table_options(options, ["suspects"])
        with progress_bar("Looking") as progress:
            if options["model"]:
                detector, text = _detector(options), _text(options)
                answers = answers_of(
                    detector, text, gold_verbs(text, detector.classes), {}, progress
                )
            else:
                questions = _questions(options, part_of(progress, 0, 0.3))
                text, rest = questions.text, part_of(progress, 0.3, 1)
                [answers] = cross_validated(questions, {}, rest, repeated=False)
        write_tables([suspect_table(text, suspects(text, answers))], options)

    def rules(self, options: Options) -> None:
        from annotator.nlp.zerosubjects.report import rule_table

        write_tables([rule_table(_detector(options))], options)

    def impersonal(self, options: Options) -> None:
        write_result((f"{entry}\n" for entry in _detector(options).impersonal), options["output"])


def _applied(sentences: Iterator[Tree], options: Options) -> Iterator[Tree]:
    from annotator.nlp.zerosubjects.detector import marked
    from annotator.nlp.zerosubjects.restoring import with_pronouns

    detector, path = _detector(options), options["file"]
    impersonal = set(detector.impersonal)
    for sentence in checked_for_tags(sentences, str(path), detector.classes):
        result = marked(sentence, detector.judge(sentence), options["mode"])
        if options["pronouns"] and not has_tree(sentence):
            raise InputError(
                f"{path}:{sentence.line}: --pronouns attaches to a whole tree, and this sentence "
                "lacks a HEAD or a DEPREL. Parse the file first."
            )
        yield (
            with_pronouns(result, detector.pronouns, impersonal) if options["pronouns"] else result
        )


def _text(options: Options) -> "RunningText":
    return read_running_text(options["file"], options["encoding"])


def _questions(options: Options, progress: Progress) -> "Questions":
    from annotator.nlp.zerosubjects.questions import Questions

    text, listed = _text(options), _listed(options)
    classes = VerbClasses.read(options["verbs"]) or VerbClasses.suited_to(text.sentences)
    impersonal = starter_list(text.sentences) if listed is None else listed
    return Questions.of(text, classes, impersonal, progress)


def _detector(options: Options) -> "Detector":
    from annotator.nlp.zerosubjects.detector import Detector

    detector = Detector.load(options["model"])
    if classes := VerbClasses.read(options.get("verbs", "")):
        detector = replace(detector, classes=classes)
    listed = _listed(options)
    return detector if listed is None else replace(detector, impersonal=listed)


def _listed(options: Options) -> tuple[str, ...] | None:
    path = options.get("impersonal")
    return read_entries(read_typed_lines(path), str(path)) if path else None


def _parses(
    options: Options, text: "RunningText", verbs: Sequence["Verb"], progress: Progress
) -> "Parses":
    if not options["parser"]:
        return {}
    from annotator.nlp.parsing.parser import Parser
    from annotator.nlp.parsing.threads import use_threads
    from annotator.nlp.zerosubjects.parses import fair_parses

    use_threads(1)
    if parses := fair_parses(Parser.load(options["parser"]), text, verbs, progress):
        return parses
    raise InputError(f"{options['parser']}: it trained on all of {text.name}; test on other text.")
