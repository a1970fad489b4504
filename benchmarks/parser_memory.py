"""The peak memory and the time of whole `treemend` commands, each in a process of its own."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from annotator.nlp.treebank.tree import MAX_WORDS, Token, Tree
from annotator.nlp.treebank.writing import write_treebank
from benchmarks.parser_runs import options, trained
from benchmarks.peers import training_sentences
from benchmarks.tables import print_table

TRAINING_SECONDS = 30
# A child's peak starts from its parent's size, so a small process stands between the two.
_LAUNCH = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True); "
    "usage = resource.getrusage(resource.RUSAGE_CHILDREN); "
    "print(usage.ru_maxrss, usage.ru_utime + usage.ru_stime)"
)


def measured(title: str, *arguments: object) -> list[str]:
    command = [sys.executable, "-m", "annotator.management.cli", *map(str, arguments)]
    start = time.monotonic()
    kilobytes, cpu = subprocess.check_output([sys.executable, "-c", _LAUNCH, *command]).split()
    wall = time.monotonic() - start
    return [title, f"{int(kilobytes) / 1024:,.0f}", f"{float(cpu):.1f}", f"{wall:.1f}"]


def rows(data: Path, folder: Path) -> Iterator[list[str]]:
    sentences = training_sentences(data)
    model = trained("italian", sentences, 240).folder
    forms = [word.form for sentence in sentences for word in sentence.words]
    file = folder / "input.conllu"

    def parse(title: str, content: list[Tree]) -> list[str]:
        file.write_text("".join(write_treebank(content)), encoding="utf-8")
        return measured(title, "parse", file, "--model", model, "-o", os.devnull)

    for size in (500, MAX_WORDS):
        tokens = (Token(str(number), form) for number, form in enumerate(forms[:size], start=1))
        yield parse(f"Parse one sentence of {size:,} words", [Tree(tuple(tokens))])
    for copies in (5, 1):
        yield parse(f"Parse {copies * len(forms):,} words", sentences * copies)
    title = f"Train on {len(forms):,} words, `--seconds {TRAINING_SECONDS}`"
    training = ("--encoder", "none", "--seconds", TRAINING_SECONDS)
    yield measured(title, "train", file, "--model", folder / "model", *training)


def main() -> None:
    data = options(__doc__).parse_args().data
    with tempfile.TemporaryDirectory() as folder:
        print_table(["Command", "Peak memory, MB", "CPU-s", "Wall s"], rows(data, Path(folder)))


if __name__ == "__main__":
    main()
