"""The page of any analysis, and the page of the sentences behind one of its figures."""

from functools import partial
from typing import Any, NamedTuple

from django.http import HttpResponse
from django.urls import reverse

from annotator.accounts.models import Project
from annotator.accounts.queries import access_project
from annotator.accuracy.queries.catalogue import ACCURACY, ANALYSES, LAB, open_analysis
from annotator.accuracy.queries.comparison import Comparison
from annotator.accuracy.queries.experiments import Regimes, named_recipe
from annotator.accuracy.queries.learning_curve import LearningCurve
from annotator.corpora.queries.analysis import Analysis, CellAddress
from annotator.jobs import kinds
from annotator.learning.queries.status import unfinished_jobs
from annotator.nlp.accuracy.domains.regimes import REGIMES
from annotator.nlp.accuracy.overlay import TagDifference, tag_differences
from frontend.accuracy.forms import ExperimentForm
from frontend.accuracy.views.curve_chart import curve_chart
from frontend.drawings import Drawing, comparison_of, drawing_of
from frontend.evidence import Card, evidence_context, tables_context
from frontend.pages import SignedInRequest, project_page

_OWN_TEMPLATES = ("compare", "curve", "regimes")


class Details(NamedTuple):
    drawings: list[Drawing]
    differences: list[tuple[str, str, TagDifference]]  # by word and parse


def tables(request: SignedInRequest, pk: int, name: str) -> HttpResponse:
    project = access_project(request.user, pk)
    context = tables_context(
        partial(open_analysis, project, name, request.GET),
        reverse("api:analysis-csv", args=[pk, name]),
        reverse("evidence", args=[pk, name]),
    )
    if name in _OWN_TEMPLATES and "analysis" in context:
        return _page(request, project, name, name, context | _own_context(context["analysis"]))
    return _page(request, project, name, "tables", context)


def sentences(request: SignedInRequest, pk: int, name: str) -> HttpResponse:
    project = access_project(request.user, pk)
    context = evidence_context(
        request,
        partial(open_analysis, project, name, request.GET),
        reverse("analysis", args=[pk, name]),
        partial(_details, name),
    )
    return _page(request, project, name, "sentences", context)


def tabs_of(place: str) -> list[tuple[str, str]]:
    return [(name, each.title) for name, each in (LAB if place == "lab" else ACCURACY).items()]


def _page(
    request: SignedInRequest, project: Project, name: str, template: str, context: dict[str, Any]
) -> HttpResponse:
    place = "lab" if name in LAB else "accuracy"
    kept = request.GET.copy()
    for key in set(kept) - {"model", "on"}:
        del kept[key]
    context |= {"name": name, "title": ANALYSES[name].title, "tabs": tabs_of(place)}
    context["kept_choices"] = f"?{kept.urlencode()}" if kept else ""
    response = project_page(request, project, place, f"accuracy/{template}.html", **context)
    response.status_code = 400 if "error" in context else 200
    return response


def _own_context(analysis: Analysis) -> dict[str, Any]:
    project = analysis.project
    if isinstance(analysis, LearningCurve):
        return {"curves": curve_chart(project, [analysis.curve], with_forecast=True)}
    if isinstance(analysis, Comparison):
        return {"text_address": reverse("api:text-to-parse", args=[project.pk])}
    if isinstance(analysis, Regimes):
        return {
            "jobs": unfinished_jobs(project, kinds.EXPERIMENT),
            "form": ExperimentForm(project),
            "recipe": REGIMES.get(project.recipe.get("regime")),
            "recipe_target": named_recipe(project).get("target"),
            "winner": analysis.shown and REGIMES.get(analysis.shown.winner),
        }
    return {}


def _is_about_tags(name: str, address: CellAddress) -> bool:
    measures = {"UPOS", "XPOS", "UFeats", "Lemmas", "MLAS", "BLEX"}
    return name == "tagger" or not measures.isdisjoint(address)


def _details(name: str, card: Card, address: CellAddress) -> Details:
    gold, parses = card.sample.gold, card.sample.parses
    drawings = [comparison_of(("Gold", by), gold, parse, card.marked) for by, parse in parses]
    differences = [
        (gold.words[number - 1].form, by, difference)
        for number in (card.sample.word_ids if _is_about_tags(name, address) else ())
        for by, parse in parses
        for difference in tag_differences(gold.words[number - 1], parse.words[number - 1])
    ]
    return Details(drawings or [drawing_of(gold, card.marked)], differences)
