"""The words that a person judges to gain 3 LAS on law: by questions, and by whole trees.

Both start from a small parser of general text, and correct the legal training file.
"""

from statistics import mean

from benchmarks.parser_runs import options
from benchmarks.replay import cost_to_reach, curve
from benchmarks.tables import print_table

GAIN = 3
QUESTIONS_A_ROUND = 100


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=[0, 1, 2])
    given = parser.parse_args()
    ways = {
        "Whole trees, at random": [curve(given.data, "random", seed) for seed in given.seeds],
        "Questions": [
            curve(given.data, "questions", seed, QUESTIONS_A_ROUND, GAIN) for seed in given.seeds
        ],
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
