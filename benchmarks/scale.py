"""A project of 100,000 words beside one of a million: import, export, people at work, an update.

It runs on SQLite, or, under `.ci/services`, on PostgreSQL and Redis as compose starts them.
Memory is read from /proc, so it needs Linux.
"""

import argparse
import random
import re
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import chain, count, cycle
from pathlib import Path
from typing import Any

import conllu
import numpy as np

from annotator.nlp.treebank.reading import read_file, read_sentence
from annotator.nlp.treebank.tree import Tree
from annotator.nlp.treebank.writing import write_sentence, write_treebank
from benchmarks.tables import print_table
from tests.installation import HttpClient, Installation, wait_for

PEOPLE = 20
SECONDS_A_SENTENCE = 10  # on average, which is several times a real annotator's pace
DECISIONS = 2  # in each sentence, which the parser is told of
OPENING_SECONDS, WORKING_SECONDS = 10, 90  # the editors open, and then people work
POLL_SECONDS = 4  # as the editor does
_SERIAL = count()

Figures = dict[str, float]


def distinct_copies(sentences: list[Tree], words: int) -> Iterator[Tree]:
    """Each ends in a number of its own, so that none is left out as another's copy."""
    for sentence in cycle(sentences):
        if words <= 0:
            return
        words -= len(sentence.words)
        last, number = sentence.words[-1], next(_SERIAL)
        new_word = f"{last.form}{number}"
        tokens = sentence.with_words([last._replace(form=new_word, lemma=new_word)]).tokens
        yield Tree(tokens, (f"# sent_id = {number}",))


def timed(action: Callable[..., Any], *arguments: Any) -> tuple[Any, float]:
    start = time.monotonic()
    return action(*arguments), time.monotonic() - start


def peak_megabytes(site: Installation) -> float:
    """Of the installation's largest process, without the mapped files that all of them share."""
    pids, peaks = [process.pid for process in site.processes], []
    for pid in pids:
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            pids += map(int, children.read_text().split())
        sizes = dict(re.findall(r"(\w+):\s+(\d+) kB", Path(f"/proc/{pid}/status").read_text()))
        peaks.append(int(sizes["VmHWM"]) - int(sizes["RssFile"]))
    return max(peaks) / 1024


def share_cores_as_compose_does(site: Installation) -> None:
    """Linux weighs sessions as it does containers, and this niceness equals `cpu_shares: 128`."""
    for process in site.processes:
        if "worker" in process.args:
            Path(f"/proc/{process.pid}/autogroup").write_text("9")
            time.sleep(0.2)  # the kernel takes ten such changes a second


@contextmanager
def saving_elsewhere(api: HttpClient, sentence: Tree) -> Iterator[list[float]]:
    """The time of each save that a person makes in another project meanwhile."""
    state = api.open(api.sentence_ids(api.upload(api.new_project(), [sentence]))[0])
    state, seconds, done = api.save(state, approve=False).json, [], threading.Event()

    def keep_saving(state: dict[str, Any]) -> None:
        while not done.wait(1):
            answer, spent = timed(api.save, state, None, False)
            assert answer.status == 200, answer.text
            state = answer.json
            seconds.append(spent)

    with ThreadPoolExecutor(1) as pool:
        saver = pool.submit(keep_saving, state)
        try:
            yield seconds
        finally:
            done.set()
        saver.result()


def in_and_out(site: Installation, project: int, trees: list[Tree]) -> Figures:
    text = "".join(write_treebank(trees))
    peer = timed(conllu.parse, text)[1]
    with saving_elsewhere(site.api, trees[0]) as saves:
        corpus, importing = timed(site.api.upload, project, text, "train")
        memory = peak_megabytes(site)
    exported, exporting = timed(site.api.send, "GET", f"corpora/{corpus}/export/")
    assert exported.text == text
    return {
        "`conllu.parse`, s": peer,
        "Import, s": importing,
        "Import over `conllu.parse`": importing / peer,
        "Largest process after the import, MB": memory,
        "Longest save during the import, ms": 1000 * max(saves, default=0),
        "Export, s": exporting,
    }


def update_seconds(api: HttpClient, project: int, corpus: int, updates: int = 3) -> float:
    """The median, from an approval until the model that learned it is scored."""
    times = []
    for row in api.get(f"corpora/{corpus}/sentences/?status=new&split=train")["results"][:updates]:
        before = len(api.models(project))
        assert api.save(api.open(row["id"])).status == 200
        times.append(timed(wait_for, lambda before=before: api.models(project)[:-before])[1])
    return float(np.median(times))


def people_at_work(site: Installation, project: int, corpus: int) -> Figures:
    names = [f"person{number}" for number in range(PEOPLE)]
    people = [site.client_for(name) for name in names]
    for name in names:
        site.api.post(f"projects/{project}/members/", {"user": name, "role": "annotator"})
    first = site.api.get(f"corpora/{corpus}/sentences/")["results"][0]["id"]
    training = wait_for(lambda: site.api.jobs(project, kind="train", state="running"))[0]["id"]
    seconds, end = defaultdict(list), time.monotonic() + OPENING_SECONDS + WORKING_SECONDS

    def work(api: HttpClient, seed: int) -> None:
        def call(name: str, method: str, path: str, body: Any = None) -> Any:
            answer, spent = timed(api.call, method, f"sentences/{path}", body)
            seconds[name].append(spent)
            return answer

        pauses, sentence = random.Random(seed), first
        time.sleep(OPENING_SECONDS + pauses.uniform(0, SECONDS_A_SENTENCE))
        while time.monotonic() < end:
            sentence = call("Next", "GET", f"{sentence}/next/")["id"]
            state = call("Open", "GET", f"{sentence}/")
            api.get(f"sentences/{sentence}/threads/")
            bare = write_sentence(read_sentence(state["conllu"]).without_annotation())
            for _ in range(DECISIONS):
                time.sleep(pauses.uniform(0.5, 1.5) * SECONDS_A_SENTENCE / DECISIONS)
                answer, spent = timed(
                    api.send, "POST", f"sentences/{sentence}/listen/", {"conllu": bare}
                )
                seconds["Listen" if answer.status == 200 else "Unheard"].append(spent)
            edit = {"version": state["version"], "conllu": state["conllu"], "approve": True}
            call("Save", "PUT", f"{sentence}/", edit)

    def watch(api: HttpClient, place: int) -> None:
        """What an open editor asks for by itself, in a large project."""
        time.sleep(POLL_SECONDS * place / PEOPLE)
        api.get(f"projects/{project}/inventory/")
        while time.monotonic() < end:
            api.get(f"projects/{project}/status/")
            time.sleep(POLL_SECONDS)

    with ThreadPoolExecutor(2 * PEOPLE) as pool:
        list(chain(pool.map(work, people, count()), pool.map(watch, people, count())))
    assert site.api.get(f"jobs/{training}/")["state"] == "running"
    return {
        f"{name}, {title}, ms": 1000 * float(np.percentile(seconds[name], share))
        for name in ("Open", "Save", "Next", "Listen")
        for title, share in (("median", 50), ("p95", 95))
    } | {"Listening answered": len(seconds["Listen"]), "Refused as busy": len(seconds["Unheard"])}


def measure(sentences: list[Tree], words: int) -> Figures:
    """The words are training data, and a tenth as many again wait to be corrected."""
    with tempfile.TemporaryDirectory() as folder, Installation(Path(folder)) as site:
        share_cores_as_compose_does(site)
        api = site.api
        project = api.new_project(language="it", training_seconds=3600)
        figures = in_and_out(site, project, list(distinct_copies(sentences, words)))
        corpus = api.upload(project, list(distinct_copies(sentences, words // 10)))
        wait_for(lambda: api.serving(project))
        figures["Update of the parser, s"] = update_seconds(api, project, corpus)
        figures |= people_at_work(site, project, corpus)
        return figures | {"Largest process at the end, MB": peak_megabytes(site)}


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("--data", type=Path, required=True, help="the reference treebanks")
    options.add_argument("--words", type=int, nargs="+", default=[100_000, 1_000_000])
    given = options.parse_args()
    sentences = read_file(given.data / "italian" / "general-train.conllu")
    results = [measure(sentences, words) for words in given.words]
    rows = {name: [figures[name] for figures in results] for name in results[0]}
    print_table(
        ["Measure", *(f"{words:,} words" for words in given.words), "Last over first"],
        ([name, *row, row[-1] / row[0] if row[0] else ""] for name, row in rows.items()),
    )


if __name__ == "__main__":
    main()
