"""How often an audit's 95% interval holds the corpus's true accuracy.

Run it as `python -m benchmarks.audit GOLD PARSED`, on a parse with the gold file's words.
"""

import argparse
from pathlib import Path

import numpy as np

from annotator.nlp.audits.estimate import cluster_interval
from annotator.nlp.audits.sampling import draw
from annotator.nlp.treebank.reading import read_file
from annotator.nlp.treebank.running_text import Indices
from annotator.nlp.treebank.scoring import judge

DRAWS = 500
TAKE = 3


def coverage(tally: Indices, every: int) -> tuple[float, float]:
    """The share of draws whose interval holds the truth, and the intervals' mean half-width."""
    truth = 100 * tally[:, 0].sum() / tally[:, 1].sum()
    found = []
    for seed in range(DRAWS):
        runs = draw(len(tally), TAKE, every, seed)
        correct, sizes = (np.bincount(list(runs.values()), tally[list(runs), i]) for i in (0, 1))
        share = len(runs) / len(tally)
        if interval := cluster_interval(correct[sizes > 0], sizes[sizes > 0], share):
            found.append(interval)
    low, high = np.array(found).T
    return float(np.mean((low <= truth) & (truth <= high))), float(np.mean(high - low) / 2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("gold", type=Path)
    parser.add_argument("parsed", type=Path)
    arguments = parser.parse_args()
    judgement = judge(read_file(arguments.gold), read_file(arguments.parsed))
    tally = judgement.tally("LAS")
    print(f"{len(tally):,} sentences, LAS {judgement.scores()['LAS']}")
    for runs in (5, 10, 20, 40):
        every = len(tally) // runs
        held, reach = coverage(tally, every)
        print(f"{TAKE} in {every}, about {runs} runs: holds {held:.0%}, ±{reach:.1f} points")


if __name__ == "__main__":
    main()
