"""The starter with no project data, and after a few approved sentences.

`own` scores it on its own languages' test files, and `law` on Italian legal text. `few` trains it
on 20 and on 100 random sentences of three treebanks that it has not seen.
"""

import gzip
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from statistics import mean

import numpy as np

from annotator.nlp.parsing.encoders import STARTER_ENCODER
from annotator.nlp.parsing.parser import Parser, in_chunks
from annotator.nlp.parsing.starter import load_starter
from annotator.nlp.parsing.starter_files import language_of
from annotator.nlp.parsing.training import Settings, train
from annotator.nlp.treebank.reading import read_file, read_text
from annotator.nlp.treebank.scoring import score
from annotator.nlp.treebank.tree import Tree
from benchmarks.parser_doubt import calibration_error
from benchmarks.parser_runs import options
from benchmarks.tables import print_table

MEASURES = ("LAS", "UPOS", "XPOS", "UFeats", "Lemmas")
COLUMNS = (*MEASURES, "Calibration error")
OWN_TEST_WORDS = 3000  # the first of each file; five files are longer
FEW_TEST_WORDS = 5000  # spread evenly over the file
SIZES = (20, 100)


def measured(parser: Parser, gold: Sequence[Tree]) -> list[float]:
    """A figure for each of COLUMNS. Arcs count as right only with their subtypes."""
    proposals = list(parser.parse(gold))
    scores = score(gold, [proposal.sentence for proposal in proposals])
    arcs = [
        (guess.confidence, (word.head, word.deprel) == (right.head, right.deprel))
        for sentence, proposal in zip(gold, proposals, strict=True)
        for right, word, guess in zip(
            sentence.words, proposal.sentence.words, proposal.guesses, strict=True
        )
    ]
    return [*(scores[key] for key in MEASURES), calibration_error(*np.array(arcs).T)]


def shown(runs: Sequence[list[float]]) -> list[str]:
    *scores, error = map(mean, zip(*runs, strict=True))
    return [*(f"{one:.1f}" for one in scores), f"{error:.3f}"]


def own_rows(data: Path) -> Iterator[list[str]]:
    results, unnamed = [], []
    for file in sorted((data / "starter").glob("*-test.conllu.gz")):
        sentences = read_text(gzip.decompress(file.read_bytes()).decode())
        gold = next(in_chunks(sentences, OWN_TEST_WORDS))
        results.append(measured(load_starter(language_of(file.name)), gold))
        unnamed.append(score(gold, list(load_starter().annotate(gold)))["LAS"])
        yield [file.name.partition("-")[0], *shown(results[-1:]), f"{unnamed[-1]:.1f}"]
    yield ["Mean", *shown(results), f"{mean(unnamed):.1f}"]


def law_rows(data: Path) -> Iterator[list[str]]:
    for domain in ("legal", "general"):
        gold = read_file(data / "italian" / f"{domain}-test.conllu")
        yield [domain, *shown([measured(load_starter("it"), gold)])]


def unseen_treebanks(data: Path) -> Iterator[tuple[str, list[Tree], list[Tree]]]:
    """A language's code, sentences to approve, and test sentences."""
    hebrew = read_file(data / "rtl" / "hebrew.conllu")
    cut = len(hebrew) * 4 // 5
    yield "he", hebrew[:cut], hebrew[cut:]
    for language, name in (("sl", "slovene"), ("tr", "turkish")):
        pool, test = (read_file(data / name / f"{part}.conllu") for part in ("train", "test"))
        words = sum(len(sentence.words) for sentence in test)
        yield language, pool, test[:: max(round(words / FEW_TEST_WORDS), 1)]


def few_rows(data: Path, seeds: Sequence[int], from_starter: bool) -> Iterator[list[object]]:
    for language, pool, gold in unseen_treebanks(data):
        if from_starter:
            yield [language, 0, *shown([measured(load_starter(language), gold)])]
        for size in SIZES:
            results = []
            for seed in seeds:
                settings = Settings(
                    seed=seed,
                    encoder=STARTER_ENCODER,
                    clock=time.process_time,
                    language=language,
                    from_starter=from_starter,
                )
                approved = Random(seed).sample(pool, max(SIZES))[:size]
                results.append(measured(train(approved, settings), gold))
            yield [language, size, *shown(results)]


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("part", choices=("own", "law", "few"))
    parser.add_argument("--seeds", type=int, nargs="+", default=[0, 1, 2])
    parser.add_argument("--from-nothing", action="store_true", help="XLM-R without the starter")
    arguments = parser.parse_args()
    if arguments.part == "own":
        print_table(["Treebank", *COLUMNS, "LAS with no language given"], own_rows(arguments.data))
    elif arguments.part == "law":
        print_table(["Text", *COLUMNS], law_rows(arguments.data))
    else:
        rows = few_rows(arguments.data, arguments.seeds, not arguments.from_nothing)
        print_table(["Language", "Sentences", *COLUMNS], rows)


if __name__ == "__main__":
    main()
