"""The words that a person judges to gain 3 LAS on law: by questions, and by whole trees.

Both start from a small parser of general text, and correct the legal training file.
"""

import time
from pathlib import Path
from statistics import mean

from annotator.nlp.parsing.replay import Loop, Step
from annotator.nlp.parsing.training import Settings
from annotator.nlp.treebank.reading import read_file
from benchmarks.parser_runs import options, trained
from benchmarks.peers import gold_sentences
from benchmarks.replay import SECONDS, Curve, cost_to_reach, curve, las
from benchmarks.tables import print_table

GAIN = 3
QUESTIONS_A_ROUND = 100


def question_curve(data: Path, seed: int) -> Curve:
    """It ends once it has the gain."""
    start, pool = (
        read_file(data / "italian" / f"{name}-train.conllu") for name in ("general", "legal")
    )
    parser, gold = trained("general", start, SECONDS).parser, gold_sentences(data, "legal")
    settings = Settings(seed=seed, clock=time.process_time)
    rows = [Step(parser).row(las(parser, gold))]
    for step in Loop(QUESTIONS_A_ROUND, "questions", settings, frozenset()).play(
        parser, start, pool
    ):
        rows.append(step.row(las(step.parser, gold)))
        if rows[-1]["LAS"] >= rows[0]["LAS"] + GAIN:
            break
    return rows


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=[0, 1, 2])
    given = parser.parse_args()
    ways = {
        "Whole trees, at random": [curve(given.data, "random", seed) for seed in given.seeds],
        "Questions": [question_curve(given.data, seed) for seed in given.seeds],
    }
    rows = []
    for name, runs in ways.items():
        level = runs[0][0]["LAS"] + GAIN
        costs = ([cost_to_reach(run, level, c) for run in runs] for c in ("words", "corrections"))
        cells = (f"{mean(one):,.0f} ({min(one):,.0f} to {max(one):,.0f})" for one in costs)
        rows.append([name, sum(max(r["LAS"] for r in run) >= level for run in runs), *cells])
    print_table(["Way", "Seeds that reach it", "Words judged", "Corrections"], rows)


if __name__ == "__main__":
    main()
