"""The option that tells patterns and rules how often training had each word."""

from collections import Counter
from collections.abc import Collection
from pathlib import Path
from typing import Any

from django.core.management.base import CommandParser

from annotator.nlp.errors import InputError
from annotator.nlp.search.features import FREQUENCY
from annotator.nlp.spelling import rough_key
from annotator.nlp.treebank.reading import open_treebank


def add_frequency_option(parser: CommandParser) -> None:
    parser.add_argument(
        "--train",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help=f"a training file, in which {FREQUENCY} counts a word; may be repeated",
    )


def read_frequencies(options: dict[str, Any], features: Collection[str] = ()) -> Counter[str]:
    """`features` are those that the patterns read."""
    if FREQUENCY in features and not options["train"]:
        raise InputError(f"{FREQUENCY} counts a word in training; name that file with --train.")
    treebanks = (open_treebank(path, options["encoding"]) for path in options["train"])
    sentences = (sentence for treebank in treebanks for sentence in treebank.sentences)
    return Counter(rough_key(word.form) for sentence in sentences for word in sentence.words)
