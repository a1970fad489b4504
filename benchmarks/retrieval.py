"""How well the query and the classifier find one subdomain's sentences, by cross-validation."""

import argparse
from pathlib import Path

import numpy as np

from annotator.nlp.extraction.held_out import FOLDS, average_precision
from annotator.nlp.extraction.retrieval import METHODS, Retrieval, Sample
from annotator.nlp.extraction.text import Text
from annotator.nlp.treebank.reading import read_file
from annotator.nlp.treebank.running_text import Indices, Mask
from annotator.nlp.treebank.tree import Tree
from benchmarks.tables import print_heading, print_row

FEW_MARKS = (10, 30)  # of each kind


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--subdomain", default="national")
    parser.add_argument("--files", default="*.conllu", help="a pattern, within italian/")
    options = parser.parse_args()
    files = sorted((options.data / "italian").glob(options.files))
    sentences = [sentence for file in files for sentence in read_file(file)]
    is_relevant = np.array([s.comment("subdomain") == options.subdomain for s in sentences])
    retrieval = Retrieval(Text.of([Tree(sentence.tokens) for sentence in sentences]))
    print(f"{len(sentences)} sentences, {is_relevant.sum()} relevant ({is_relevant.mean():.1%})")
    print_heading("Marks", *METHODS)
    for most in (*FEW_MARKS, len(sentences)):
        print_row(f"at most {most} of each kind", *_figures(retrieval, is_relevant, most))


def _figures(retrieval: Retrieval, is_relevant: Mask, most: int) -> list[str]:
    """Each method's average precision: the mean and the standard deviation over the folds."""
    shuffled = np.random.default_rng(1).permutation(len(is_relevant))
    stratified = shuffled[np.argsort(is_relevant[shuffled], kind="stable")]
    found = []
    for fold in range(FOLDS):
        hidden = stratified[fold::FOLDS]
        others = np.random.default_rng(fold).permutation(np.setdiff1d(shuffled, hidden))
        sample = _sample(others, is_relevant, most)
        scores = (retrieval.scores(sample, method)[hidden] for method in METHODS)
        found.append([100 * average_precision(is_relevant[hidden], each) for each in scores])
    return [f"{column.mean():.1f} ± {column.std():.1f}" for column in np.array(found).T]


def _sample(candidates: Indices, is_relevant: Mask, most: int) -> Sample:
    sides = (candidates[is_relevant[candidates] == mark][:most] for mark in (True, False))
    return Sample({int(s): bool(is_relevant[s]) for side in sides for s in side})


if __name__ == "__main__":
    main()
