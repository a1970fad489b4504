"""What the pages of agreement and of an audit share: tables, and the sentences behind a cell."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.http import HttpResponse

from annotator.models import Project
from annotator.nlp.errors import InputError
from annotator.queries.agreement import NamedSample
from annotator.queries.analyses.analysis import Analysis, CellAddress, NothingYet, Sample
from frontend.views.base import SignedInRequest, page_of, project_page
from frontend.views.drawings import TreePair, tree_pair
from frontend.views.sheets import sheet_of

_SENTENCES_PER_PAGE = 10


class Card(NamedTuple):
    sample: Sample
    pieces: list[tuple[str, bool]]  # each word, and whether the figure is about it
    pairs: list[TreePair]


def tables_context(opened: Callable[[], Analysis], csv: str, evidence: str) -> dict[str, Any]:
    """For release/tables.html."""
    context: dict[str, Any] = {}
    try:
        context["analysis"] = analysis = opened()
        choices = f"?{analysis.data.urlencode()}&"
        context["sheets"] = [
            sheet_of(t, csv + choices, evidence + choices) for t in analysis.tables()
        ]
        context["warning"] = analysis.warning()
    except NothingYet as lack:
        context["lack"] = str(lack)
    except InputError as error:
        context["error"] = str(error)
    return context


def evidence_page(
    request: SignedInRequest, project: Project, opened: Callable[[], Analysis], tab: str, back: str
) -> HttpResponse:
    address = CellAddress(*(request.GET.get(part, "") for part in CellAddress._fields))
    context: dict[str, Any] = {"address": address, "tab": tab, "back": back}
    try:
        analysis = opened()
        samples = analysis.samples(address)
        page = page_of(request, samples, _SENTENCES_PER_PAGE)
        context |= {
            "back": f"{back}?{analysis.data.urlencode()}",
            "page": page,
            "differing": sum(sample.wrong for sample in samples),
            "cards": [_card(sample) for sample in page],
        }
    except InputError as error:
        context["error"] = str(error)
    response = project_page(request, project, "team", "release/evidence.html", **context)
    response.status_code = 400 if "error" in context else 200
    return response


def _card(sample: Sample) -> Card:
    words = sample.gold.words
    is_whole = len(sample.word_ids) == len(words) and not sample.wrong
    marked = () if is_whole else sample.word_ids
    first = sample.name if isinstance(sample, NamedSample) else "Corrected"
    pairs = [tree_pair((first, name), sample.gold, tree, marked) for name, tree in sample.parses]
    return Card(sample, [(word.form, int(word.id) in marked) for word in words], pairs)
