"""Every adaptation regime on the Italian files, beside Table 3.4 of Petrolito's thesis (2012)."""

import argparse
import json
import time
from pathlib import Path
from statistics import fmean, stdev
from typing import Any

from annotator.nlp.accuracy.domains.experiment import run_regimes
from annotator.nlp.accuracy.domains.outcomes import Findings
from annotator.nlp.accuracy.domains.regimes import REGIMES, Material, held_out_slice
from annotator.nlp.parsing.threads import use_threads
from annotator.nlp.parsing.training import Settings
from annotator.nlp.treebank.reading import read_file
from benchmarks.peers import CACHE
from benchmarks.tables import print_heading, print_row

SEEDS = (0, 1, 2)
METRICS = ("LAS", "UAS", "LA")
THESIS = {  # by test set and regime. Its third subdomain is regional law; ours is human rights.
    "general": {
        "source": (79.71, 84.03, 88.98),
        "combined": (80.62, 85.03, 89.14),
        "target": (61.78, 67.78, 77.33),
    },
    "legal": {
        "source": (74.72, 77.00, 87.61),
        "combined": (81.88, 83.69, 92.35),
        "target": (79.32, 81.52, 90.66),
    },
    "eu": {
        "source": (79.30, 81.16, 89.65),
        "combined": (84.27, 86.18, 92.55),
        "target": (80.28, 82.87, 89.86),
    },
    "national": {
        "source": (72.75, 75.70, 86.66),
        "combined": (80.01, 82.19, 91.53),
        "target": (77.83, 80.16, 89.85),
    },
    "rights": {
        "source": (72.19, 74.22, 86.55),
        "combined": (81.41, 82.73, 92.97),
        "target": (79.88, 81.56, 92.26),
    },
}

Run = dict[str, dict[str, Any]]  # as `adapt --json` prints it


def measure(data: Path, seed: int, seconds: int) -> Run:
    """What `treemend adapt` does, but with the budget in CPU time."""
    source, target, source_test, target_test = (
        read_file(data / "italian" / f"{name}.conllu")
        for name in ("general-train", "legal-train", "general-test", "legal-test")
    )
    held_out = {"dev": held_out_slice(target, seed), "target": target_test, "source": source_test}
    settings = Settings(seconds=seconds, seed=seed, clock=time.process_time)
    outcomes = run_regimes(list(REGIMES), Material(source, target), held_out, settings)
    return Findings(held_out, outcomes, "ud").to_json()


def print_regimes(runs: list[Run]) -> None:
    print_heading("Regime", "Legal dev", "Legal test", "General test", "Wins on dev", "CPU-s")
    for regime, title in REGIMES.items():
        results = [run[regime] for run in runs]
        scores = [
            [result[part]["LAS"] for result in results] for part in ("dev", "target", "source")
        ]
        cells = [f"{fmean(each):.2f} ± {stdev(each):.2f}" for each in scores]
        wins = sum(result["winner"] for result in results)
        seconds = fmean(result["seconds"] for result in results)
        print_row(title, *cells, wins, round(seconds))


def print_beside_thesis(runs: list[Run]) -> None:
    print_heading("Test", "Training", "LAS", "UAS", "LA", "Thesis LAS", "Thesis UAS", "Thesis LA")
    for test, regimes in THESIS.items():
        for regime, published in regimes.items():
            scores = [_scores_on(run[regime], test) for run in runs]
            ours = [fmean(each[metric] for each in scores) for metric in METRICS]
            print_row(test, REGIMES[regime], *ours, *published)


def _scores_on(result: dict[str, Any], test: str) -> dict[str, float]:
    return ({"general": result["source"], "legal": result["target"]} | result["groups"])[test]


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--data", type=Path, required=True, help="the reference treebanks")
    options.add_argument("--seconds", type=int, default=28, help="of CPU time, per regime")
    options.add_argument(
        "--seed",
        type=int,
        choices=SEEDS,
        help="run this one alone; the tables follow once all are in benchmarks/cache",
    )
    arguments = options.parse_args()
    use_threads(1)
    CACHE.mkdir(exist_ok=True)
    files = {seed: CACHE / f"adapt-{arguments.seconds}s-seed{seed}.json" for seed in SEEDS}
    for seed in SEEDS if arguments.seed is None else [arguments.seed]:
        files[seed].write_text(json.dumps(measure(arguments.data, seed, arguments.seconds)))
    if all(file.exists() for file in files.values()):
        runs = [json.loads(file.read_text()) for file in files.values()]
        print_regimes(runs)
        print()
        print_beside_thesis(runs)


if __name__ == "__main__":
    main()
