"""How many of the top suspects are errors that were planted in the Italian training files."""

import argparse
import time
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from annotator.nlp.parsing.threads import use_threads
from annotator.nlp.parsing.training import Settings
from annotator.nlp.search.second_opinions import second_opinions
from annotator.nlp.search.suspects import NO_OPINION, Opinion, rank_suspects
from annotator.nlp.treebank.reading import read_file
from annotator.nlp.treebank.tree import Tree
from benchmarks.planting import plant_errors

SHARE = 0.01
TOPS = (100, 300)


def spoiled_treebank(data: Path, seed: int) -> tuple[list[Tree], set[tuple[int, int]]]:
    files = (data / "italian" / f"{domain}-train.conllu" for domain in ("general", "legal"))
    return plant_errors([sentence for file in files for sentence in read_file(file)], SHARE, seed)


def report(
    sentences: Sequence[Tree], planted: set[tuple[int, int]], opinions: Sequence[Opinion]
) -> None:
    print(f"{len(planted)} errors planted in {len(opinions):,} words")
    rankings = {"all three signs": opinions, "without the parsers": [NO_OPINION] * len(opinions)}
    for name, asked in rankings.items():
        ranked = islice(rank_suspects(sentences, asked), max(TOPS))
        found = [(each.sentence, int(each.word.id)) in planted for each in ranked]
        print(f"{name}: " + ", ".join(f"{sum(found[:top])} of the top {top}" for top in TOPS))


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--data", type=Path, required=True)
    options.add_argument("--seed", type=int, default=1)
    options.add_argument("--seconds", type=float, default=120, help="CPU time for all the folds")
    arguments = options.parse_args()
    use_threads(1)
    sentences, planted = spoiled_treebank(arguments.data, arguments.seed)
    settings = Settings(arguments.seconds, arguments.seed, clock=time.process_time)
    report(sentences, planted, second_opinions(sentences, settings))


if __name__ == "__main__":
    main()
