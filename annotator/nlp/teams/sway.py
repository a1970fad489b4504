"""How far the parser's proposal sways the people who start from it."""

from collections.abc import Sequence
from math import hypot

from annotator.nlp.tables.table import Cell, Chart, Row, Table
from annotator.nlp.teams.coefficients import agreement
from annotator.nlp.teams.ratings import Passage, Ratings
from annotator.nlp.teams.tables import HEADLINE, observed_interval
from annotator.nlp.treebank.scoring import Scheme
from annotator.nlp.treebank.tree import Tree

TreeAndProposal = tuple[Tree, Tree]


def sway_table(
    seeing: Sequence[TreeAndProposal],
    blind: Sequence[TreeAndProposal],
    scheme: Scheme,
    punctuation: bool,
) -> Table:
    groups = {"Started from the proposal": seeing, "Started without it": blind}
    rows = [
        Row(name, [Cell(len(trees)), *_closeness(trees, scheme, punctuation)])
        for name, trees in groups.items()
        if trees
    ]
    note = "How much of people's finished trees equals the parser's proposal. "
    if len(rows) == 2:
        gaps = map(_gap, rows[0].cells[1:], rows[1].cells[1:])
        rows.append(Row("Sway", [Cell(None), *gaps], summary=True))
        note += "The difference is the sway; an interval that includes 0 may be chance."
    else:
        note += "To measure the sway, some must start from the proposal and some without it."
    columns = ["Trees", *HEADLINE]
    chart = Chart("dots", HEADLINE)
    return Table(
        "sway", "The parser's sway", note, "People who", columns, rows, chart, closed=columns
    )


def _closeness(trees: Sequence[TreeAndProposal], scheme: Scheme, punctuation: bool) -> list[Cell]:
    passages = [Passage({"person": [tree], "parser": [proposal]}) for tree, proposal in trees]
    ratings = Ratings(passages, scheme, punctuation)
    return [
        Cell(agreement(codes).observed, observed_interval(ratings, codes))
        for codes in map(ratings.codes, HEADLINE)
    ]


def _gap(seeing: Cell, blind: Cell) -> Cell:
    """The groups count as independent, which errs wide where they share sentences."""
    if not (isinstance(seeing.value, float) and isinstance(blind.value, float)):
        return Cell(None)
    gap = round(seeing.value - blind.value, 2)
    if not (seeing.interval and blind.interval):
        return Cell(gap)
    below = hypot(seeing.value - seeing.interval[0], blind.interval[1] - blind.value)
    above = hypot(seeing.interval[1] - seeing.value, blind.value - blind.interval[0])
    return Cell(gap, (round(gap - below, 2), round(gap + above, 2)))
