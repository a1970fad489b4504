"""How long searches of a million words take, beside reading those words from a file."""

import argparse
import time
import tracemalloc
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from typing import Any

from django.test import Client

from benchmarks.large_corpus import throw_away_installation, time_reading, write_corpus
from benchmarks.tables import print_table

PATTERNS = {
    "Plain words": "ai sensi della presente licenza",
    "Tag and features": "pattern { X [upos=VERB, Mood=Sub, !Gender] }",
    "Regular expression": "pattern { X [form=/.*zione/i] }",
    "Verb and subject": "pattern { V [upos=VERB]; V -[1=nsubj]-> S }",
    "Word order": "pattern { V -[nsubj]-> S; V -[obj]-> O; O << S }",
    "No subject": "pattern { V [VerbForm=Fin] } without { V -[1=nsubj|csubj]-> * }",
    "Disagreement": "pattern { N -[amod]-> A; N.Number <> A.Number }",
    "Long arcs": "pattern { X -[^punct|conj]-> Y; length(X,Y) > 10 }",
    "Dominance": "pattern { V [upos=VERB]; V ->> P; P [PronType=Rel] }",
    "Crossing arcs": "pattern { e: A -> B; f: C -> D; e >< f; B << D }",
}
EXPLODING = "pattern { A []; B []; C []; D []; E [] }"


class Searcher:
    def __init__(self, browser: Client, project: int) -> None:
        self._browser, self._project = browser, project

    def ask(self, path: str, pattern: str) -> tuple[Any, float]:
        """The response, and its CPU seconds."""
        start = time.thread_time()
        response = self._browser.get(path.format(self._project), {"q": pattern})
        return response, time.thread_time() - start

    def first_page(self, pattern: str) -> tuple[Any, float]:
        return self.ask("/api/v1/projects/{}/search/", pattern)

    def count(self, pattern: str) -> tuple[Any, float]:
        return self.ask("/api/v1/projects/{}/search/count/", pattern)


def typical_rows(searcher: Searcher, reading: float) -> Iterator[tuple[object, ...]]:
    for name, pattern in PATTERNS.items():
        first, (answer, count) = searcher.first_page(pattern)[1], searcher.count(pattern)
        assert answer.status_code == 200, f"{name}: {answer.text}"
        page = searcher.ask("/projects/{}/search/", pattern)[1]
        yield name, f"{answer.json()['matches']:,}", first, count, page, count / reading


def report_explosion(searcher: Searcher, other: Searcher) -> None:
    """The other person's requests share the process, as they do in the server."""

    def wait() -> float:
        start = time.perf_counter()
        other.first_page(PATTERNS["Verb and subject"])
        return time.perf_counter() - start

    alone, meanwhile = [wait() for _ in range(5)], []
    with ThreadPoolExecutor(1) as thread:
        exploding = thread.submit(searcher.count, EXPLODING)
        while not exploding.done():
            meanwhile.append(wait())
    answer, seconds = exploding.result()
    print(f"A pattern that explodes ends after {seconds:.1f} CPU-s: {answer.json()['detail']}")
    print(
        f"Another person's first page takes {median(alone):.2f} s by the clock, and meanwhile "
        f"{median(meanwhile):.2f} s ({max(meanwhile):.2f} s at worst)."
    )


def report_cold_starts(searcher: Searcher) -> None:
    from annotator.search.queries import tree_index

    typical = PATTERNS["Verb and subject"]
    print(f"Before a worker has written the index's files: {searcher.count(typical)[1]:.2f}.")
    for name in ("Verb and subject", "Plain words"):
        tree_index._kept.clear()  # as in a process that has just started
        seconds = searcher.count(PATTERNS[name])[1]
        tree_index._kept.clear()
        tracemalloc.start()
        searcher.count(PATTERNS[name])
        held = tracemalloc.get_traced_memory()[0] / 1e6
        tracemalloc.stop()
        print(f"{name}, first count: {seconds:.2f}; the process then holds {held:.0f} MB.")
    shared = sum(file.stat().st_size for file in tree_index.index_folder().glob("*/*"))
    print(f"The files that all processes share: {shared / 1e6:.0f} MB.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the reference treebanks")
    parser.add_argument("--words", type=int, default=1_000_000)
    options = parser.parse_args()
    member, folder = throw_away_installation()
    corpus, project = folder / "corpus.conllu", member.new_project(language="it")
    write_corpus(options.data / "italian", options.words, corpus)
    member.upload(project, corpus)
    reading = time_reading(corpus)
    searcher, elsewhere = Searcher(member.browser, project), Client()
    elsewhere.cookies = member.browser.cookies

    typical = PATTERNS["Verb and subject"]
    report_cold_starts(searcher)
    state = member.open(searcher.first_page(typical)[0].json()["results"][0]["sentence"])
    member.save(state, approve=False)
    print(f"After a save: the count {searcher.count(typical)[1]:.2f}.")
    columns = ["Pattern", "Matches", "First page", "Count", "Web page, with both"]
    print_table([*columns, "Count / reading"], typical_rows(searcher, reading))
    report_explosion(searcher, Searcher(elsewhere, project))


if __name__ == "__main__":
    main()
