"""The page of any analysis, and the page of the sentences behind one of its figures."""

from typing import Any, NamedTuple

from django.http import HttpResponse
from django.urls import reverse

from annotator.jobs import kinds
from annotator.models import Project
from annotator.nlp.analysis.overlay import TagDifference, tag_differences
from annotator.nlp.domains.regimes import REGIMES
from annotator.nlp.errors import InputError
from annotator.queries.access import access_project
from annotator.queries.analyses.analysis import Analysis, CellAddress, NothingYet, Sample
from annotator.queries.analyses.catalogue import ACCURACY, ANALYSES, LAB, open_analysis
from annotator.queries.analyses.comparison import Comparison
from annotator.queries.analyses.experiments import Regimes
from annotator.queries.analyses.learning_curve import LearningCurve
from annotator.queries.status import unfinished_jobs
from frontend.forms.lab import ExperimentForm
from frontend.views.base import SignedInRequest, page_of, project_page
from frontend.views.curve_chart import curve_chart
from frontend.views.drawings import Drawing, comparison_of, drawing_of
from frontend.views.sheets import sheet_of

_SENTENCES_PER_PAGE = 10
_OWN_TEMPLATES = ("compare", "curve", "regimes")


class Card(NamedTuple):
    sample: Sample
    pieces: list[
        tuple[str, str, bool]
    ]  # each token with its spacing, and whether the figure is about it
    drawings: list[Drawing]
    differences: list[tuple[str, str, TagDifference]]  # by word and parse


def tables(request: SignedInRequest, pk: int, name: str) -> HttpResponse:
    project = access_project(request.user, pk)
    context: dict[str, Any] = {}
    try:
        context["analysis"] = analysis = open_analysis(project, name, request.GET)
        choices = f"?{analysis.data.urlencode()}&"
        csv = reverse("api:analysis-csv", args=[pk, name]) + choices
        evidence = reverse("evidence", args=[pk, name]) + choices
        context["sheets"] = [sheet_of(table, csv, evidence) for table in analysis.tables()]
        context |= {"warning": analysis.warning(), "choices": choices, **_own_context(analysis)}
    except NothingYet as lack:
        context["lack"] = str(lack)
    except InputError as error:
        context["error"] = str(error)
    is_own = name in _OWN_TEMPLATES and "sheets" in context
    return _page(request, project, name, name if is_own else "tables", context)


def sentences(request: SignedInRequest, pk: int, name: str) -> HttpResponse:
    project = access_project(request.user, pk)
    address = CellAddress(*(request.GET.get(part, "") for part in CellAddress._fields))
    context: dict[str, Any] = {"address": address}
    context["table_name"] = address.table.replace("-", " ").capitalize()
    try:
        analysis = open_analysis(project, name, request.GET)
        samples = analysis.samples(address)
        page = page_of(request, samples, _SENTENCES_PER_PAGE)
        context |= {
            "choices": f"?{analysis.data.urlencode()}",
            "subject": analysis.subject(),
            "page": page,
            "with_errors": sum(sample.wrong for sample in samples),
            "cards": [_card(sample, with_tags=_is_about_tags(name, address)) for sample in page],
        }
    except InputError as error:
        context["error"] = str(error)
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
    response = project_page(request, project, place, f"analysis/{template}.html", **context)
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
            "winner": analysis.shown and REGIMES.get(analysis.shown.winner),
        }
    return {}


def _is_about_tags(name: str, address: CellAddress) -> bool:
    measures = {"UPOS", "XPOS", "UFeats", "Lemmas", "MLAS", "BLEX"}
    return name == "tagger" or not measures.isdisjoint(address)


def _card(sample: Sample, *, with_tags: bool) -> Card:
    words = sample.gold.words
    marked = (
        set() if len(sample.word_ids) == len(words) and not sample.wrong else set(sample.word_ids)
    )
    drawings = [
        comparison_of(("Gold", name), sample.gold, parse, sorted(marked))
        for name, parse in sample.parses
    ]
    differences = [
        (words[number - 1].form, name, difference)
        for number in (sample.word_ids if with_tags else ())
        for name, parse in sample.parses
        for difference in tag_differences(words[number - 1], parse.words[number - 1])
    ]
    pieces = [
        (token.form, " " * token.space_after, not marked.isdisjoint(token.span))
        for token in sample.gold.surface_tokens
    ]
    return Card(sample, pieces, drawings or [drawing_of(sample.gold, sorted(marked))], differences)
