"""The options and the reading that the commands which score files share."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from django.core.management.base import CommandParser

from annotator.management.text_files import read_running_text
from annotator.nlp.treebank.reading import open_treebank

if TYPE_CHECKING:
    from annotator.nlp.treebank.scoring import Judgement


def add_scoring_options(parser: CommandParser) -> None:
    parser.add_argument(
        "--scheme",
        choices=["ud", "conllx"],
        help="ud follows the CoNLL 2018 scorer; conllx compares whole labels and allows several "
        "roots (default: by the gold file's format)",
    )
    parser.add_argument("--no-punct", action="store_true", help="leave punctuation out")


def judge_files(
    gold_path: Path, system_paths: Sequence[Path], options: dict[str, Any], *, trees: bool = True
) -> list["Judgement"]:
    """Judge each system file. With `trees`, every sentence must be a whole tree."""
    from annotator.nlp.treebank.running_text import RunningText
    from annotator.nlp.treebank.scorable import check_trees
    from annotator.nlp.treebank.scoring import Judgement, scheme_of

    treebank = open_treebank(gold_path, options["encoding"])
    scheme = options["scheme"] or scheme_of(treebank.layout)
    gold = RunningText(list(treebank.sentences), str(gold_path))
    systems = [read_running_text(path, options["encoding"]) for path in system_paths]
    judgements = [Judgement(gold, system, scheme, not options["no_punct"]) for system in systems]
    if trees:
        for text in (gold, *systems):
            check_trees(text, scheme)
    return judgements
