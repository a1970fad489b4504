"""The page that takes rules, and the page of one batch."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.http import HttpResponse
from django.urls import reverse
from django.utils.module_loading import import_string

from annotator.accounts.queries import access_project, has_role
from annotator.batches.models import Batch, BatchChange, BatchState, ChangeState
from annotator.batches.queries.batches import (
    UNTICKED,
    access_batch,
    batches_of,
    change_counts,
    changes_of,
    counts_by_kind,
    role_to_change,
)
from annotator.capabilities import Page, optional_capabilities
from annotator.learning.queries.cascades import KEEPER
from annotator.nlp.batches.differences import Difference, differences
from annotator.nlp.batches.verdict import Kind
from annotator.nlp.search.hits import Line, concordance_line
from annotator.search.queries.search import chosen_cluster
from frontend.drawings import Drawing, comparison_of, drawing_of
from frontend.pages import SignedInRequest, page_of, project_page, unless_done
from frontend.search.forms import ScopeForm
from frontend.search.views.base import pattern_page


class Wording(NamedTuple):
    title: str
    meaning: str


_WORDINGS: dict[str, Wording] = {
    Kind.CONFLICT: Wording("Conflicts", "What is here stays, unless you tick the change."),
    Kind.QUESTIONED: Wording(
        "Unknown labels", "Tick those that are meant. Mend typos in the file."
    ),
    Kind.REFUSED: Wording(
        "Refused", "These cannot be saved. Mend them, and upload the file again."
    ),
    Kind.CHANGED: Wording("Changed", "Edits that were made elsewhere."),
    Kind.ADDED: Wording("New", "They go in at their place in the file."),
    Kind.REMOVED: Wording("Removed", "They become excluded sentences, and keep their history."),
    Kind.MOVED: Wording("Moved", "They go to another place or another file."),
    Kind.CONFIRMED: Wording("Checked", "Marked as needing no correction."),
    Kind.UNMARKED: Wording(
        "Not marked",
        "These have no correction and no mark. If you read them and found them right, tick them: "
        "an estimate from the corrected sentences alone would be too low.",
    ),
    Kind.STALE: Wording("Newer here", "The file's version is out of date, so what is here stays."),
    Kind.MISSING: Wording("Not in the file", "Nothing is deleted: these stay as they are."),
}


@dataclass(frozen=True)
class Card:
    change: BatchChange
    text: str = ""
    line: Line | None = None  # the text, with the words that a rule or a tool points out
    differences: Sequence[Difference] = ()
    drawing: Drawing | None = None


def rewrite(request: SignedInRequest, pk: int) -> HttpResponse:
    project = access_project(request.user, pk)
    return pattern_page(
        request,
        project,
        "rewrite",
        form=ScopeForm(project, request.GET),
        cluster=chosen_cluster(request.GET),
        rules=request.GET.get("rules", ""),
        page=page_of(request, batches_of(project), 20),
    )


def batch(request: SignedInRequest, pk: int) -> HttpResponse:
    found = access_batch(request.user, pk)
    changes = changes_of(found)
    context: dict[str, Any] = {"frame": "search/base.html", "tab": "rewrite"}
    if found.origin:
        kinds = [] if found.state == BatchState.PREPARING else counts_by_kind(found)
        asked = (each for each in kinds if each.kind == request.GET.get("kind"))
        kind = next(asked, kinds[0] if kinds else None)
        changes = changes.filter(kind=kind.kind if kind else "")
        context = {
            "frame": "batches/outside.html",
            "back": _started_from(found),
            "kinds": [(each, _WORDINGS[each.kind].title) for each in kinds],
            "kind": kind,
            "wording": kind and _WORDINGS[kind.kind],
        }
    if (shown := request.GET.get("show")) in (UNTICKED, ChangeState.PROPOSED):
        changes = changes.filter(state=ChangeState.PROPOSED, ticked=shown != UNTICKED)
    elif shown in ChangeState.values:
        changes = changes.filter(state=shown)
    page = page_of(request, changes.none() if found.is_busy else changes, 20)
    may_change = has_role(found.project, request.user, role_to_change(found, request.user))
    is_open = found.state == BatchState.PREVIEW or (
        found.state == BatchState.APPLIED and bool(found.origin)
    )
    return project_page(
        request,
        found.project,
        "corpora" if found.origin else "search",
        "batches/batch.html",
        batch=found,
        may_change=may_change,
        may_keep_rules=has_role(found.project, request.user, KEEPER),
        is_open=is_open,
        counts=change_counts(found),
        jobs=unless_done(found.job),
        page=page,
        cards=[_card(change) for change in page],
        **context,
    )


def _started_from(batch: Batch) -> Page:
    hooks = (import_string(each.batch_page) for each in optional_capabilities() if each.batch_page)
    if page := next(filter(None, (hook(batch) for hook in hooks)), None):
        return page
    if batch.corpus_id:
        return Page("the corpus", reverse("corpus", args=[batch.corpus_id]))
    return Page("the repository", reverse("git", args=[batch.project_id]))


def _card(change: BatchChange) -> Card:
    if not change.has_trees:
        return Card(change)
    before, after = change.trees
    listed = list(differences(before, after))
    changed = [each.word for each in listed if each.word]
    marked = changed or change.marked
    if any(each.column in ("HEAD", "DEPREL") for each in listed):
        drawing = comparison_of(("after", "before"), after, before, marked)
    else:
        drawing = drawing_of(after, marked)
    line = None if change.batch.origin else concordance_line(before, change.marked or changed)
    return Card(change, before.text, line, listed, drawing)
