"""Precision and recall of each relation, and which relations are mistaken for which."""

from statistics import fmean

import numpy as np

from annotator.nlp.accuracy.cells import accuracy, confusion, predicted, scored_words
from annotator.nlp.tables.table import (
    NO_WORDS,
    Cell,
    Chart,
    Evidence,
    Row,
    Table,
    count,
    grouped,
    percent,
)
from annotator.nlp.treebank.running_text import Indices, Mask
from annotator.nlp.treebank.scoring import Judgement, f_score

_COLUMNS = ("Gold", "Predicted", "Right", "Precision", "Recall", "F")
_MEANS = "A mean weighs relations alike, and leaves out those with nothing to divide by."


def relation_tables(judgement: Judgement) -> list[Table]:
    return [
        _precision_and_recall(
            judgement, "LAS", "relations", "Relations", "Right means both head and relation."
        ),
        _confusion(judgement),
        _precision_and_recall(
            judgement,
            "LA",
            "labels",
            "Labels alone",
            "Right means the relation, whatever the head.",
        ),
    ]


def _precision_and_recall(
    judgement: Judgement, metric: str, key: str, title: str, note: str
) -> Table:
    right = judgement.right[metric]
    words, system_words = scored_words(judgement), np.flatnonzero(judgement.system_scored)
    gold = grouped(judgement.relations(judgement.gold), words)
    system = grouped(judgement.relations(judgement.system), system_words)
    rows = [
        Row(name, _cells(judgement, right, gold.get(name, NO_WORDS), system.get(name, NO_WORDS)))
        for name in gold | system
    ]
    total = Row("All relations", _cells(judgement, right, words, system_words), summary=True)
    means = [_mean(rows, index, total.cells[index]) for index in (3, 4, 5)]
    rows += [Row("Mean of relations", [Cell(None)] * 3 + means, summary=True), total]
    chart = Chart("bars", ["Precision", "Recall"])
    return Table(key, title, f"{note} {_MEANS}", "Relation", _COLUMNS, rows, chart)


def _cells(judgement: Judgement, right: Mask, gold: Indices, system: Indices) -> list[Cell]:
    text = judgement.gold
    partners = judgement.gold_partners[system]
    claimed = partners[partners >= 0]
    correct = gold[right[gold]]
    claims = Evidence(text, claimed, claimed[~right[claimed]])
    either = np.union1d(gold, claimed)
    both = Evidence(text, either, either[~right[either]])
    return [
        count(text, gold),
        Cell(len(system), evidence=Evidence(text, claimed)),
        count(text, correct),
        Cell(percent(len(correct), len(system)), evidence=claims),
        accuracy(text, gold, right),
        Cell(f_score(len(correct), len(gold), len(system)), evidence=both),
    ]


def _mean(rows: list[Row], column: int, total: Cell) -> Cell:
    values = [value for row in rows if isinstance(value := row.cells[column].value, float)]
    return Cell(round(fmean(values), 2) if values else None, evidence=total.evidence)


def _confusion(judgement: Judgement) -> Table:
    wrong = np.flatnonzero(judgement.scored & ~judgement.right["LA"])
    system = predicted(judgement, judgement.relations(judgement.system))
    columns, rows = confusion(judgement.gold, wrong, judgement.relations(judgement.gold), system)
    note = "Words with a wrong relation: the gold one runs down, the predicted one across."
    chart = Chart("heatmap", columns[:-1], "Predicted")
    return Table("confusion", "Confused relations", note, "Gold", columns, rows, chart)
