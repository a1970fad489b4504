"""The demo as a newcomer meets it: how much there is to mend, and whether the curve rises.

Each run has a training seed of its own, and takes the sentences in its queue's order.
"""

import argparse
import os
import time
from typing import Any

from benchmarks.dashboard import start_site
from benchmarks.tables import print_heading, print_row

STEPS = (1, 9, 15, 15, 15)  # sentences approved between two scores


def run_demo(member: Any, label: str) -> None:
    from annotator.demo.trees import demo_trees
    from annotator.learning.actions.demo import load_demo
    from annotator.nlp.treebank.carrying import changed_arcs
    from annotator.nlp.treebank.reading import read_sentence

    gold = demo_trees("statute-correct")
    project = load_demo(member.user).pk
    member.work()
    corpus = next(c for c in member.all(f"projects/{project}/corpora/") if c["role"] == "correct")
    pk = member.sentence_ids(corpus["id"])[0]
    scores, mended, seconds = [serving_score(member, project)], [], []
    for count in STEPS:
        arcs = 0
        for _ in range(count):
            state = member.open(pk)
            right = gold[state["position"] - 1]
            arcs += len(changed_arcs(read_sentence(state["conllu"]), right))
            member.approve_all([state], [right])
            pk = (member.get(f"sentences/{pk}/next/") or state)["id"]
        started = time.process_time()
        member.work()
        seconds.append(f"{time.process_time() - started:.0f}")
        mended.append(f"{arcs / count:.1f}")
        scores.append(serving_score(member, project))
    print_row(f"{label}: test LAS", *scores)
    print_row("Arcs mended in a sentence", "", *mended)
    print_row("CPU seconds of the jobs", "", *seconds)


def serving_score(member: Any, project: int) -> str:
    (scored,) = member.evaluations(project, model=member.serving(project)["id"], split="test")
    return f"{scored['scores']['LAS']:.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--encoder", default="xlm-roberta-base", help="or none, as when offline")
    options = parser.parse_args()
    member = start_site()
    os.environ["TREEMEND_ENCODER"] = options.encoder
    print_heading("Sentences corrected", *(sum(STEPS[:done]) for done in range(len(STEPS) + 1)))
    for run in range(1, options.runs + 1):
        run_demo(member, f"Run {run}")


if __name__ == "__main__":
    main()
