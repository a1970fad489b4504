"""The pages of frames: the table of norms, the inventory, scores and files."""

from collections.abc import Callable
from typing import Any

from django.http import Http404, HttpResponse
from django.urls import reverse

from annotator.accounts.models import Project
from annotator.accounts.queries import access_project
from annotator.frames import queries
from annotator.frames.capability import LEARN_FRAMES
from annotator.learning.queries.status import unfinished_jobs
from annotator.nlp.frames.inventory import MODALITIES, ElementDefinition
from frontend.pages import SignedInRequest, page_of, project_page
from frontend.tables import table_card

Context = dict[str, Any]
_PAGE = 50
_SPARE_ELEMENTS = 3


def frames_page(request: SignedInRequest, pk: int) -> HttpResponse:
    project = access_project(request.user, pk)
    tab = request.GET.get("tab", "norms" if project.frame_types.exists() else "inventory")
    if tab not in _TABS:
        raise Http404
    tabs = [(name, title) for name, (title, _) in _TABS.items()]
    context = _TABS[tab][1](request, project)
    return project_page(
        request, project, "lab", f"frames/{tab}.html", tab=tab, tabs=tabs, **context
    )


def _norms(request: SignedInRequest, project: Project) -> Context:
    choices = (request.GET.get(name, "") for name in ("modality", "containing"))
    return {
        "page": page_of(request, queries.norm_rows(project, *choices), _PAGE),
        "modalities": [*MODALITIES, queries.NEGATED, queries.UNSET],
    }


def _waiting(request: SignedInRequest, project: Project) -> Context:
    sentences = queries.unframed_with_triggers(project, queries.trigger_lemmas(project))
    return {"page": page_of(request, sentences, _PAGE)}


def _inventory(request: SignedInRequest, project: Project) -> Context:
    name = request.GET.get("edit", "").replace("\0", "")
    edited = project.frame_types.filter(name=name).first()
    elements = edited.as_definition.elements if edited else ()
    listed = project.frame_types.filter(name__icontains=request.GET.get("q", "").replace("\0", ""))
    return {
        "page": page_of(request, listed, _PAGE),
        "edited": edited,
        "elements": [*elements, *[ElementDefinition("")] * _SPARE_ELEMENTS],
        "modalities": MODALITIES,
    }


def _scores(request: SignedInRequest, project: Project) -> Context:
    address = reverse("api:frame-scores", args=[project.pk]) + "?"
    return {
        "table_cards": [
            table_card(table, address) for table in queries.frame_scores(project, request.user)
        ],
        "jobs": unfinished_jobs(project, LEARN_FRAMES),
    }


def _files(request: SignedInRequest, project: Project) -> Context:
    return {"corpora": project.corpora.ready()}


_TABS: dict[str, tuple[str, Callable[[SignedInRequest, Project], Context]]] = {
    "norms": ("Who must do what", _norms),
    "waiting": ("To annotate", _waiting),
    "inventory": ("Inventory", _inventory),
    "scores": ("Suggestions and agreement", _scores),
    "files": ("Files", _files),
}
