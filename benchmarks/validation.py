"""Compares `treemend validate --lang` with `udvalidate --coref`, finding by finding and in time.

python -m benchmarks.validation it=legal.conllu en=gum.conllu cs=czech.conllu.gz
"""

import gzip
import re
import subprocess
import sys
import tempfile
from collections import Counter
from os import times
from pathlib import Path
from time import process_time

from annotator.nlp.treebank.file_report import report_files
from annotator.nlp.treebank.reading import open_treebank
from annotator.nlp.treebank.validation import is_known_language

# UD's validator runs in a process of its own, which has none of Treemend's adaptations.
_OFFICIAL = """
import sys
from udtools import Validator
validator = Validator(output=None, check_coref=True)
for argument in sys.argv[1:]:
    validator.lang, path = argument.split("=", 1)
    for each in validator.validate_files([path]).error_tracker:
        print(path, each.lineno, each.testid, each.is_error(), sep="\\t")
"""


def main(arguments: list[str], scratch: Path) -> None:
    files = []
    for language, name in (argument.split("=", 1) for argument in arguments):
        if name.endswith(".gz"):
            unpacked = scratch / Path(name).stem
            unpacked.write_bytes(gzip.decompress(Path(name).read_bytes()))
            name = str(unpacked)
        files.append((language, name))
    command = [sys.executable, "-c", _OFFICIAL, *map("=".join, files)]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    official, official_seconds = Counter(printed.splitlines()), times().children_user

    started, ours = process_time(), Counter[str]()
    for language, name in files:
        assert is_known_language(language), language
        for each in report_files([(name, open_treebank(name))], language)[name]:
            test = re.findall(r"\[([^\[]+)\]$", each.message)[0]
            ours[f"{name}\t{each.line}\t{test}\t{each.is_error}"] += 1
    ratio = (process_time() - started) / official_seconds

    print(
        f"{len(files)} files; udvalidate has {official.total():,} findings, ours {ours.total():,}"
    )
    print(f"CPU time: {ratio:.2f} times udvalidate's {official_seconds:.1f} s")
    for title, lines in (("Missed", official - ours), ("Extra", ours - official)):
        print(f"{title}: {lines.total()}", *list(lines)[:20], sep="\n  ")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(sys.argv[1:], Path(folder))
