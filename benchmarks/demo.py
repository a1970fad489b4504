"""The demo as a newcomer meets it: how soon a correction shows, and whether the curve rises.

Each project has a training seed of its own, and takes the sentences in its queue's order.
"""

import tempfile
import time
from pathlib import Path

from annotator.nlp.treebank.reading import read_file
from annotator.nlp.treebank.tree import Tree
from benchmarks.tables import print_heading, print_row
from tests.installation import HttpClient, Installation, wait_for

DEMO = Path(__file__).parents[1] / "annotator" / "demo"
SEEDS = 3
BATCHES = (1, 9, 15, 15, 15)


def curve(api: HttpClient, project: int, gold: list[Tree], started: float | None) -> list[float]:
    """The serving model's LAS on the statutes, at the start and after each batch of corrections."""
    wait_for(lambda: api.serving(project))
    api.work(project)
    corpus = next(c for c in api.all(f"projects/{project}/corpora/") if c["role"] == "correct")
    state = api.open(api.sentence_ids(corpus["id"])[0])
    scores = [serving_score(api, project)]
    for count in BATCHES:
        for _ in range(count):
            api.approve_all([state], [gold[state["position"] - 1]])
            state = api.get(f"sentences/{state['id']}/next/")
        api.work(project)
        scores.append(serving_score(api, project))
        if started and len(scores) == 2:
            print(f"From the start to a new point: {time.monotonic() - started:.0f} s\n")
    return scores


def serving_score(api: HttpClient, project: int) -> float:
    (scored,) = api.evaluations(project, model=api.serving(project)["id"], split="test")
    return float(scored["scores"]["LAS"])


def demo_again(api: HttpClient, gold: list[Tree]) -> int:
    project = api.new_project(training_seconds=None)
    api.upload(project, DEMO / "statute-test.conllu", "test", domain="statute")
    api.upload(project, [tree.without_annotation() for tree in gold], domain="statute")
    api.upload(project, DEMO / "everyday-train.conllu", "train", domain="everyday")
    return int(project)


def main() -> None:
    gold = read_file(DEMO / "statute-correct.conllu")
    started = time.monotonic()
    with tempfile.TemporaryDirectory() as folder, Installation(Path(folder), demo=True) as site:
        curves = [curve(site.api, 1, gold, started)]
        curves += [
            curve(site.api, demo_again(site.api, gold), gold, None) for _ in range(SEEDS - 1)
        ]
    corrected = [sum(BATCHES[:index]) for index in range(len(BATCHES) + 1)]
    print_heading("Corrected", *corrected)
    for seed, scores in enumerate(curves, start=1):
        print_row(f"Seed {seed}", *(f"{score:.1f}" for score in scores))


if __name__ == "__main__":
    main()
