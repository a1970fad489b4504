"""How long each action on a large corpus holds SQLite's write lock, which all projects share.

Meanwhile a second process saves a sentence of another project twice a second. The baseline, in the
same run, is the save of one sentence. It needs Linux.
"""

import argparse
import multiprocessing
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import count, islice
from pathlib import Path
from typing import Any
from unittest.mock import patch

from django.db import connection, connections

from annotator.config.collecting import collect_rarely
from annotator.nlp.treebank.reading import read_file
from annotator.nlp.treebank.tree import Tree
from benchmarks.dashboard import start_site
from benchmarks.scale import distinct_copies
from benchmarks.tables import print_heading, print_row
from tests.batches.previews import apply, preview

RELABEL = "pattern { e: V -[nummod]-> X } commands { e.label = amod }"
_READS = ("SELECT", "PRAGMA")


@contextmanager
def holds() -> Iterator[list[float]]:
    """The CPU seconds of each transaction, and of each write that stands alone."""
    seconds: list[float] = []
    start = [0.0]

    def execute(run: Callable[..., Any], sql: str, *more: Any) -> Any:
        if sql.startswith("BEGIN"):
            start[0] = time.process_time()
        began, result = time.process_time(), run(sql, *more)
        if not connection.in_atomic_block and not sql.lstrip().startswith(_READS):
            seconds.append(time.process_time() - began)
        return result

    def commit() -> None:
        connection.connection.commit()
        seconds.append(time.process_time() - start[0])

    with (
        connection.execute_wrapper(execute),
        patch.object(connections["default"], "_commit", commit),
    ):
        yield seconds


def keep_saving(member: Any, sentence: int, longest: Any) -> None:
    for number in count():
        start = time.monotonic()
        member.edit(sentence, 1, approve=False, lemma=f"lemma{number}")
        longest.value = max(longest.value, time.monotonic() - start)
        time.sleep(0.5)


def actions(member: Any, trees: list[Tree]) -> Iterator[tuple[str, Callable[[], Any]]]:
    project = member.new_project(language="it", encoder="none", training_seconds=5)
    path = f"projects/{project}/"
    yield "Import", partial(member.upload, project, trees, "correct")
    corpus = member.all(f"{path}corpora/")[0]["id"]
    first = member.get(f"corpora/{corpus}/sentences/")["results"][0]["id"]
    yield "Save one sentence", partial(member.edit, first, 1, lemma="edited")
    for share in (100, 0):
        change = partial(member.change_project, project, double_share=share)
        yield f"Double annotation of {share}%", change
    for name, value in (
        ("role", "test"),
        ("role", "correct"),
        ("domain", "law"),
        ("role", "train"),
    ):
        change = partial(member.call, "PATCH", f"corpora/{corpus}/", {name: value})
        yield f"Change the {name} to {value}", change
    for name, values in (("require_review", (True, False)), ("scheme", ("own", "ud"))):
        for one in values:
            yield f"Set `{name}` to {one}", partial(member.change_project, project, **{name: one})

    def finish(answer: Any) -> None:
        if answer and answer.get("job"):
            member.finished(answer["job"])

    batch: dict[str, Any] = {}

    def start_batch() -> None:
        batch.update(member.post(f"{path}batches/", {"rules": RELABEL}))
        finish(batch)

    def run_batch(step: str) -> None:
        finish(member.post(f"batches/{batch['id']}/{step}/"))

    yield "Preview a rule", start_batch
    for step in ("apply", "revert"):
        yield f"Batch: {step}", partial(run_batch, step)

    def update_from_file() -> None:
        text = member.send("GET", f"corpora/{corpus}/export/").text
        edited = text.replace("\tdet:poss\t", "\tdet\t")
        apply(member, preview(member, f"corpora/{corpus}/revise/", edited))

    yield "Update from a file", update_from_file
    for step in ("delete", "restore"):
        yield f"Corpus: {step}", partial(member.browser.post, f"/corpora/{corpus}/{step}/")
    yield "The jobs that follow, with a training", member.work


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--data", type=Path, required=True, help="the reference treebanks")
    options.add_argument("--sentences", type=int, default=20_000)
    given = options.parse_args()
    member = start_site()
    short = [t for t in read_file(given.data / "italian/general-train.conllu") if len(t.words) < 20]
    trees = list(islice(distinct_copies(short, 20 * given.sentences), given.sentences))
    [other] = member.sentence_ids(member.upload(member.new_project(encoder="none"), trees[:1]))
    connections.close_all()
    collect_rarely()
    longest = multiprocessing.Value("d")
    saver = multiprocessing.get_context("fork").Process(
        target=keep_saving, args=(member, other, longest), daemon=True
    )
    saver.start()
    print_heading("Action", "Longest hold, CPU-ms", "Whole action, CPU-s", "Longest other save, ms")
    for name, action in actions(member, trees):
        start, longest.value = time.process_time(), 0
        with holds() as seconds:
            action()
        whole = time.process_time() - start
        time.sleep(0.6)
        assert saver.is_alive()
        print_row(
            name, f"{1000 * max(seconds, default=0):.0f}", whole, f"{1000 * longest.value:.0f}"
        )


if __name__ == "__main__":
    main()
