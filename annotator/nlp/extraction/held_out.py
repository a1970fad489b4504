"""How well a ranking finds marked sentences whose marks it was not shown."""

from dataclasses import dataclass

import numpy as np

from annotator.nlp.extraction.retrieval import Method, Retrieval, Sample, ranked
from annotator.nlp.extraction.specificity import Floats
from annotator.nlp.tables.table import percent
from annotator.nlp.treebank.running_text import Mask

FOLDS = 5
FEWEST_MARKS = 3  # of each kind


@dataclass(frozen=True)
class Quality:
    """A ranking's scores, as percentages. Only the marked sentences count."""

    method: Method
    precision: float | None  # of those within the cut
    recall: float | None
    average_precision: float
    base_rate: float


def cross_validate(
    retrieval: Retrieval, sample: Sample, method: Method, cut: int
) -> Quality | None:
    """Hides a fifth of the marks at a time, and sees where the ranking puts those sentences."""
    marked = np.random.default_rng(0).permutation(sorted(sample.marks))
    is_relevant = np.array([sample.marks[sentence] for sentence in marked.tolist()], dtype=bool)
    if min(np.sum(is_relevant), np.sum(~is_relevant)) < FEWEST_MARKS:
        return None
    folds = np.argsort(np.argsort(is_relevant, kind="stable")) % FOLDS
    places = np.zeros(len(marked))
    for fold in range(FOLDS):
        hidden = marked[folds == fold]
        order = ranked(retrieval.scores(sample.without(hidden.tolist()), method))
        place_of = np.full(retrieval.counts.shape[0], np.inf)
        place_of[order] = np.arange(len(order))
        places[folds == fold] = place_of[hidden]
    hits = int(np.sum(is_relevant & (places < cut)))
    return Quality(
        method,
        percent(hits, int(np.sum(places < cut))),
        percent(hits, int(np.sum(is_relevant))),
        round(100 * average_precision(is_relevant, -places), 2),
        round(100 * float(is_relevant.mean()), 2),
    )


def average_precision(is_relevant: Mask, scores: Floats) -> float:
    """Average precision. Sentences with equal scores count as retrieved together."""
    _, levels = np.unique(-scores, return_inverse=True)
    hits = np.bincount(levels, weights=is_relevant)
    return float(hits @ (np.cumsum(hits) / np.cumsum(np.bincount(levels))) / hits.sum())
