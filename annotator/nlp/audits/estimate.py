"""A corpus's accuracy, estimated from the corrected runs of a sample."""

from collections.abc import Sequence
from math import sqrt

import numpy as np

from annotator.nlp.accuracy.cells import accuracy, errors, scored_words
from annotator.nlp.accuracy.scores import MEANINGS
from annotator.nlp.tables.table import Cell, Chart, Row, Table, count
from annotator.nlp.treebank.running_text import Indices
from annotator.nlp.treebank.scoring import Judgement
from annotator.nlp.treebank.significance import Interval
from annotator.nlp.treebank.tree import BLANK

# Each measure, with the field without which it means nothing.
_FIELDS = {
    "LAS": "deprel",
    "UAS": "head",
    "LA": "deprel",
    "UPOS": "upos",
    "XPOS": "xpos",
    "UFeats": "feats",
    "Lemmas": "lemma",
}


def estimate_table(judgement: Judgement, runs: Sequence[int], sampled_share: float) -> Table:
    """`runs` has the run of each corrected sentence."""
    gold, words = judgement.gold, scored_words(judgement)
    run_of = np.array(runs)[gold.sentence_of[words]]
    sizes = np.bincount(run_of)
    rows = []
    for measure, field in _FIELDS.items():
        if set(gold.column(field)) == {BLANK}:
            continue
        right = judgement.right[measure]
        correct = np.bincount(run_of, right[words]).astype(np.int64)
        interval = cluster_interval(correct[sizes > 0], sizes[sizes > 0], sampled_share)
        share = accuracy(gold, words, right)
        cells = [Cell(share.value, interval, share.evidence), errors(gold, words[~right[words]])]
        rows.append(Row(measure, [*cells, count(gold, words)], note=MEANINGS[measure]))
    note = (
        "The share of words that the machine had right in the checked sentences. The ranges are "
        "95% intervals for the whole corpus, and allow for errors that come in clusters."
    )
    columns, chart = ["Accuracy", "Errors", "Words"], Chart("dots", ["Accuracy"])
    return Table("estimate", "Estimated accuracy", note, "Measure", columns, rows, chart)


def cluster_interval(correct: Indices, sizes: Indices, sampled_share: float) -> Interval | None:
    """Wilson's interval, on as many independent words as the runs' variance is worth.

    A bootstrap over the few runs of a small audit is too narrow, and has no width at all when
    the sample is free of errors.
    """
    from scipy.special import stdtrit  # slow to import, and most pages never need it

    runs, words = len(sizes), int(sizes.sum())
    share = int(correct.sum()) / max(words, 1)
    if sampled_share >= 1:
        return round(100 * share, 2), round(100 * share, 2)
    if runs < 2:
        return None
    variance = runs / (runs - 1) * float(np.sum((correct - share * sizes) ** 2)) / words**2
    worth = min(words, share * (1 - share) / variance) if variance else words
    spread = float(stdtrit(runs - 1, 0.975)) ** 2 * (1 - sampled_share) / worth
    centre = (share + spread / 2) / (1 + spread)
    reach = sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
    return round(100 * max(centre - reach, 0), 2), round(100 * (centre + reach), 2)
