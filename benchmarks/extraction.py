"""How long each step of an extraction takes on a million words, beside reading them from a file."""

import argparse
import multiprocessing
import os
import resource
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from typing import Any

import django

from annotator.nlp.treebank.reading import open_treebank, read_file
from annotator.nlp.treebank.sentence import Sentence
from annotator.nlp.treebank.writing import write_treebank

DOCUMENTS = 300
MARKS = 500  # of each kind
SPELLINGS = 4  # of each rare word, which brings the vocabulary to the size of the paper's
RULES = [
    '"diritto LAG3 CATGR(N) LAG10 CATGR(V)"',
    '"CATSEM(owner) CATGR(PREP) CATGR(N)" OR "danno CATGR(A)"',
    "pattern { V -[aux]-> M; M [lemma=dovere]; V -[nsubj]-> Who } capture V, subtree(Who)",
]
OWNER = "proprietario, possessore"


def repeated(sentences: list[Sentence], words: int) -> Iterator[Sentence]:
    counts = Counter(word.form for sentence in sentences for word in sentence.words)
    written = documents = 0
    for number, sentence in enumerate(cycle(sentences)):
        if written >= words:
            return
        comments = [f"# sent_id = {sentence.comment('subdomain')}-{number}"]
        if written >= documents * words / DOCUMENTS:
            documents += 1
            comments.insert(0, f"# newdoc id = d{documents}")
        ending = "x" * (number // len(sentences) % SPELLINGS)
        rare = (w._replace(form=w.form + ending) for w in sentence.words if counts[w.form] == 1)
        yield Sentence(sentence.with_words(rare).tokens, tuple(comments))
        written += len(sentence.words)


def write_corpus(italian: Path, words: int, folder: Path) -> None:
    sentences = [each for file in sorted(italian.glob("*.conllu")) for each in read_file(file)]
    names = []
    with (folder / "corpus.conllu").open("w", encoding="utf-8") as file:
        for sentence in repeated(sentences, words):
            file.writelines(write_treebank([sentence]))
            names.append(sentence.comment("sent_id") or "")
    (folder / "ids").write_text("\n".join(name for name in names if name.startswith("national")))
    (folder / "rules").write_text("\n".join([f"CATSEM(owner) = {OWNER}", *RULES]))


def prepare(member: Any, project: int, italian: Path, words: int, folder: Path) -> None:
    from annotator.models import Sentence as Row
    from annotator.models.extraction import Mark

    write_corpus(italian, words, folder)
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
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"  # a throw-away data folder
    os.environ["TREEMEND_ALLOWED_HOSTS"] = "testserver"
    django.setup()
    from django.core.management import call_command
    from django.db import connection

    from tests.in_process import Member

    call_command("migrate", verbosity=0)
    member, folder = Member("benchmark"), Path(os.environ["TREEMEND_DATA_DIR"])
    project = member.new_project(language="it")
    connection.close()
    # In a process of its own, as in an installation, so that its memory is not the pages'.
    arguments = (member, project, options.data / "italian", options.words, folder)
    worker = multiprocessing.get_context("fork").Process(target=prepare, args=arguments)
    worker.start()
    worker.join()
    corpus, start = folder / "corpus.conllu", time.process_time()
    words = sum(len(sentence.words) for sentence in open_treebank(corpus).sentences)
    reading = time.process_time() - start
    print(f"Reading {words:,} words from a file takes {reading:.1f} CPU-s.")
    print("| Step | CPU seconds | Ratio to reading | Peak MB |\n|---|---|---|---|")
    for name, seconds, memory in (
        time_command("keyness", corpus, "--relevant", folder / "ids", "--json"),
        time_command("extract", folder / "rules", corpus),
        *time_pages(member, member.all(f"projects/{project}/topics/")[0]["id"]),
    ):
        print(f"| {name} | {seconds:.2f} | {seconds / reading:.2f} | {memory // 1024} |")


if __name__ == "__main__":
    main()
