"""Every table of agreement, and the figures that scripts read."""

from dataclasses import asdict
from typing import Any

from annotator.nlp.tables.table import Table
from annotator.nlp.teams.coefficients import agreement
from annotator.nlp.teams.labels import confusion_table, label_table
from annotator.nlp.teams.ratings import MEASURES, Ratings
from annotator.nlp.teams.tables import overall_table, pair_table, trend_table


def agreement_tables(ratings: Ratings) -> list[Table]:
    by_label = [
        table(ratings, measure)
        for measure in ("LA", "UPOS")
        for table in (confusion_table, label_table)
    ]
    return [overall_table(ratings), pair_table(ratings), trend_table(ratings), *by_label]


def agreement_figures(ratings: Ratings) -> dict[str, Any]:
    """Each measure's `compared`, `observed`, `kappa` and `alpha`."""
    return {measure: asdict(agreement(ratings.codes(measure))) for measure in MEASURES}
