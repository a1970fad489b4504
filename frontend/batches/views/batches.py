"""The page that takes rules, and the page of one batch."""

from dataclasses import dataclass

from django.http import HttpResponse

from annotator.accounts.models import Role
from annotator.accounts.queries import access_project, role_in
from annotator.batches.models import BatchChange, ChangeState
from annotator.batches.queries.batches import (
    UNTICKED,
    access_batch,
    batches_of,
    change_counts,
    changes_of,
)
from annotator.nlp.batches.differences import Difference, differences
from annotator.nlp.search.hits import Line, concordance_line
from frontend.drawings import Drawing, comparison_of, drawing_of
from frontend.pages import SignedInRequest, page_of, unless_done
from frontend.search.forms import ScopeForm
from frontend.search.views.base import pattern_page


@dataclass(frozen=True)
class Card:
    change: BatchChange
    line: Line
    differences: list[Difference]
    drawing: Drawing


def rewrite(request: SignedInRequest, pk: int) -> HttpResponse:
    project = access_project(request.user, pk)
    return pattern_page(
        request,
        project,
        "rewrite",
        form=ScopeForm(project, request.GET),
        rules=request.GET.get("rules", ""),
        page=page_of(request, batches_of(project), 20),
    )


def batch(request: SignedInRequest, pk: int) -> HttpResponse:
    found = access_batch(request.user, pk)
    changes, shown = changes_of(found), request.GET.get("show")
    if shown == UNTICKED:
        changes = changes.filter(state=ChangeState.PROPOSED, ticked=False)
    elif shown == ChangeState.PROPOSED:
        changes = changes.filter(state=shown, ticked=True)
    elif shown in ChangeState.values:
        changes = changes.filter(state=shown)
    page = page_of(request, changes.none() if found.is_busy else changes, 20)
    need = Role.ANNOTATOR if found.author == request.user else Role.REVIEWER
    return pattern_page(
        request,
        found.project,
        "rewrite",
        "batch",
        batch=found,
        may_change=(role_in(found.project, request.user) or 0) >= need,
        counts=change_counts(found),
        jobs=unless_done(found.job),
        page=page,
        cards=[_card(change) for change in page],
    )


def _card(change: BatchChange) -> Card:
    before, after = change.trees
    listed = list(differences(before, after))
    changed = [each.word for each in listed if each.word]
    marked = changed or change.marked
    if any(each.column in ("HEAD", "DEPREL") for each in listed):
        drawing = comparison_of(("after", "before"), after, before, marked)
    else:
        drawing = drawing_of(after, marked)
    return Card(change, concordance_line(before, change.marked or changed), listed, drawing)
