"""Scores of yes-or-no outcomes, with intervals from a bootstrap over their sentences."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from annotator.nlp.tables.table import Cell, Chart, Row, Table, percent
from annotator.nlp.treebank.significance import intervals

CURVE_SHARES = (1 / 16, 1 / 8, 1 / 4, 1 / 2)  # of the training data, before all of it

Counts = NDArray[np.bool_] | NDArray[np.int64]  # one for each example


def share_of(texts: Sequence[str], part: Counts, whole: Counts) -> Cell:
    return f1_of(texts, part, whole, whole)


def f1_of(texts: Sequence[str], right: Counts, gold: Counts, proposed: Counts) -> Cell:
    """F1 with its interval. `texts` names each example's sentence, for the bootstrap."""
    total = gold.sum() + proposed.sum()
    if not total:
        return Cell(None)
    numbers: dict[str, int] = {}
    sentence_of = [numbers.setdefault(text, len(numbers)) for text in texts]
    tally = np.array([np.bincount(sentence_of, counts) for counts in (right, gold, proposed)]).T
    counted = tally[tally.any(axis=1)].astype(np.int64)
    return Cell(percent(2 * right.sum(), total), intervals([counted])[0])


def learning_curve(note: str, heading: str, columns: Sequence[str], rows: Iterable[Row]) -> Table:
    chart = Chart("lines", columns)
    return Table("curve", "Learning curve", note, heading, columns, [*rows], chart, closed=columns)
