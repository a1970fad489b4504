"""What the pages of every analysis share: its tables, and the sentences behind one figure."""

from collections.abc import Callable
from typing import Any, NamedTuple

from django.http import HttpResponse

from annotator.accounts.models import Project
from annotator.corpora.models import Sentence
from annotator.corpora.queries.analysis import (
    Analysis,
    CellAddress,
    NamedSample,
    NothingYet,
    Sample,
)
from annotator.nlp.errors import InputError
from frontend.drawings import TreePair, tree_pair
from frontend.pages import SignedInRequest, page_of, project_page
from frontend.tables import table_card

Context = dict[str, Any]
_SENTENCES_PER_PAGE = 10


class Piece(NamedTuple):
    form: str
    space: str
    is_marked: bool


class Card(NamedTuple):
    sample: Sample
    marked: list[int]  # the words that the figure is about, unless it is about all
    pieces: list[Piece]


def tables_context(opened: Callable[[], Analysis], csv: str, evidence: str) -> Context:
    context: Context = {}
    try:
        context["analysis"] = analysis = opened()
        context["choices"] = choices = f"?{analysis.data.urlencode()}&"
        context["table_cards"] = [
            table_card(table, csv + choices, evidence + choices) for table in analysis.tables()
        ]
        context["warning"] = analysis.warning()
    except NothingYet as lack:
        context["lack"] = str(lack)
    except InputError as error:
        context["error"] = str(error)
    return context


def evidence_context(
    request: SignedInRequest,
    opened: Callable[[], Analysis],
    back: str,
    details_of: Callable[[Card, CellAddress], object],
) -> Context:
    """For `parts/evidence.html`. `back` is the address of the tables."""
    address = CellAddress(*(request.GET.get(part, "") for part in CellAddress._fields))
    table_name = address.table.replace("-", " ").capitalize()
    context: Context = {"address": address, "table_name": table_name, "back": back}
    try:
        analysis = opened()
        samples = analysis.samples(address)
        page = page_of(request, samples, _SENTENCES_PER_PAGE)
        shown = Sentence.objects.visible().filter(pk__in=[sample.sentence for sample in page])
        context |= {
            "openable": set(shown.values_list("pk", flat=True)),
            "back": f"{back}?{analysis.data.urlencode()}",
            "subject": analysis.subject(),
            "page": page,
            "differing": sum(sample.wrong for sample in samples),
            "cards": [(card, details_of(card, address)) for card in map(_card, page)],
        }
    except InputError as error:
        context["error"] = str(error)
    return context


def team_evidence_page(
    request: SignedInRequest, project: Project, opened: Callable[[], Analysis], tab: str, back: str
) -> HttpResponse:
    """For agreement and audits, where any cell of two people's trees can differ."""
    context = evidence_context(request, opened, back, lambda card, _: _pairs(card))
    response = project_page(request, project, "corpora", "teams/evidence.html", tab=tab, **context)
    response.status_code = 400 if "error" in context else 200
    return response


def _card(sample: Sample) -> Card:
    is_whole = len(sample.word_ids) == len(sample.gold.words) and not sample.wrong
    marked = set() if is_whole else set(sample.word_ids)
    pieces = [
        Piece(token.form, " " * token.space_after, not marked.isdisjoint(token.span))
        for token in sample.gold.surface_tokens
    ]
    return Card(sample, sorted(marked), pieces)


def _pairs(card: Card) -> list[TreePair]:
    sample = card.sample
    first = sample.name if isinstance(sample, NamedSample) else "Corrected"
    return [
        tree_pair((first, name), sample.gold, tree, card.marked) for name, tree in sample.parses
    ]
