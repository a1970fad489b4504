"""The options of the commands that train or run a parser."""

import math
from argparse import ArgumentTypeError
from typing import TYPE_CHECKING, Any

from django.core.management.base import CommandParser

from annotator.nlp.parsing.encoders import ENCODERS

if TYPE_CHECKING:
    from annotator.nlp.parsing.training import Settings

_MAX_THREADS = 256


def add_training_options(parser: CommandParser, seconds_help: str) -> None:
    """Adds --seconds, --encoder, --seed and --threads."""
    parser.add_argument(
        "--seconds",
        type=_seconds,
        metavar="N",
        help=f"{seconds_help} (default: {default_seconds(None)}, or {default_seconds('any')} "
        "with an encoder; small data needs less)",
    )
    parser.add_argument(
        "--encoder", metavar="NAME", help=f"a pretrained encoder: {' or '.join(ENCODERS)}"
    )
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="default: 0")
    add_threads_option(parser)


def add_threads_option(parser: CommandParser) -> None:
    parser.add_argument("--threads", type=_threads, default=1, metavar="N", help="default: 1")


def set_up_training(options: dict[str, Any]) -> "Settings":
    """It imports torch, which takes seconds, so check the input first."""
    from annotator.nlp.parsing.threads import use_threads
    from annotator.nlp.parsing.training import Settings

    use_threads(options["threads"])
    seconds = options["seconds"] or default_seconds(options["encoder"])
    return Settings(seconds, options["seed"], options["encoder"])


def default_seconds(encoder: str | None) -> int:
    return 900 if encoder else 240


def positive_number(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"expected a whole number above 0, found {text!r}")
    return int(text)


def _threads(text: str) -> int:
    return min(positive_number(text), _MAX_THREADS)


def _seconds(text: str) -> float:
    try:
        if 0 < float(text) < math.inf:
            return float(text)
    except ValueError:
        pass
    raise ArgumentTypeError(f"expected a number of seconds above 0, found {text!r}")
