"""How well frames and elements are suggested, by cross-validation, beside the commonest choice."""

import argparse
from pathlib import Path

import numpy as np

from annotator.formats import read_any_file
from annotator.nlp.frames.evaluation import cross_validate
from benchmarks.tables import print_heading, print_row

FOLDS = 10
SEEDS = range(1, 6)  # each deals the sentences into folds anew


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the reference treebanks")
    sentences = read_any_file(parser.parse_args().data / "frames" / "latvian-deontic.conll2009")
    tables = [cross_validate(sentences, FOLDS, seed) for seed in SEEDS]
    print(f"{len(sentences)} sentences; the mean and the standard deviation of {len(SEEDS)} runs")
    print_heading("Measure", *tables[0].columns)
    for rows in zip(*(table.rows for table in tables), strict=True):
        annotated, *scores = np.array([[cell.value for cell in row.cells] for row in rows]).T
        figures = (f"{each.mean():.1f} ± {each.std():.1f}" for each in scores)
        print_row(rows[0].label, round(annotated[0]), *figures)


if __name__ == "__main__":
    main()
