"""Approves sentences one at a time: how many updates are kept out, and what is lost by the end.

The site does all that it would, full trainings included. A full training on the same data is the
peer.
"""

import argparse
import sys
from pathlib import Path

from benchmarks.dashboard import start_site
from benchmarks.tables import print_heading, print_row


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("train", type=Path)
    parser.add_argument("test", type=Path)
    parser.add_argument("--start", type=int, default=200, help="sentences of the first model")
    parser.add_argument("--approvals", type=int, default=500)
    parser.add_argument("--dev", type=int, default=50, help="sentences")
    parser.add_argument("--encoder", default="none")
    options = parser.parse_args()
    member = start_site()
    from random import Random

    from annotator.nlp.treebank.reading import read_file

    trees = read_file(options.train)
    Random(0).shuffle(trees)
    dev, start = trees[: options.dev], trees[options.dev :][: options.start]
    pool = trees[options.dev + options.start :][: options.approvals]
    project = member.new_project(training_seconds=None, encoder=options.encoder)
    member.upload(project, dev, "dev")
    member.upload(project, start, "train")
    member.work()
    for number, tree in enumerate(pool):
        if number % 50 == 0:
            print(f"{number} approvals", file=sys.stderr, flush=True)
        member.upload(project, [tree], "train")
        member.work()
    last = member.serving(project)
    full = member.result(member.post(f"projects/{project}/train/"))["model"]
    member.upload(project, options.test, "test")
    member.work()

    updates = [model for model in member.models(project) if model["kind"] == "update"]
    scores = {
        row["model"]: row["scores"]["LAS"] for row in member.evaluations(project, split="test")
    }
    print_heading("Updates", "Kept out", "Test LAS at the end", "Of a full training")
    kept_out = sum(not model["promoted"] for model in updates)
    print_row(str(len(updates)), kept_out, f"{scores[last['id']]:.2f}", f"{scores[full]:.2f}")


if __name__ == "__main__":
    main()
