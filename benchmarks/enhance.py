"""ELAS of graphs derived from gold basic trees, on the half of a file that was not learned from.

The scores are those of UD's own scorer. With `--tune`, only the first half is used: it learns from
that half's even sentences and is scored on its odd ones, and the other way round.
"""

import argparse
import io
import time
from collections.abc import Sequence
from pathlib import Path

from udtools import udeval

from annotator.nlp.enhanced.conventions import Conventions
from annotator.nlp.enhanced.enhancing import enhanced
from annotator.nlp.treebank.reading import read_file
from annotator.nlp.treebank.tree import BLANK, Tree
from annotator.nlp.treebank.writing import write_treebank
from benchmarks.tables import print_heading, print_row

FILES = ("english/ewt.conllu", "english/gum.conllu", "polish/test.conllu")


def basic(tree: Tree) -> Tree:
    tokens = (token._replace(deps=BLANK) for token in tree.tokens if not token.is_empty_node)
    return Tree(tuple(tokens), tree.comments)


def elas(gold: Sequence[Tree], system: Sequence[Tree]) -> float:
    files = (io.StringIO("".join(write_treebank(trees))) for trees in (gold, system))
    return 100 * udeval.evaluate(*(udeval.load_conllu(file, "", {}) for file in files))["ELAS"].f1


def measure(name: str, learned: Sequence[Tree], gold: Sequence[Tree]) -> None:
    started = time.process_time()
    conventions = Conventions.learned_from(learned)
    learnt = time.process_time()
    derived = [enhanced(basic(tree), conventions) for tree in gold]
    speed = sum(len(tree.words) for tree in gold) / (time.process_time() - learnt)
    copied = [enhanced(basic(tree), Conventions()) for tree in gold]
    scores = (elas(gold, copied), elas(gold, derived))
    print_row(name, len(learned), *scores, learnt - started, f"{speed:,.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of reference treebanks")
    parser.add_argument("--tune", action="store_true", help="leave the second halves unread")
    parser.add_argument("--learn", type=int, metavar="N", help="learn from only N sentences")
    options = parser.parse_args()
    print_heading("File", "Learned from", "Copy", "ELAS", "CPU seconds to learn", "Words a second")
    for name in FILES:
        trees = read_file(options.data / name)
        first, second = trees[: len(trees) // 2], trees[len(trees) // 2 :]
        folds = [(first[::2], first[1::2]), (first[1::2], first[::2])]
        for learned, gold in folds if options.tune else [(first, second)]:
            measure(name, learned[: options.learn], gold)


if __name__ == "__main__":
    main()
