"""Scores the tokeniser on raw text: each test set's sentences, joined with spaces."""

import argparse
import gzip
import time
from collections.abc import Iterator
from pathlib import Path

from annotator.nlp.parsing.encoders import STARTER_ENCODER
from annotator.nlp.rawtext.tokeniser import Tokeniser
from annotator.nlp.treebank.reading import read_file, read_text
from annotator.nlp.treebank.scoring import score
from annotator.nlp.treebank.tree import Tree
from benchmarks.tables import print_heading, print_row

FEW_SENTENCES = 50
MEASURES = ("Tokens", "Words", "Sentences")
TIMES = ("Training, CPU-s", "Words a second")

Split = tuple[str, list[Tree], list[Tree]]


def spaced_splits(data: Path, dev: bool) -> Iterator[Split]:
    """Each treebank's name, its training sentences and its held-out ones."""
    partut = data / "partut"
    held_out = "dev.conllu" if dev else "test.conllu"
    yield "partut", read_file(partut / "train.conllu"), read_file(partut / held_out)
    for name in ("polish", "slovene"):
        train = read_file(data / name / "train.conllu")
        yield _every_tenth(name, train) if dev else (name, train, read_file(data / name / held_out))
    # Hebrew comes as one file, whose last fifth serves as its test set.
    hebrew = read_file(data / "rtl" / "hebrew.conllu")
    cut = len(hebrew) * 4 // 5
    yield _every_tenth("rtl", hebrew[:cut]) if dev else ("rtl", hebrew[:cut], hebrew[cut:])


def segmented_splits(data: Path, dev: bool) -> Iterator[Split]:
    for name in ("zh_gsd", "ja_gsd", "th_tud", "vi_vtb"):
        train = _read_packed(data / "starter" / f"{name}-train.conllu.gz")
        test = data / "starter" / f"{name}-test.conllu.gz"
        yield _every_tenth(name, train) if dev else (name, train, _read_packed(test))


def _read_packed(path: Path) -> list[Tree]:
    return read_text(gzip.decompress(path.read_bytes()).decode(), str(path))


def _every_tenth(name: str, sentences: list[Tree]) -> Split:
    kept = [sentence for index, sentence in enumerate(sentences) if index % 10 != 9]
    return name, kept, sentences[9::10]


def measure(untrained: Tokeniser, train: list[Tree], gold: list[Tree]) -> list[str]:
    text = " ".join(sentence.text for sentence in gold)
    start = time.process_time()
    tokeniser = untrained.updated(train, ())
    trained = time.process_time()
    system = list(tokeniser.split(text))
    speed = sum(len(sentence.words) for sentence in system) / (time.process_time() - trained)
    scores = score(gold, system)
    return [*(f"{scores[key]:.2f}" for key in MEASURES), f"{trained - start:.1f}", f"{speed:,.0f}"]


def print_spaced(data: Path, dev: bool) -> None:
    print_heading("Treebank", "Sentences learned", *MEASURES, *TIMES)
    for name, train, gold in spaced_splits(data, dev):
        few = train[:: len(train) // FEW_SENTENCES][:FEW_SENTENCES]
        for learned in ([], few, train):
            print_row(name, f"{len(learned):,}", *measure(Tokeniser(), learned, gold))


def print_segmented(data: Path, dev: bool) -> None:
    """The starter has learned the whole training files, so it is not scored on a part of them."""
    print_heading("Treebank", "Encoder", "Segmenter", *MEASURES, *TIMES)
    for name, train, gold in segmented_splits(data, dev):
        for encoder in (None, STARTER_ENCODER):
            bare = Tokeniser(encoder=encoder, uses_starter=False)
            print_row(name, encoder or "none", "trained", *measure(bare, train, gold))
            if not dev:
                starter = Tokeniser(name.partition("_")[0], encoder)
                print_row(name, encoder or "none", "starter", *measure(starter, [], gold))


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--data", type=Path, required=True, help="the reference treebanks")
    options.add_argument("--dev", action="store_true", help="score on dev data, for tuning")
    options.add_argument(
        "--segmenter", action="store_true", help="score Chinese, Japanese, Thai and Vietnamese"
    )
    arguments = options.parse_args()
    (print_segmented if arguments.segmenter else print_spaced)(arguments.data, arguments.dev)


if __name__ == "__main__":
    main()
