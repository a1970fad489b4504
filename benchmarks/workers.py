"""One short worker beside two: re-parsing a large corpus, and another project's wait meanwhile.

The second has a data folder of its own, and shares only the database, the broker and the files.
It runs on SQLite, or, under `.ci/services`, on PostgreSQL and Redis. It needs Linux.
"""

import argparse
import tempfile
import time
from pathlib import Path

from annotator.demo.trees import demo_trees
from annotator.nlp.treebank.reading import read_file
from annotator.nlp.treebank.tree import Tree
from benchmarks.scale import Figures, distinct_copies, timed, update_seconds
from benchmarks.tables import print_table
from tests.commandline import COMMAND
from tests.installation import HttpClient, Installation

START_SECONDS = 10  # for a worker to import torch


def trained_project(api: HttpClient, trees: list[Tree]) -> int:
    project = api.new_project(training_seconds=5)
    api.upload(project, trees, "train")
    api.work(project)
    return project


def add_worker(site: Installation, folder: Path) -> None:
    data = site.env["TREEMEND_DATA_DIR"]
    own = {
        "TREEMEND_DATA_DIR": str(folder),
        "TREEMEND_FILES_DIR": f"{data}/files",
        "DATABASE_URL": site.env["DATABASE_URL"] or f"sqlite:///{data}/treemend.sqlite3",
        "TREEMEND_BROKER_URL": site.env.get(
            "TREEMEND_BROKER_URL", f"sqla+sqlite:///{data}/broker.sqlite3"
        ),
    }
    site.spawn([*COMMAND, "worker", "short"], own)
    time.sleep(START_SECONDS)


def reparsing(api: HttpClient, busy: int, quiet: int, corpus: int) -> Figures:
    """Serving the project's other model has all its waiting text parsed again."""

    def start() -> None:
        other = next(model for model in api.models(busy) if not model["serving"])
        api.post(f"models/{other['id']}/serve/", {"pin": True})

    start()
    figures = {"Re-parsing, s": timed(api.work, busy)[1]}
    figures["Another project's update, when idle, s"] = update_seconds(api, quiet, corpus)
    api.work(quiet)
    start()
    figures["The same during the re-parsing, s"] = update_seconds(api, quiet, corpus, 1)
    assert not all(job["finished"] for job in api.jobs(busy)), "give more --words"
    api.work(busy)
    return figures


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--data", type=Path, required=True, help="the reference treebanks")
    options.add_argument("--words", type=int, default=100_000)
    given = options.parse_args()
    italian = read_file(given.data / "italian" / "general-train.conllu")
    with (
        tempfile.TemporaryDirectory() as folder,
        Installation(Path(folder), env={"TREEMEND_ENCODER": "none"}) as site,
    ):
        api = site.api
        quiet = trained_project(api, demo_trees("everyday-train"))
        corpus = api.upload(quiet, demo_trees("statute-correct"))
        busy = trained_project(api, italian[:300])
        api.post(f"projects/{busy}/train/")
        api.work(busy)
        waiting = distinct_copies(italian[300:], given.words)
        api.upload(busy, [tree.without_annotation() for tree in waiting])
        api.work(busy)
        one = reparsing(api, busy, quiet, corpus)
        add_worker(site, Path(folder, "second"))
        two = reparsing(api, busy, quiet, corpus)
    print_table(
        ["Measure", "One worker", "Two", "Ratio"],
        ([name, one[name], two[name], two[name] / one[name]] for name in one),
    )


if __name__ == "__main__":
    main()
