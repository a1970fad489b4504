"""The Lab's page for each learned tool: its models, and the form that trains another."""

from collections.abc import Callable

from django.http import HttpResponse
from django.shortcuts import redirect

from annotator.accounts.models import Project
from annotator.accounts.queries import access_project
from annotator.classifiers.models import Tool, ToolModel
from annotator.classifiers.queries.sentences import corpus_names
from annotator.classifiers.queries.trained import TRAINER, tool_models
from annotator.classifiers.tools import LearnedTool, tool_of
from annotator.nlp.errors import InputError
from frontend.classifiers.forms import TrainingForm
from frontend.pages import SignedInRequest, page_of, project_page, role_to_post


def training(
    request: SignedInRequest,
    pk: int,
    tool: LearnedTool,
    form_class: type[TrainingForm],
    train: Callable[..., ToolModel],
    template: str,
) -> HttpResponse:
    project = access_project(request.user, pk, role_to_post(request, TRAINER))
    models = tool_models(project, Tool(tool.name))
    data = (request.POST, request.FILES) if request.method == "POST" else ()
    form = form_class(project, models.first(), *data)
    if form.is_valid():
        try:
            return redirect("tool-model", train(project, request.user, **form.cleaned_data).pk)
        except InputError as error:
            form.add_error(None, str(error))
    page = page_of(request, models, 20)
    return project_page(
        request,
        project,
        "lab",
        template,
        title=tool.title,
        form=form,
        page=page,
        rows=[(model, origin_of(project, model)) for model in page],
    )


def origin_of(project: Project, model: ToolModel) -> str:
    """What it learns, and from which corpora."""
    names = corpus_names(project, [*model.corpora, model.target_corpus_id or 0])
    return tool_of(model).describe_training(model, names)
