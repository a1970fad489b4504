"""Corrects the legal text in batches of 25, from a model of general text, in each queue order.

Each curve is cached, in the form of `treemend replay --json`, beside the models.
"""

import json
import time
from collections.abc import Iterator
from itertools import pairwise
from math import inf
from pathlib import Path
from statistics import mean

from annotator.nlp.parsing.parser import Parser
from annotator.nlp.parsing.replay import Loop, Step
from annotator.nlp.parsing.training import Settings
from annotator.nlp.treebank.reading import read_file
from annotator.nlp.treebank.scoring import score
from annotator.nlp.treebank.tree import Tree
from benchmarks.parser_runs import options, parsed, trained
from benchmarks.peers import DOMAINS, gold_sentences, training_sentences
from benchmarks.tables import print_table

BATCH = 25
SECONDS = 240  # of the starting model, and of the full training that the loop is compared with
ORDERS = ("doubt", "random")
SHARES_OF_GAIN = (0.5, 0.75, 0.9)
COSTS = ("sentences", "words", "corrections")

Curve = list[dict[str, float]]


def las(parser: Parser, gold: list[Tree]) -> float:
    return score(gold, parsed(parser, gold))["LAS"]


def curve(data: Path, order: str, seed: int, batch: int = BATCH, gain: float = inf) -> Curve:
    """It ends early once it has `gain`. The first and last rows also hold the general LAS."""
    start, pool = (
        read_file(data / "italian" / f"{name}-train.conllu") for name in ("general", "legal")
    )
    first = trained("general", start, SECONDS)
    record = first.folder / f"replay-{order}-{seed}.json"
    if not record.exists():
        legal, general = (gold_sentences(data, domain) for domain in DOMAINS)
        loop = Loop(batch, order, Settings(seed=seed, clock=time.process_time), frozenset())
        rows = [Step(first.parser, seconds=first.cpu_seconds).row(las(first.parser, legal))]
        for step in loop.play(first.parser, start, pool):
            rows.append(step.row(las(step.parser, legal)))
            if rows[-1]["LAS"] >= rows[0]["LAS"] + gain:
                break
        rows[0]["general_LAS"] = las(first.parser, general)
        rows[-1]["general_LAS"] = las(step.parser, general)
        record.write_text(json.dumps(rows))
    return json.loads(record.read_text())


def cost_to_reach(rows: Curve, level: float, cost: str) -> float:
    """Where the curve first crosses a level, between two batches; or else its whole cost."""
    for before, after in pairwise(rows):
        if after["LAS"] >= level:
            share = (level - before["LAS"]) / (after["LAS"] - before["LAS"])
            return before[cost] + share * (after[cost] - before[cost])
    return rows[-1][cost]


def end_rows(data: Path, curves: dict[str, list[Curve]]) -> Iterator[list[object]]:
    first = next(iter(curves.values()))[0][0]
    yield ["General text alone", first["LAS"], first["general_LAS"], ""]
    for order, runs in curves.items():
        legal, general = (
            ", ".join(f"{run[-1][key]:.2f}" for run in runs) for key in ("LAS", "general_LAS")
        )
        seconds = [row["seconds"] for run in runs for row in run[1:]]
        yield [
            f"After the loop, {order} order",
            legal,
            general,
            f"{mean(seconds):.1f} ({max(seconds)})",
        ]
    full = trained("italian", training_sentences(data), SECONDS).parser
    yield ["Full training on both", *(las(full, gold_sentences(data, one)) for one in DOMAINS), ""]


def cost_rows(curves: dict[str, list[Curve]]) -> Iterator[list[object]]:
    everything = [run for runs in curves.values() for run in runs]
    low, high = everything[0][0]["LAS"], mean(run[-1]["LAS"] for run in everything)
    for share in SHARES_OF_GAIN:
        level = low + share * (high - low)
        for order, runs in curves.items():
            costs = ([cost_to_reach(run, level, cost) for run in runs] for cost in COSTS)
            cells = (f"{mean(one):,.0f} ({min(one):,.0f} to {max(one):,.0f})" for one in costs)
            yield [f"{level:.2f} ({share:.0%} of the gain)", order, *cells]


def main() -> None:
    parser = options(__doc__)
    parser.add_argument("--seeds", type=int, nargs="+", default=[0, 1, 2])
    arguments = parser.parse_args()
    curves = {
        order: [curve(arguments.data, order, seed) for seed in arguments.seeds] for order in ORDERS
    }
    columns = ["Model", "Legal LAS, by seed", "General LAS, by seed", "CPU-s an update (longest)"]
    print_table(columns, end_rows(arguments.data, curves))
    print_table(["Legal LAS to reach", "Order", *map(str.capitalize, COSTS)], cost_rows(curves))


if __name__ == "__main__":
    main()
