"""Agreement on each tag and relation, and the labels that people confuse."""

from collections import Counter, defaultdict

import numpy as np

from annotator.nlp.accuracy.cells import MAX_LABELS, errors
from annotator.nlp.tables.table import Cell, Chart, Evidence, Row, Table, percent
from annotator.nlp.teams.coefficients import MISSING, agreement
from annotator.nlp.teams.ratings import Ratings
from annotator.nlp.teams.tables import evidence_of, figures
from annotator.nlp.treebank.running_text import Indices, Mask

_MOST_CONFUSIONS = 20
_NAMES = {"UPOS": ("tags", "Tag"), "LA": ("relations", "Relation")}


def label_table(ratings: Ratings, measure: str) -> Table:
    key, heading = _NAMES[measure]
    codes = ratings.codes(measure)
    codes[(codes != MISSING).sum(axis=1) < 2] = MISSING
    heads = ratings.codes("UAS") if measure == "LA" else None
    rows = []
    for code, label in _commonest(ratings, measure, codes):
        is_label = codes == code
        cells = _label_cells(ratings, np.where(codes == MISSING, MISSING, is_label), is_label)
        if heads is not None:
            on_these = np.where(is_label.any(axis=1)[:, None], heads, MISSING)
            observed = agreement(heads[is_label.any(axis=1)]).observed
            cells.append(Cell(observed, evidence=evidence_of(ratings, on_these, ratings.pairs)))
        rows.append(Row(label, cells))
    note = (
        "Agreed % is how often, when one person chose this label, the other chose it too. "
        "κ and α set the label against all the others together."
    )
    columns = ["Uses", "Agreed %", "κ", "α", *(["Same head %"] if heads is not None else [])]
    return Table(key, f"By {heading.lower()}", note, heading, columns, rows)


def _commonest(ratings: Ratings, measure: str, codes: Indices) -> list[tuple[int, str]]:
    given = codes != MISSING
    labels = (ratings.values[measure][word] for word in ratings.words[given].tolist())
    uses = Counter(zip(codes[given].tolist(), labels, strict=True))
    return [label for label, _ in uses.most_common(MAX_LABELS)]


def _label_cells(ratings: Ratings, binary: Indices, is_label: Mask) -> list[Cell]:
    chose, gave = is_label.sum(axis=1), (binary != MISSING).sum(axis=1)
    words = ratings.first_words
    evidence = Evidence(ratings.text, words[chose > 0], words[(chose > 0) & (chose < gave)])
    agreed = percent(np.sum(chose * (chose - 1)), np.sum(chose * (gave - 1)))
    uses = Cell(int(chose.sum()), evidence=evidence)
    return [uses, Cell(agreed, evidence=evidence), *figures(agreement(binary), evidence)[1:]]


def confusion_table(ratings: Ratings, measure: str) -> Table:
    key, _ = _NAMES[measure]
    codes, values = ratings.codes(measure), ratings.values[measure]
    confused = defaultdict(list)
    for pair in ratings.pairs:
        both = codes[:, pair]
        differ = (both != MISSING).all(axis=1) & (both[:, 0] != both[:, 1])
        for first, second in ratings.words[differ][:, pair].tolist():
            confused[" / ".join(sorted([values[first], values[second]]))].append(min(first, second))
    total = sum(map(len, confused.values()))
    rows = []
    for label in sorted(confused, key=lambda name: (-len(confused[name]), name))[:_MOST_CONFUSIONS]:
        cell = errors(ratings.text, np.array(confused[label]))
        share = Cell(percent(len(confused[label]), total), evidence=cell.evidence)
        rows.append(Row(label, [cell, share]))
    note = "One person chose one label, and another the other. The commonest come first."
    return Table(
        f"confused-{key}",
        f"Confused {key}",
        note if rows else "Nobody has differed on these.",
        "Labels",
        ["Times", "Share %"],
        rows,
        Chart("bars", ["Times"], "times"),
    )
