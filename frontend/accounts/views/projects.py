"""The list of projects, and the page that starts one."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from annotator.accounts.models import Project, Role
from annotator.accounts.queries import access_project, restorable_projects, visible_projects
from annotator.corpora.actions.deleting import set_project_deleted
from annotator.corpora.actions.projects import create_project, request_treebank
from annotator.corpora.queries.public_treebanks import public_treebank
from annotator.learning.actions.serving import copy_model, upload_model
from annotator.learning.queries.status import projects_with_progress
from annotator.nlp.errors import InputError
from frontend.accounts.forms.projects import MODEL, TREEBANK, NewProjectForm
from frontend.pages import SignedInRequest


def project_list(request: SignedInRequest) -> HttpResponse:
    projects = projects_with_progress(visible_projects(request.user))
    return render(
        request,
        "accounts/projects.html",
        {"projects": projects, "deleted": restorable_projects(request.user)},
    )


def project_home(request: SignedInRequest, pk: int) -> HttpResponse:
    project = access_project(request.user, pk)
    return redirect("accuracy" if project.corpora.exists() else "corpora", pk)


def new_project(request: SignedInRequest) -> HttpResponse:
    form = NewProjectForm(request.user, request.POST or None, request.FILES or None)
    treebank = None
    if form.is_valid():
        try:
            if form.cleaned_data["start"] == TREEBANK:
                treebank = public_treebank(form.cleaned_data["treebank"])
            if treebank is None or request.POST.get("licence_seen") == treebank.name:
                return redirect("corpora", _start(request, form).pk)
        except InputError as error:
            form.add_error(None, str(error))
    return render(request, "accounts/new_project.html", {"form": form, "treebank": treebank})


@transaction.atomic
def _start(request: SignedInRequest, form: NewProjectForm) -> Project:
    values = form.cleaned_data
    project = create_project(request.user, **{name: values[name] for name in form.Meta.fields})
    if values["start"] == TREEBANK:
        request_treebank(project, request.user, values["treebank"])
    elif values["start"] == MODEL and values["model_file"]:
        upload_model(project, request.user, values["model_file"], values["model_file"].name)
    elif values["start"] == MODEL:
        copy_model(project, request.user, values["model"])
    return project


@require_POST
def delete(request: SignedInRequest, pk: int) -> HttpResponse:
    project = access_project(request.user, pk, Role.MANAGER)
    set_project_deleted(project, True)
    messages.success(request, f"{project} is deleted. You can restore it for 30 days.")
    return redirect("projects")


@require_POST
def restore(request: SignedInRequest, pk: int) -> HttpResponse:
    set_project_deleted(get_object_or_404(restorable_projects(request.user), pk=pk), False)
    return redirect("projects")
