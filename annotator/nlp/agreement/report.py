"""Every table of agreement, and the figures that scripts read."""

from dataclasses import asdict
from typing import Any

from annotator.nlp.agreement.coefficients import agreement
from annotator.nlp.agreement.labels import confusion_table, label_table
from annotator.nlp.agreement.ratings import MEASURES, Ratings
from annotator.nlp.agreement.tables import overall_table, pair_table, trend_table
from annotator.nlp.analysis.table import Table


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
