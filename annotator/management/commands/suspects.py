"""`treemend suspects`: the arcs of a treebank that are likeliest to be mistakes."""

from itertools import islice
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
from annotator.nlp.treebank.reading import open_treebank
from annotator.nlp.treebank.structure import is_whole_tree
from annotator.nlp.treebank.tree import Tree


class Command(FileCommand):
    help = "Rank the arcs of a treebank by how likely each is to be wrong."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("files", type=Path, nargs="+", metavar="FILE")
        parser.add_argument(
            "--top", type=positive_number, default=100, metavar="N", help="default: 100"
        )
        add_training_options(parser, "to train the parsers that judge it, in all")
        add_json_option(parser)
        add_encoding_option(parser)
        add_output_option(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        from annotator.nlp.search.second_opinions import second_opinions
        from annotator.nlp.search.suspects import rank_suspects

        placed = _whole_trees(options["files"], options["encoding"])
        sentences = [sentence for _, sentence in placed]
        settings = set_up_training(options)
        with progress_bar("Asking parsers") as progress:
            opinions = second_opinions(sentences, settings, progress)
        listed: list[dict[str, Any]] = []
        for suspect in islice(rank_suspects(sentences, opinions), options["top"]):
            (path, sentence), word = placed[suspect.sentence], suspect.word
            listed.append(
                {
                    "place": f"{path}:{sentence.line_of(word.id)}",
                    "sent_id": sentence.comment("sent_id"),
                    **{name: getattr(word, name) for name in ("id", "form", "head", "deprel")},
                    "score": round(suspect.score, 4),
                    "reasons": [reason.text for reason in suspect.reasons],
                }
            )
        if options["json"]:
            write_json(listed, options["output"])
        else:
            line = "{place}: “{form}” as {deprel} of word {head}. "
            lines = (line.format(**each) + " ".join(each["reasons"]) + "\n" for each in listed)
            write_result(lines, options["output"])


def _whole_trees(paths: list[Path], encoding: str | None) -> list[tuple[Path, Tree]]:
    placed = [
        (path, sentence)
        for path in paths
        for sentence in open_treebank(path, encoding).sentences
        if is_whole_tree(sentence, several_roots=True)
    ]
    if not placed:
        raise InputError(
            f"{paths[0]}:1: no sentence has a whole tree; `treemend validate` says why"
        )
    return placed
