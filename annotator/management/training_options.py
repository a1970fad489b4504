"""The options of the commands that train or run a parser."""

import math
import sys
from argparse import ArgumentTypeError
from typing import TYPE_CHECKING, Any

from django.core.management.base import CommandParser

from annotator.management.file_command import progress_bar
from annotator.nlp.parsing.encoder_files import EncoderUnavailable, download, is_downloaded
from annotator.nlp.parsing.encoders import ENCODERS, NO_ENCODER, default_encoder, find_encoder

if TYPE_CHECKING:
    from annotator.nlp.parsing.training import Settings

_MAX_THREADS = 256


def add_training_options(parser: CommandParser, seconds_help: str) -> None:
    """Adds --seconds, --encoder, --lang, --seed and --threads."""
    parser.add_argument(
        "--seconds",
        type=_seconds,
        metavar="N",
        help=f"{seconds_help} (default: {default_seconds('any')}, or {default_seconds(None)} "
        "for the small parser; small data needs less)",
    )
    parser.add_argument(
        "--encoder",
        metavar="NAME",
        help=f"{' or '.join(ENCODERS)}; the first is the default, and builds on the starter. "
        f"{NO_ENCODER} gives the small parser",
    )
    add_language_option(parser)
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="default: 0")
    add_threads_option(parser)


def add_language_option(parser: CommandParser) -> None:
    parser.add_argument(
        "--lang", metavar="CODE", help="the language, such as it, for the starter's sake"
    )


def add_threads_option(parser: CommandParser) -> None:
    parser.add_argument("--threads", type=_threads, default=1, metavar="N", help="default: 1")


def set_up_training(options: dict[str, Any]) -> "Settings":
    """It imports torch, which takes seconds, so check the input first."""
    from annotator.nlp.parsing.threads import use_threads
    from annotator.nlp.parsing.training import Settings

    use_threads(options["threads"])
    encoder = chosen_encoder(options["encoder"])
    seconds = options["seconds"] or default_seconds(encoder)
    return Settings(seconds, options["seed"], encoder, language=options["lang"])


def chosen_encoder(asked: str | None) -> str | None:
    """The encoder to train on, now on disk. If the default cannot be had, there is none."""
    name = None if asked == NO_ENCODER else asked or default_encoder()
    try:
        fetch_encoder(name)
    except EncoderUnavailable as error:
        if asked:
            raise
        print(f"Using the small parser, which is less accurate: {error}", file=sys.stderr)
        return None
    return name


def fetch_encoder(name: str | None) -> None:
    """Download an encoder, with a progress bar, unless it is on disk."""
    if name and not is_downloaded(encoder := find_encoder(name)):
        print(f"Downloading the encoder, once. {encoder.description}.", file=sys.stderr)
        with progress_bar("Downloading") as progress:
            download(encoder, progress)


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
