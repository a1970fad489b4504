"""A corpus of any size from the Italian files, and a throw-away installation to upload it to."""

import os
import time
from collections import Counter
from collections.abc import Iterator
from itertools import cycle
from pathlib import Path
from typing import Any

import django

from annotator.nlp.treebank.reading import open_treebank, read_file
from annotator.nlp.treebank.tree import Tree
from annotator.nlp.treebank.writing import write_treebank

DOCUMENTS = 300
SPELLINGS = 4  # of each rare word, so that the vocabulary grows as that of real text would


def write_corpus(italian: Path, words: int, path: Path) -> list[str]:
    """Returns each sentence's sent_id, which starts with its subdomain."""
    sentences = [each for file in sorted(italian.glob("*.conllu")) for each in read_file(file)]
    names = []
    with path.open("w", encoding="utf-8") as file:
        for sentence in _repeated(sentences, words):
            file.writelines(write_treebank([sentence]))
            names.append(sentence.comment("sent_id") or "")
    return names


def time_reading(path: Path) -> float:
    """The baseline, in CPU seconds: no tool that scans the file can be quicker."""
    start = time.process_time()
    words = sum(len(sentence.words) for sentence in open_treebank(path).sentences)
    seconds = time.process_time() - start
    print(f"Reading {words:,} words from a file takes {seconds:.1f} CPU-s.")
    return seconds


def throw_away_installation() -> tuple[Any, Path]:
    """A person whose requests run in this process, and the installation's folder."""
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    os.environ["TREEMEND_ALLOWED_HOSTS"] = "testserver"
    django.setup()
    from django.core.management import call_command

    from tests.in_process import Member

    call_command("migrate", verbosity=0)
    return Member("benchmark"), Path(os.environ["TREEMEND_DATA_DIR"])


def _repeated(sentences: list[Tree], words: int) -> Iterator[Tree]:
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
        yield Tree(sentence.with_words(rare).tokens, tuple(comments))
        written += len(sentence.words)
