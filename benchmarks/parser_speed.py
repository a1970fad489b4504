"""Words a CPU-second and memory of one model, on Italian text that it has not encoded before."""

import os
import tempfile
import time
from pathlib import Path

from annotator.nlp.parsing.parser import Parser
from benchmarks.parser_runs import options
from benchmarks.peers import gold_sentences
from benchmarks.tables import print_table


def megabytes(kind: str) -> str:
    """`RssAnon` is the process's own memory; `RssFile` is mapped from files, and shared."""
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(f"{int(line.split()[1]) / 1024:,.0f}" for line in lines if line.startswith(kind))


def main() -> None:
    arguments = options(__doc__)
    arguments.add_argument("--model", type=Path, required=True)
    chosen = arguments.parse_args()
    parser = Parser.load(chosen.model)
    warm_up, gold = (gold_sentences(chosen.data, domain) for domain in ("legal", "general"))
    words = sum(len(sentence.words) for sentence in gold)
    rows = []
    for title, method in (("Trees", parser.annotate), ("Trees and guesses", parser.parse)):
        with tempfile.TemporaryDirectory() as os.environ["TREEMEND_CACHE_DIR"]:
            list(method(warm_up[:30]))
            start = time.process_time()
            list(method(gold))
            speed = words / (time.process_time() - start)
        rows.append([title, f"{speed:,.0f}", megabytes("RssAnon"), megabytes("RssFile")])
    print_table(["Result", "Words a CPU-second", "Own memory, MB", "Shared, MB"], rows)


if __name__ == "__main__":
    main()
