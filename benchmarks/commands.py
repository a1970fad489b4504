"""The CPU time of each command that loads no parser, on one sentence and on a large file.

The baseline, in the same run, is a Python process that reads the file with `conllu`.
"""

import argparse
import resource
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from annotator.nlp.treebank.reading import read_file
from annotator.nlp.treebank.writing import write_treebank
from benchmarks.large_corpus import write_corpus
from benchmarks.tables import print_table
from tests.commandline import COMMAND

SMALL_RUNS = 3  # the quickest counts
BASELINE = "import conllu, sys; conllu.parse(open(sys.argv[1], encoding='utf-8').read())"
SIDE_FILES = {
    "RULES": 'pattern { X [upos=NOUN] } commands { X.Seen = "Yes" }',
    "PHRASES": '"di LAG2 CATGR(NOUN)"',
}
COMMANDS = [
    "convert FILE",
    "validate FILE --lang it",
    "evaluate FILE FILE --json",
    "analyse relations FILE FILE --json",
    "compare FILE FILE FILE --json",
    "profile FILE --json",
    "agreement FILE COPY --json",
    "search pattern{X[upos=NOUN]} FILE --count",
    "rewrite RULES FILE",
    "enhance FILE --like LIKE",
    "keyness FILE --relevant IDS --json",
    "extract PHRASES FILE",
    "frames table FILE",
]


def cpu_seconds(command: Sequence[str | Path]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    result = subprocess.run(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if result.returncode and "validate" not in command:  # which exits with 1 if it finds errors
        raise RuntimeError(f"{command}: {result.stderr}")
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def rows(data: Path, folder: Path, words: int, names: list[str]) -> Iterator[list[object]]:
    large, small = folder / "large.conllu", folder / "small.conllu"
    ids = write_corpus(data / "italian", words, large)
    small.write_text("".join(write_treebank(read_file(large)[:1])), "utf-8")
    like = "".join(write_treebank(read_file(data / "english" / "ewt.conllu")[:20]))
    for name, text in (SIDE_FILES | {"IDS": ids[0], "LIKE": like}).items():
        (folder / name).write_text(text, "utf-8")

    def timed(start: list[str], line: str, file: Path) -> float:
        (folder / "COPY").write_bytes(file.read_bytes())
        parts = (file if p == "FILE" else folder / p if p.isupper() else p for p in line.split())
        return cpu_seconds([*start, *parts])

    def both(start: list[str], line: str) -> tuple[float, float]:
        return min(timed(start, line, small) for _ in range(SMALL_RUNS)), timed(start, line, large)

    one, baseline = both([sys.executable, "-c", BASELINE], "FILE")
    yield ["`conllu.parse`", one, baseline, 1.0]
    for line in COMMANDS:
        if not names or line.split()[0] in names:
            one, many = both(COMMAND, line)
            yield [f"`{line.split()[0]}`", one, many, many / baseline]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the reference treebanks")
    parser.add_argument("--words", type=int, default=100_000)
    parser.add_argument("names", nargs="*", metavar="COMMAND", help="only these")
    chosen = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        columns = ["Command", "One sentence, CPU-s", f"{chosen.words:,} words", "× baseline"]
        print_table(columns, rows(chosen.data, Path(name), chosen.words, chosen.names))


if __name__ == "__main__":
    main()
