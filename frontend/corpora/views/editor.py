"""The editor's page, and the redirect to the next sentence of the queue."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from annotator.accounts.queries import access_project
from annotator.corpora.queries.access import access_sentence, successor_of
from annotator.jobs import kinds
from annotator.learning.queries.status import loop_status, unfinished_jobs
from annotator.teams.actions.assigning import draw_sentence, hold_sentence
from frontend.middleware import allow_sound_from
from frontend.pages import SignedInRequest, project_page


def correct(request: SignedInRequest, pk: int) -> HttpResponse:
    project = access_project(request.user, pk)
    if sentence := draw_sentence(project, request.user):
        return redirect("sentence", sentence.pk)
    jobs = unfinished_jobs(project, kinds.IMPORT, kinds.FETCH)
    return project_page(
        request,
        project,
        "correct",
        "corpora/queue_empty.html",
        loop=loop_status(project),
        jobs=jobs,
    )


def editor(request: SignedInRequest, pk: int) -> HttpResponse:
    if successor := successor_of(request.user, pk):
        return redirect(reverse("sentence", args=[successor], query=request.GET))
    sentence = access_sentence(request.user, pk)
    hold_sentence(sentence, request.user)
    page = project_page(
        request,
        sentence.project,
        "correct",
        "corpora/editor.html",
        sentence=sentence,
        corpus=sentence.corpus,
    )
    return allow_sound_from(page, sentence.project.sound_origins)
