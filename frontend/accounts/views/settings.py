"""A project's settings, members and inventory of labels."""

from django.contrib import messages
from django.forms import ModelForm
from django.http import HttpResponse
from django.shortcuts import redirect

from annotator.accounts.models import Project, Role
from annotator.accounts.queries import access_project
from annotator.corpora.actions.projects import change_settings, describe_label
from annotator.corpora.models import Label
from annotator.corpora.queries.inventory import inventory
from frontend.accounts.forms.projects import LabelForm, SettingsForm, TeamworkForm
from frontend.pages import (
    SignedInRequest,
    checked,
    page_of,
    project_page,
    role_to_post,
    showing_refusals,
)


def general(request: SignedInRequest, pk: int) -> HttpResponse:
    return _settings_page(request, pk, SettingsForm)


def teamwork(request: SignedInRequest, pk: int) -> HttpResponse:
    return _settings_page(request, pk, TeamworkForm)


def _settings_page(request: SignedInRequest, pk: int, form_class: type[ModelForm]) -> HttpResponse:
    project = access_project(request.user, pk, role_to_post(request, Role.MANAGER))
    form = form_class(request.POST or None, instance=Project.objects.get(pk=pk))
    if form.is_valid():
        change_settings(project, **form.cleaned_data)
        messages.success(request, "Saved.")
        return redirect(request.path)
    return project_page(request, project, "settings", "accounts/settings.html", form=form)


def labels(request: SignedInRequest, pk: int) -> HttpResponse:
    project = access_project(request.user, pk, role_to_post(request, Role.MANAGER))
    if request.POST:
        with showing_refusals(request):
            values = checked(LabelForm(request.POST))
            describe_label(project, **values)
            messages.success(request, f"Saved {values['value']}.")
        return redirect(request.get_full_path())
    entries = inventory(project)
    column = request.GET.get("column", "")
    column = column if column in entries else Label.Column.DEPREL
    return project_page(
        request,
        project,
        "settings",
        "accounts/labels.html",
        column=column,
        columns=Label.Column.choices,
        page=page_of(request, entries[column], 100),
        form=LabelForm(initial={"column": column}),
    )
