"""The page of a project's models, and the page that parses text with the serving one."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from annotator.accounts.models import Role
from annotator.accounts.queries import access_project
from annotator.corpora.actions.triggers import request_full_training
from annotator.jobs import kinds
from annotator.learning.actions.lexicons import import_lexicon
from annotator.learning.actions.serving import serve_model, upload_model
from annotator.learning.queries.parser_models import (
    ModelFacts,
    access_model,
    lexicon_of,
    listed_models,
)
from annotator.learning.queries.status import loop_status, unfinished_jobs
from frontend.pages import SignedInRequest, page_of, project_page, showing_refusals


def model_list(request: SignedInRequest, pk: int) -> HttpResponse:
    project = access_project(request.user, pk)
    page, facts = page_of(request, listed_models(project), 25), ModelFacts(project)
    return project_page(
        request,
        project,
        "accuracy",
        "learning/models.html",
        page=page,
        rows=[
            (each, facts.sentences_by_domain(each), facts.is_downloadable(each)) for each in page
        ],
        thinned=project.parser_models.count() - page.paginator.count,
        jobs=unfinished_jobs(project, kinds.UPDATE, kinds.TRAIN, kinds.ADOPT, kinds.LEXICON),
        lexicon=lexicon_of(project),
        loop=loop_status(project),
    )


@require_POST
def serve(request: SignedInRequest, pk: int) -> HttpResponse:
    model = access_model(request.user, pk, Role.MANAGER)
    pin = "pin" in request.POST
    with showing_refusals(request):
        serve_model(model, pin=pin)
        until = "you unpin it" if pin else "new data makes a newer one"
        messages.success(request, f"{model} serves until {until}.")
    return redirect("models", model.project_id)


@require_POST
def train(request: SignedInRequest, pk: int) -> HttpResponse:
    request_full_training(access_project(request.user, pk, Role.MANAGER))
    return redirect("models", pk)


@require_POST
def upload(request: SignedInRequest, pk: int) -> HttpResponse:
    project = access_project(request.user, pk, Role.MANAGER)
    with showing_refusals(request):
        for file in request.FILES.getlist("file"):
            upload_model(project, request.user, file, str(file.name))
    return redirect("models", pk)


@require_POST
def upload_lexicon(request: SignedInRequest, pk: int) -> HttpResponse:
    project = access_project(request.user, pk, Role.MANAGER)
    with showing_refusals(request):
        for file in request.FILES.getlist("file"):
            import_lexicon(project, request.user, file)
    return redirect("models", pk)


def parse(request: SignedInRequest, pk: int) -> HttpResponse:
    project = access_project(request.user, pk)
    return project_page(request, project, "lab", "learning/parse.html", loop=loop_status(project))
