"""Scores the detector of zero subjects beside the majority class and a parser."""

import argparse
import time
from pathlib import Path

from annotator.nlp.parsing.threads import use_threads
from annotator.nlp.parsing.training import Settings, train
from annotator.nlp.progress import no_progress
from annotator.nlp.treebank.reading import read_file
from annotator.nlp.treebank.running_text import RunningText
from annotator.nlp.treebank.tree import Tree
from annotator.nlp.zerosubjects.detector import Detector
from annotator.nlp.zerosubjects.impersonal import starter_list
from annotator.nlp.zerosubjects.parses import fair_parses
from annotator.nlp.zerosubjects.questions import Questions, gold_verbs
from annotator.nlp.zerosubjects.report import score_tables
from annotator.nlp.zerosubjects.trials import Parses, answers_of
from annotator.nlp.zerosubjects.verbs import VerbClasses
from benchmarks.tables import print_table

TREEBANKS = ("polish", "slovene", "partut")


def measure(name: str, training: list[Tree], test: RunningText, parser_seconds: int) -> None:
    classes, start = VerbClasses.suited_to(training), time.process_time()
    questions = Questions.of(
        RunningText(training, name), classes, starter_list(training), no_progress
    )
    detector = Detector.train(questions, no_progress)
    seconds = time.process_time() - start
    # An agglutinate nearly always lacks a subject, and would flatter the scores.
    scored = VerbClasses(tuple(each for each in classes.names if each != "aglt"))
    verbs = gold_verbs(test, scored)
    parses: Parses = {}
    if parser_seconds:
        parser = train(training, Settings(parser_seconds, clock=time.process_time))
        parses = fair_parses(parser, test, verbs, no_progress)
    answers = answers_of(detector, test, verbs, parses, no_progress)
    print(f"\n{name}: {len(verbs):,} verbs ({scored}); trained in {seconds:.1f} CPU-s")
    for table in score_tables(test, scored, [answers], ""):
        print(f"\n{table.note}\n")
        rows = ([row.label, *(cell.value for cell in row.cells)] for row in table.rows)
        print_table([table.heading, *table.columns], rows)


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--data", type=Path, required=True, help="the reference treebanks")
    options.add_argument("--dev", action="store_true", help="score on dev data, for tuning")
    options.add_argument("--only", choices=TREEBANKS, nargs="+", default=TREEBANKS)
    options.add_argument("--parser-seconds", type=int, default=0, help="to train a parser too")
    arguments = options.parse_args()
    use_threads(1)
    for name in arguments.only:
        training = read_file(arguments.data / name / "train.conllu")
        if arguments.dev:
            test = training[9::10]
            del training[9::10]
        else:
            test = read_file(arguments.data / name / "test.conllu")
        measure(name, training, RunningText(test, name), arguments.parser_seconds)


if __name__ == "__main__":
    main()
