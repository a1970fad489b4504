"""The page that takes a newer copy of a corpus's file, and the preview of any file's changes."""

from typing import NamedTuple

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from annotator.accounts.models import Role
from annotator.batches.actions.previews import apply_preview, discard_preview, start_preview
from annotator.batches.models import Change, Preview, PreviewState
from annotator.batches.queries.previews import access_preview, groups_of
from annotator.corpora.queries.access import access_corpus
from annotator.nlp.batches.verdict import OPTIONAL, TAKEN, Kind
from annotator.nlp.errors import InputError
from annotator.nlp.treebank.reading import read_sentence
from frontend.corpora.forms import FileForm
from frontend.drawings import TreePair, tree_pair
from frontend.pages import SignedInRequest, page_of, project_page, showing_refusals, unless_done


class Wording(NamedTuple):
    title: str
    meaning: str
    choice: str = "Take the file's version"


_WORDINGS: dict[str, Wording] = {
    Kind.CONFLICT: Wording("Conflicts", "What is here stays, unless you take the file's version."),
    Kind.REFUSED: Wording(
        "Refused", "These cannot be saved. Mend them, and upload the file again."
    ),
    Kind.CHANGED: Wording("Changed", "The file has edits that are not here yet."),
    Kind.ADDED: Wording("New", "They go in at their place in the file.", "Add it"),
    Kind.CONFIRMED: Wording("Checked", "Marked as needing no correction.", "Count it as checked"),
    Kind.UNMARKED: Wording(
        "Not marked",
        "These have no correction and no mark. If you read them and found them right, take them: "
        "an estimate from the corrected sentences alone would be too low.",
        "Count it as checked",
    ),
    Kind.STALE: Wording("Newer here", "The file's version is out of date, so what is here stays."),
    Kind.MISSING: Wording("Not in the file", "Nothing is deleted: these stay as they are."),
}


class Card(NamedTuple):
    change: Change
    text: str
    pair: TreePair | None
    is_takeable: bool


def revise_corpus(request: SignedInRequest, pk: int) -> HttpResponse:
    corpus = access_corpus(request.user, pk, Role.MANAGER)
    form = FileForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        try:
            return redirect("preview", start_preview(corpus, request.user, **form.cleaned_data).pk)
        except InputError as error:
            form.add_error(None, str(error))
    waiting = corpus.previews.filter(audit=None, state=PreviewState.READY)
    context = {"corpus": corpus, "form": form, "waiting": waiting}
    return project_page(request, corpus.project, "corpora", "batches/revise.html", **context)


def preview(request: SignedInRequest, pk: int) -> HttpResponse:
    shown = access_preview(request.user, pk)
    groups = [] if shown.state == PreviewState.READING else groups_of(shown)
    asked = (group for group in groups if group.kind == request.GET.get("kind"))
    group = next(asked, groups[0] if groups else None)
    changes = shown.changes.filter(kind=group.kind if group else "").select_related("sentence")
    page = page_of(request, changes.order_by("outcome", "pk") if _is_saved(shown) else changes, 20)
    return project_page(
        request,
        shown.corpus.project,
        "corpora",
        "batches/preview.html",
        preview=shown,
        jobs=unless_done(shown.job),
        tabs=[(each, _WORDINGS[each.kind].title) for each in groups],
        group=group,
        wording=group and _WORDINGS[group.kind],
        totals={n: sum(getattr(g, n) for g in groups) for n in ("chosen", "saved", "overtaken")},
        page=page,
        cards=[_card(change) for change in page],
        back=_origin(shown),
    )


@require_POST
def apply(request: SignedInRequest, pk: int) -> HttpResponse:
    chosen = access_preview(request.user, pk)
    with showing_refusals(request):
        apply_preview(chosen, request.user, approve="approve" in request.POST)
    return redirect("preview", pk)


@require_POST
def discard(request: SignedInRequest, pk: int) -> HttpResponse:
    unwanted = access_preview(request.user, pk)
    with showing_refusals(request):
        discard_preview(unwanted)
    return redirect(_origin(unwanted))


def _is_saved(shown: Preview) -> bool:
    """Its overtaken changes then sort before the saved ones."""
    return shown.state == PreviewState.APPLIED


def _origin(shown: Preview) -> str:
    if shown.audit_id:
        return reverse("audit", args=[shown.audit_id])
    return reverse("corpus", args=[shown.corpus_id])


def _card(change: Change) -> Card:
    pair = None
    if change.before and change.conllu:
        pair = tree_pair(
            ("Here", "In the file"), read_sentence(change.before), read_sentence(change.conllu)
        )
    text = change.sentence.text if change.sentence else change.tree.text
    return Card(change, text, pair, bool(change.conllu) and change.kind in TAKEN + OPTIONAL)
