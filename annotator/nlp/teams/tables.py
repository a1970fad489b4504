"""Agreement overall, by pair and over time."""

from collections.abc import Sequence

import numpy as np

from annotator.nlp.tables.table import NO_WORDS, Cell, Chart, Evidence, Row, Table, count
from annotator.nlp.teams.coefficients import MISSING, Agreement, agreement
from annotator.nlp.teams.ratings import MEASURES, Ratings
from annotator.nlp.treebank.running_text import Indices
from annotator.nlp.treebank.scoring import f_score
from annotator.nlp.treebank.significance import Interval, intervals

HEADLINE = ("UPOS", "UAS", "LAS")
_MOST_STRETCHES = 12
_SMALLEST_STRETCH = 5  # passages

Pairs = Sequence[tuple[int, int]]


def overall_table(ratings: Ratings) -> Table:
    rows = [Row("Words", _tokenisation(ratings), note="same tokenisation")]
    for measure, meaning in MEASURES.items():
        codes = ratings.codes(measure)
        if (found := agreement(codes)).compared:
            evidence = evidence_of(ratings, codes, ratings.pairs)
            cells = figures(found, evidence, observed_interval(ratings, codes))
            rows.append(
                Row(measure, [Cell(found.compared, evidence=evidence), *cells], note=meaning)
            )
    note = (
        "κ (Cohen) and α (Krippendorff) discount chance: 1 is full agreement, and 0 is what chance "
        "gives. Words that two people tokenise differently count in the first row alone. "
        "The ranges are 95% intervals."
    )
    columns = ["Compared", "Observed %", "κ", "α"]
    return Table("agreement", "Agreement", note, "Measure", columns, rows)


def pair_table(ratings: Ratings) -> Table:
    codes = [ratings.codes(measure) for measure in HEADLINE]
    rows = []
    for pair in ratings.pairs:
        both = ratings.words[:, pair]
        cells = [count(ratings.text, both[(both != MISSING).all(axis=1), 0])]
        for each in codes:
            cells += figures(agreement(each[:, pair]), evidence_of(ratings, each, [pair]))
        rows.append(Row(" and ".join(ratings.annotators[column] for column in pair), cells))
    columns = ["Words", *(f"{measure} {name}" for measure in HEADLINE for name in "%κα")]
    note = "Each two people, on the words that both have annotated."
    return Table("pairs", "By pair", note, "Pair", columns, rows)


def trend_table(ratings: Ratings) -> Table:
    total = len(ratings.passages)
    stretches = min(_MOST_STRETCHES, max(1, total // _SMALLEST_STRETCH))
    codes = [ratings.codes(measure) for measure in HEADLINE]
    rows = []
    for numbers in np.array_split(np.arange(total), stretches):
        inside = np.isin(ratings.passage_of, numbers)
        cells = []
        for each in codes:
            evidence = evidence_of(ratings, np.where(inside[:, None], each, MISSING), ratings.pairs)
            cells += figures(agreement(each[inside]), evidence)
        dates = dict.fromkeys(ratings.passages[number].date for number in numbers[[0, -1]])
        rows.append(Row(f"{numbers[0] + 1}–{numbers[-1] + 1}", cells, note=" to ".join(dates)))
    columns = [f"{measure} {name}" for measure in HEADLINE for name in "%κα"]
    chart = Chart("lines", [f"{measure} %" for measure in HEADLINE]) if len(rows) > 1 else None
    order = "in which they were finished" if ratings.passages[0].date else "of the files"
    note = f"Stretches of sentences, in the order {order}."
    return Table("trend", "Trend", note, "Sentences", columns, rows, chart)


def figures(found: Agreement, evidence: Evidence, interval: Interval | None = None) -> list[Cell]:
    return [
        Cell(found.observed, interval, evidence),
        Cell(found.kappa, evidence=evidence, decimals=4),
        Cell(found.alpha, evidence=evidence, decimals=4),
    ]


def evidence_of(ratings: Ratings, codes: Indices, pairs: Pairs) -> Evidence:
    """The words that were compared, and those on which a pair differs."""
    compared, differing = _tally(codes, pairs)
    words = ratings.words[:, pairs[0][0]] if len(pairs) == 1 else ratings.first_words
    return Evidence(ratings.text, words[compared > 0], words[differing > 0])


def observed_interval(ratings: Ratings, codes: Indices) -> Interval | None:
    """From a bootstrap over passages."""
    compared, differing = (
        np.bincount(ratings.passage_of, each).astype(np.int64)
        for each in _tally(codes, ratings.pairs)
    )
    tally = np.stack([compared - differing, compared, compared], axis=1)[compared > 0]
    # Without any disagreement, a bootstrap would claim certainty.
    return intervals([tally])[0] if len(tally) > 1 and differing.any() else None


def _tally(codes: Indices, pairs: Pairs) -> tuple[Indices, Indices]:
    """For each item, how many pairs gave it values, and how many of those differ."""
    compared, differing = np.zeros((2, len(codes)), dtype=np.int64)
    for first, second in pairs:
        both = (codes[:, first] != MISSING) & (codes[:, second] != MISSING)
        compared += both
        differing += both & (codes[:, first] != codes[:, second])
    return compared, differing


def _tokenisation(ratings: Ratings) -> list[Cell]:
    """The F1 of each pair's words, pooled."""
    have = (ratings.words != MISSING).sum(axis=1)
    people = ratings.takes_part.sum(axis=1)
    shared, offered = int(np.sum(have * (have - 1))), int(np.sum(have * (people - 1)))
    words = ratings.first_words if offered else NO_WORDS
    evidence = Evidence(ratings.text, words, ratings.first_words[have < people])
    return [
        Cell(offered // 2, evidence=evidence),
        Cell(f_score(shared, offered, offered), evidence=evidence),
        Cell(None),
        Cell(None),
    ]
