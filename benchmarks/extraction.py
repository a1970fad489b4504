"""How long each step of an extraction takes on a million words, beside reading them from a file."""

import argparse
import multiprocessing
import os
import resource
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.db import connection

from benchmarks.large_corpus import DOCUMENTS, throw_away_installation, time_reading, write_corpus
from benchmarks.tables import print_heading, print_row

MARKS = 500  # of each kind
RULES = [
    '"diritto LAG3 CATGR(N) LAG10 CATGR(V)"',
    '"CATSEM(owner) CATGR(PREP) CATGR(N)" OR "danno CATGR(A)"',
    "pattern { V -[aux]-> M; M [lemma=dovere]; V -[nsubj]-> Who } capture V, subtree(Who)",
]
OWNER = "proprietario, possessore"


def prepare(member: Any, project: int, italian: Path, words: int, folder: Path) -> None:
    from annotator.corpora.models import Sentence as Row
    from annotator.extraction.models import Mark

    names = write_corpus(italian, words, folder / "corpus.conllu")
    (folder / "ids").write_text("\n".join(name for name in names if name.startswith("national")))
    (folder / "rules").write_text("\n".join([f"CATSEM(owner) = {OWNER}", *RULES]))
    member.upload(project, folder / "corpus.conllu")
    topic = member.post(f"projects/{project}/topics/", {"name": "National law"})["id"]
    national = Row.objects.filter(sent_id__startswith="national")
    for relevant, rows in ((True, national), (False, Row.objects.exclude(pk__in=national))):
        Mark.objects.bulk_create(
            Mark(topic_id=topic, sentence=row, relevant=relevant, author=member.user)
            for row in rows.order_by("random_place")[:MARKS]
        )
    member.post(f"projects/{project}/word-classes/", {"name": "owner", "words": OWNER})
    for rule in RULES:
        member.post(f"topics/{topic}/rules/", {"text": rule})


def time_pages(member: Any, topic: int) -> Iterator[tuple[str, float, int]]:
    """Each step's CPU seconds, and the process's peak memory so far in KB."""

    def timed(name: str, address: str, rule: str = "") -> tuple[str, float, int]:
        start = time.process_time()
        post, get = member.browser.post, member.browser.get
        response = post(address, {"text": rule}) if rule else get(address)
        assert response.status_code == 200, address
        return name, time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss

    page, api = f"/topics/{topic}/?step=", f"/api/v1/topics/{topic}/"
    yield timed("Mark", page + "mark")
    yield timed("Query, with the index still to build", page + "query")
    yield timed("Query", page + "query")
    yield timed("Rank, with both methods cross-validated", page + "rank")
    for cut, which in ((None, f"{DOCUMENTS} sentences"), (10**6, "every ranked sentence")):
        member.call("PATCH", f"topics/{topic}/", {"cut": cut})
        for view in ("pairs", "collocations", "sequences"):
            yield timed(f"Explore {view}, {which}", f"{page}explore&view={view}")
    yield timed("Preview a rule of words", api + "rules/preview/", RULES[0])
    yield timed("Preview a tree pattern", api + "rules/preview/", RULES[2])
    yield timed(f"Table of {member.get(f'topics/{topic}/facts/')['count']:,} rows", page + "table")
    yield timed("Export as XLSX", api + "facts/export/?format=xlsx")


def time_command(*arguments: str | Path) -> tuple[str, float, int]:
    command = [sys.executable, "-m", "annotator.management.cli", *map(str, arguments)]
    _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
    assert status == 0
    return f"`treemend {arguments[0]}`", usage.ru_utime + usage.ru_stime, usage.ru_maxrss


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the reference treebanks")
    parser.add_argument("--words", type=int, default=1_000_000)
    options = parser.parse_args()
    member, folder = throw_away_installation()
    project = member.new_project(language="it")
    connection.close()
    # In a process of its own, as in an installation, so that its memory is not the pages'.
    arguments = (member, project, options.data / "italian", options.words, folder)
    worker = multiprocessing.get_context("fork").Process(target=prepare, args=arguments)
    worker.start()
    worker.join()
    corpus = folder / "corpus.conllu"
    reading = time_reading(corpus)
    print_heading("Step", "CPU seconds", "Ratio to reading", "Peak MB")
    for name, seconds, memory in (
        time_command("keyness", corpus, "--relevant", folder / "ids", "--json"),
        time_command("extract", folder / "rules", corpus),
        *time_pages(member, member.all(f"projects/{project}/topics/")[0]["id"]),
    ):
        print_row(name, seconds, seconds / reading, memory // 1024)


if __name__ == "__main__":
    main()
