"""The data that the learning curves' chart is drawn from."""

from collections.abc import Sequence
from typing import Any
from urllib.parse import urlencode

from django.urls import reverse

from annotator.accounts.models import Project
from annotator.accuracy.queries.curves import Curve

CHARTED_METRICS = ("LAS", "UAS", "LA")


def curve_chart(
    project: Project, curves: Sequence[Curve], *, with_forecast: bool = False
) -> list[dict[str, Any]]:
    scores_page = reverse("analysis", args=[project.pk, "scores"])
    charted = []
    for curve in curves:
        address = f"{scores_page}?{urlencode({'on': curve.key})}&model="
        results = [
            {
                "number": result.number,
                "words": result.words,
                "scores": {metric: result.scores[metric] for metric in CHARTED_METRICS},
                "series": result.snapshot,
                "sentences": result.scored_sentences,
                "promoted": result.promoted,
                "serving": result.model == project.serving_id,
                "overlap": result.overlap,
                "address": f"{address}{result.model}",
            }
            for result in curve.results
        ]
        forecast = curve.forecast.to_json()["curve"] if with_forecast else []
        charted.append(
            {"name": curve.name, "split": curve.split, "results": results, "forecast": forecast}
        )
    return charted
