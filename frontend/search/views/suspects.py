"""The page of the approved arcs that may be wrong."""

from dataclasses import dataclass

from django.http import HttpResponse

from annotator.accounts.models import Project
from annotator.accounts.queries import access_project
from annotator.jobs import kinds
from annotator.jobs.models import JobState
from annotator.learning.queries.encoders import full_seconds, wanted_encoder
from annotator.learning.queries.status import unfinished_jobs
from annotator.nlp.search.generalising import any_case
from annotator.nlp.search.hits import Line, concordance_line
from annotator.nlp.search.suspects import Reason
from annotator.nlp.search.syntax import quoted
from annotator.search.queries.search import APPROVED
from annotator.search.queries.suspects import OpenSuspect, open_suspects
from frontend.drawings import Drawing, comparison_of, drawing_of
from frontend.pages import SignedInRequest, page_of
from frontend.search.views.base import pattern_page, search_address

_KINDS = {"model": "A parser disagrees", "phrase": "Inconsistent phrases", "rare": "Rare pairs"}


@dataclass(frozen=True)
class Card:
    suspect: OpenSuspect
    line: Line
    reasons: list[tuple[str, str]]  # each with the address of the cases that it rests on
    drawing: Drawing


def suspects(request: SignedInRequest, pk: int) -> HttpResponse:
    project = access_project(request.user, pk)
    shown = request.GET.get("show", "")
    found = open_suspects(project, dismissed=shown == "dismissed")
    if shown in _KINDS:
        found = [each for each in found if any(reason.kind == shown for reason in each.reasons)]
    page = page_of(request, found, 10)
    return pattern_page(
        request,
        project,
        "suspects",
        page=page,
        cards=[_card(project, each) for each in page],
        shown=shown,
        choices={"": "All", **_KINDS, "dismissed": "Dismissed"},
        jobs=unfinished_jobs(project, kinds.SUSPECTS),
        last=project.jobs.filter(kind=kinds.SUSPECTS.name, state=JobState.DONE).first(),
        minutes=-(-full_seconds(project, wanted_encoder(project)) // 60),
    )


def _card(project: Project, suspect: OpenSuspect) -> Card:
    marked = [suspect.word.id]
    if rival := suspect.rival_tree:
        drawing = comparison_of(("approved", "the parser"), suspect.tree, rival, marked)
    else:
        drawing = drawing_of(suspect.tree, marked)
    reasons = [(reason.text, _cases(project, reason)) for reason in suspect.reasons]
    return Card(suspect, concordance_line(suspect.tree, marked), reasons, drawing)


def _cases(project: Project, reason: Reason) -> str:
    if reason.kind == "rare":
        head, tag = map(quoted, reason.words)
        pattern = f"pattern {{ e: Head -> X; Head [upos={head}]; X [upos={tag}] }}"
        return search_address(project, q=pattern, status=APPROVED, key1="e.label")
    if reason.kind == "phrase":
        clauses = [f"X{n} [{any_case(form)}]" for n, form in enumerate(reason.words, start=1)]
        clauses += [f"X{n} < X{n + 1}" for n in range(1, len(reason.words))]
        return search_address(project, q=f"pattern {{ {'; '.join(clauses)} }}", status=APPROVED)
    return ""
