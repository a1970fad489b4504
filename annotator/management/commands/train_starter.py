"""`treemend train_starter`: the model that ships in the package, from many treebanks."""

import csv
import gzip
import math
import time
from pathlib import Path
from typing import TYPE_CHECKING, Any

from django.core.management.base import CommandParser

from annotator.management.file_command import FileCommand, progress_bar
from annotator.management.training_options import add_threads_option, positive_number
from annotator.nlp.errors import InputError
from annotator.nlp.model_folder import check_target, opened
from annotator.nlp.parsing.starter_files import language_of
from annotator.nlp.treebank.reading import read_text
from annotator.nlp.treebank.tree import Tree

if TYPE_CHECKING:
    from annotator.nlp.parsing.model import Model

_PATTERN = "*-train.conllu.gz"
_CREDITS = """\
# The starter's credits

The files in this folder are licensed under
[CC BY-SA 4.0](https://creativecommons.org/licenses/by-sa/4.0/). They were trained on parts of
these [Universal Dependencies](https://universaldependencies.org) treebanks, and hold none of
their sentences. The network reads the vectors of XLM-R (Conneau et al., 2020; MIT licence), which
is not included.

| Treebank | Commit | Licence | Contributors |
|---|---|---|---|
"""
_CREDIT_COLUMNS = ("treebank", "commit", "licence", "contributors")


class Command(FileCommand):
    help = "Train the starter that ships with Treemend."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument(
            "data", type=Path, metavar="DIR", help=f"holds credits.tsv, and {_PATTERN} by language"
        )
        parser.add_argument("--model", type=Path, required=True, metavar="DIR", help="save it here")
        parser.add_argument(
            "--from",
            dest="start",
            type=Path,
            metavar="DIR",
            help="go on from this starter's network",
        )
        parser.add_argument(
            "--epochs", type=positive_number, default=9, metavar="N", help="default: 9"
        )
        parser.add_argument(
            "--adapter-epochs",
            type=positive_number,
            default=2,
            metavar="N",
            help="those that follow, which also adapt the encoder; default: 2",
        )
        parser.add_argument(
            "--seconds", type=positive_number, metavar="N", help="the most that training may take"
        )
        parser.add_argument(
            "--tables-only",
            action="store_true",
            help="keep the network in --model, and make only each language's tables again",
        )
        parser.add_argument(
            "--segmenters-only",
            action="store_true",
            help="make only the segmenters, for Chinese, Japanese, Thai and Vietnamese",
        )
        parser.add_argument("--seed", type=int, default=0, metavar="N", help="default: 0")
        add_threads_option(parser)

    def handle(self, *, data: Path, model: Path, **options: Any) -> None:
        check_target(model)
        credits = _credits(data / "credits.tsv")
        treebanks = _treebanks(data)

        from annotator.nlp.parsing.starter_training import with_tables
        from annotator.nlp.parsing.threads import use_threads
        from annotator.nlp.rawtext.contractions import build_contractions
        from annotator.nlp.rawtext.starter_segmenters import build_segmenters

        use_threads(options["threads"])
        if not options["tables_only"]:
            build_segmenters(treebanks, model)
        if options["segmenters_only"]:
            return
        trained = _read(model) if options["tables_only"] else _trained(treebanks, model, options)
        with_tables(trained, treebanks).save(model)
        build_contractions(treebanks, model)
        (model / "CREDITS.md").write_text(credits, "utf-8")
        message = f"The starter for {len(treebanks)} languages is in {model}."
        self.stderr.write(message, style_func=str)


def _trained(treebanks: dict[str, list[Tree]], folder: Path, options: dict[str, Any]) -> "Model":
    """Each stage is saved, so that --from or --tables-only can take over from it."""
    from annotator.nlp.parsing.run import Run
    from annotator.nlp.parsing.starter_training import SHAPE, Starter, adapt_encoder, train_network

    start = _read(options["start"]) if options["start"] else SHAPE
    with progress_bar("Training") as progress:
        run = Run.start(options["seconds"] or math.inf, options["seed"], time.monotonic, progress)
        first = run.stage(0, 0.5, time_share=0.45)
        model = train_network(treebanks, options["epochs"], first, start)
        Starter(model, {}).save(folder)
        model = adapt_encoder(model, treebanks, options["adapter_epochs"], run.stage(0.5, 1))
    Starter(model, {}).save(folder)
    return model


def _read(starter: Path) -> "Model":
    from annotator.nlp.parsing.storage import read_model

    with opened(starter) as folder:
        return read_model(folder)[0]


def _treebanks(folder: Path) -> dict[str, list[Tree]]:
    treebanks: dict[str, list[Tree]] = {}
    for file in sorted(folder.glob(_PATTERN)):
        sentences = read_text(gzip.decompress(file.read_bytes()).decode(), str(file))
        treebanks.setdefault(language_of(file.name), []).extend(sentences)
    if not treebanks:
        raise InputError(f"{folder}: there is no file named like it_pud-train.conllu.gz")
    return treebanks


def _credits(file: Path) -> str:
    table = csv.DictReader(file.read_text("utf-8").splitlines(), delimiter="\t")
    if not set(_CREDIT_COLUMNS) <= set(table.fieldnames or ()):
        raise InputError(f"{file}:1: expected the columns {', '.join(_CREDIT_COLUMNS)}")
    rows = (" | ".join(row[column] for column in _CREDIT_COLUMNS) for row in table)
    return _CREDITS + "".join(f"| {row} |\n" for row in rows)
