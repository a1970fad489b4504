"""The pages on which a team shares out, reviews and adjudicates its work."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.safestring import mark_safe
from markdown_it import MarkdownIt

from annotator.actions.assigning import assign_batch, release_assignments
from annotator.models import Role
from annotator.queries.access import access_project, access_sentence
from annotator.queries.annotations import awaiting_adjudication
from annotator.queries.team import awaiting_review, inbox, workloads
from frontend.forms.team import BatchForm
from frontend.views.base import (
    SignedInRequest,
    checked,
    project_page,
    role_to_post,
    showing_refusals,
)

_MARKDOWN = MarkdownIt("js-default")  # this preset escapes HTML and refuses script links


def waiting(request: SignedInRequest, pk: int) -> HttpResponse:
    project = access_project(request.user, pk)
    return project_page(
        request, project, "team", "team/waiting.html", inbox=inbox(project, request.user)
    )


def work(request: SignedInRequest, pk: int) -> HttpResponse:
    project = access_project(request.user, pk, role_to_post(request, Role.MANAGER))
    if request.method != "POST":
        rows = workloads(project)
        return project_page(
            request, project, "team", "team/work.html", rows=rows, form=BatchForm(project)
        )
    with showing_refusals(request):
        values = checked(BatchForm(project, request.POST))
        if "release" in request.POST:
            release_assignments(project, values["user"])
        else:
            count = assign_batch(project, **values)
            messages.success(request, f"Sentences assigned to {values['user']}: {count}.")
    return redirect("work", pk)


def guidelines(request: SignedInRequest, pk: int) -> HttpResponse:
    project = access_project(request.user, pk)
    html = mark_safe(_MARKDOWN.render(project.guidelines))
    return project_page(request, project, "team", "team/guidelines.html", html=html)


def next_review(request: SignedInRequest, pk: int) -> HttpResponse:
    project = access_project(request.user, pk, Role.REVIEWER)
    sentence = awaiting_review(project, request.user).first()
    return redirect("sentence", sentence.pk) if sentence else redirect("team", pk)


def next_adjudication(request: SignedInRequest, pk: int) -> HttpResponse:
    project = access_project(request.user, pk, Role.REVIEWER)
    sentence = awaiting_adjudication(project, request.user).order_by("pk").first()
    return redirect("adjudication", sentence.pk) if sentence else redirect("team", pk)


def adjudication(request: SignedInRequest, pk: int) -> HttpResponse:
    sentence = access_sentence(request.user, pk, Role.REVIEWER)
    return project_page(
        request, sentence.project, "team", "team/adjudication.html", sentence=sentence
    )
