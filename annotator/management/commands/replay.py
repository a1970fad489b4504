"""`treemend replay`: the learning curve that correcting a gold file would give."""

import time
from itertools import chain
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from annotator.management.file_command import (
    FileCommand,
    add_encoding_option,
    add_json_option,
    add_output_option,
    progress_bar,
    write_json,
    write_result,
)
from annotator.management.training_options import (
    add_training_options,
    positive_number,
    set_up_training,
)
from annotator.nlp.errors import InputError
from annotator.nlp.progress import part_of
from annotator.nlp.treebank.reading import Treebank, open_treebank
from annotator.nlp.treebank.scoring import scheme_of, score
from annotator.nlp.treebank.tree import BLANK, Tree


class Command(FileCommand):
    help = "Simulate the correction loop, with gold trees as the corrections."

    def add_arguments(self, parser: CommandParser) -> None:
        for name, meaning in (
            ("--start", "what the first model learns"),
            ("--pool", "gold trees to correct"),
            ("--test", "gold trees to score every model on"),
        ):
            parser.add_argument(name, type=Path, required=True, metavar="FILE", help=meaning)
        parser.add_argument(
            "--batch",
            type=positive_number,
            default=25,
            metavar="N",
            help="sentences for each update, or with questions words (default: 25)",
        )
        parser.add_argument(
            "--order",
            choices=("doubt", "file", "random", "questions"),
            default="random",
            help="default: random",
        )
        parser.add_argument(
            "--model", type=Path, metavar="DIR", help="a first model, already trained on --start"
        )
        add_training_options(parser, "the most that the first model, or an update, may take")
        add_encoding_option(parser)
        add_json_option(parser)
        add_output_option(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        rows = _curve(options)
        if options["json"]:
            write_json(rows, options["output"])
        else:
            lines: list[list[Any]] = [list(rows[0]), *(list(row.values()) for row in rows)]
            table = ("".join(f"{cell:>12}" for cell in line) + "\n" for line in lines)
            write_result(table, options["output"])


def _curve(options: dict[str, Any]) -> list[dict[str, float]]:
    names = ("start", "pool", "test")
    files = {name: open_treebank(options[name], options["encoding"]) for name in names}
    start, pool, test = (_gold(files[name], options[name]) for name in names)
    scheme = scheme_of(files["test"].layout)
    held_out = frozenset(sentence.text_hash for sentence in test)
    start = [sentence for sentence in start if sentence.text_hash not in held_out]
    if not start:
        raise InputError(
            f"{options['start']}: the test file holds all these sentences; use another"
        )

    from annotator.nlp.parsing.parser import Parser
    from annotator.nlp.parsing.replay import Loop, Step
    from annotator.nlp.parsing.training import train

    settings = set_up_training(options)
    loop = Loop(options["batch"], options["order"], settings, held_out)
    with progress_bar("Replaying") as progress:
        began = time.monotonic()
        if options["model"]:
            parser = Parser.load(options["model"])
        else:
            parser = train(start, settings, progress=part_of(progress, 0, 0.5))
        first = Step(parser, seconds=time.monotonic() - began)
        rows = []
        for step in chain([first], loop.play(parser, start, pool, part_of(progress, 0.5, 1))):
            parsed = list(step.parser.annotate(test))
            rows.append(step.row(score(test, parsed, scheme=scheme)["LAS"]))
    return rows


def _gold(treebank: Treebank, path: Path) -> list[Tree]:
    sentences = list(treebank.sentences)
    for sentence in sentences:
        if all(word.head == BLANK for word in sentence.words):
            raise InputError(
                f"{path}:{sentence.line}: this sentence has no tree; replay needs gold trees"
            )
    return sentences
