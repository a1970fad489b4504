"""The Lab's page for each learned tool: its models, and the form that trains another."""

from django.http import HttpResponse
from django.shortcuts import redirect

from annotator.actions.learned_tools import train_converter, train_detector
from annotator.models import Project
from annotator.models.learned_tools import Tool, ToolModel
from annotator.nlp.errors import InputError
from annotator.queries.access import access_project
from annotator.queries.tools.sentences import corpus_names
from annotator.queries.tools.trained import TRAINER, tool_models
from frontend.forms.learned_tools import COLUMN_NAMES, ConverterForm, DetectorForm
from frontend.views.base import SignedInRequest, page_of, project_page, role_to_post

TITLES = {Tool.RETAG.value: "Tagset conversion", Tool.ZERO_SUBJECTS.value: "Zero subjects"}


def training(request: SignedInRequest, pk: int, tool: Tool) -> HttpResponse:
    project = access_project(request.user, pk, role_to_post(request, TRAINER))
    models = tool_models(project, tool)
    data = (request.POST, request.FILES) if request.method == "POST" else ()
    form = (ConverterForm if tool == Tool.RETAG else DetectorForm)(project, models.first(), *data)
    if form.is_valid():
        train = train_converter if tool == Tool.RETAG else train_detector
        try:
            return redirect("tool-model", train(project, request.user, **form.cleaned_data).pk)
        except InputError as error:
            form.add_error(None, str(error))
    page = page_of(request, models, 20)
    return project_page(
        request,
        project,
        "lab",
        f"tools/{tool}.html",
        title=TITLES[tool],
        form=form,
        page=page,
        rows=[(model, origin_of(project, model)) for model in page],
    )


def origin_of(project: Project, model: ToolModel) -> str:
    """What it learns, and from which corpora."""
    names = corpus_names(project, [*model.corpora, model.target_corpus_id or 0])
    if model.tool == Tool.RETAG:
        return f"{COLUMN_NAMES[model.source]} → {COLUMN_NAMES[model.target]}, from {names}"
    return f"Verbs in {model.verbs}, from {names}" if model.verbs else f"From {names}"
