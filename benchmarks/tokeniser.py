"""Scores the tokeniser on raw text: each test set's sentences, joined with spaces."""

import argparse
import time
from collections.abc import Iterator
from pathlib import Path

from annotator.nlp.rawtext.tokeniser import Tokeniser
from annotator.nlp.treebank.reading import read_file
from annotator.nlp.treebank.scoring import score
from annotator.nlp.treebank.tree import Tree
from benchmarks.tables import print_heading, print_row

FEW_SENTENCES = 50
MEASURES = ("Tokens", "Words", "Sentences")

Split = tuple[str, list[Tree], list[Tree]]


def splits(data: Path, dev: bool) -> Iterator[Split]:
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


def _every_tenth(name: str, sentences: list[Tree]) -> Split:
    kept = [sentence for index, sentence in enumerate(sentences) if index % 10 != 9]
    return name, kept, sentences[9::10]


def measure(train: list[Tree], gold: list[Tree]) -> list[str]:
    text = " ".join(sentence.text for sentence in gold)
    start = time.process_time()
    tokeniser = Tokeniser.train(train)
    trained = time.process_time()
    system = list(tokeniser.split(text))
    speed = sum(len(sentence.words) for sentence in system) / (time.process_time() - trained)
    scores = score(gold, system)
    return [*(f"{scores[key]:.2f}" for key in MEASURES), f"{trained - start:.1f}", f"{speed:,.0f}"]


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--data", type=Path, required=True, help="the reference treebanks")
    options.add_argument("--dev", action="store_true", help="score on dev data, for tuning")
    arguments = options.parse_args()
    columns = ["Treebank", "Sentences learned", *MEASURES, "Training, CPU-s", "Words a second"]
    print_heading(*columns)
    for name, train, gold in splits(arguments.data, arguments.dev):
        few = train[:: len(train) // FEW_SENTENCES][:FEW_SENTENCES]
        for learned in ([], few, train):
            print_row(name, f"{len(learned):,}", *measure(learned, gold))


if __name__ == "__main__":
    main()
