"""The pages on which a team shares out, reviews and adjudicates its work."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.safestring import mark_safe
from markdown_it import MarkdownIt

from annotator.accounts.actions.members import release_assignments
from annotator.accounts.models import Role
from annotator.accounts.queries import access_project
from annotator.corpora.queries.access import access_sentence
from annotator.corpora.queries.annotations import awaiting_adjudication
from annotator.teams.actions.assigning import assign_sentences
from annotator.teams.queries.threads import visible_threads
from annotator.teams.queries.workloads import awaiting_review, inbox, workloads
from frontend.pages import SignedInRequest, checked, project_page, role_to_post, showing_refusals
from frontend.teams.forms import AssignmentForm

_MARKDOWN = MarkdownIt("js-default")  # this preset escapes HTML and refuses script links


def waiting(request: SignedInRequest, pk: int) -> HttpResponse:
    project = access_project(request.user, pk)
    waits = inbox(project, request.user)
    to_adjudicate = set(waits.to_adjudicate.values_list("pk", flat=True))
    return project_page(
        request, project, "corpora", "teams/waiting.html", inbox=waits, to_adjudicate=to_adjudicate
    )


def work(request: SignedInRequest, pk: int) -> HttpResponse:
    project = access_project(request.user, pk, role_to_post(request, Role.MANAGER))
    if request.method != "POST":
        rows = workloads(project)
        return project_page(
            request, project, "corpora", "teams/work.html", rows=rows, form=AssignmentForm(project)
        )
    with showing_refusals(request):
        values = checked(AssignmentForm(project, request.POST))
        if "release" in request.POST:
            release_assignments(project, values["user"])
        else:
            count = assign_sentences(project, **values)
            messages.success(request, f"Sentences assigned to {values['user']}: {count}.")
    return redirect("work", pk)


def guidelines(request: SignedInRequest, pk: int) -> HttpResponse:
    project = access_project(request.user, pk)
    html = mark_safe(_MARKDOWN.render(project.guidelines))
    return project_page(request, project, "corpora", "teams/guidelines.html", html=html)


def next_review(request: SignedInRequest, pk: int) -> HttpResponse:
    project = access_project(request.user, pk, Role.REVIEWER)
    sentence = awaiting_review(project, request.user).first()
    if sentence is None:
        return redirect("team", pk)
    listing = f"{reverse('team', args=[pk])}#To review"
    return redirect(reverse("sentence", args=[sentence.pk], query={"list": listing}))


def next_adjudication(request: SignedInRequest, pk: int) -> HttpResponse:
    project = access_project(request.user, pk, Role.REVIEWER)
    sentence = awaiting_adjudication(project, request.user).order_by("pk").first()
    return redirect("adjudication", sentence.pk) if sentence else redirect("team", pk)


def adjudication(request: SignedInRequest, pk: int) -> HttpResponse:
    sentence = access_sentence(request.user, pk, Role.REVIEWER)
    project = sentence.project
    threads = visible_threads(project, request.user).filter(sentence=sentence)
    return project_page(
        request, project, "corpora", "teams/adjudication.html", sentence=sentence, threads=threads
    )
