"""A project's settings, members and inventory of labels."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from annotator.actions.projects import change_settings, describe_label, set_member
from annotator.models import Label, Project, Role
from annotator.queries.access import access_project
from annotator.queries.inventory import inventory
from frontend.forms.projects import LabelForm, MemberForm, SettingsForm
from frontend.views.base import SignedInRequest, checked, page_of, project_page, showing_refusals


def general(request: SignedInRequest, pk: int) -> HttpResponse:
    project = access_project(request.user, pk, Role.MANAGER if request.POST else Role.VIEWER)
    form = SettingsForm(request.POST or None, instance=Project.objects.get(pk=pk))
    if form.is_valid():
        change_settings(project, **form.cleaned_data)
        messages.success(request, "Saved.")
        return redirect("settings", pk)
    return project_page(request, project, "settings", "settings.html", form=form)


def members(request: SignedInRequest, pk: int) -> HttpResponse:
    project = access_project(request.user, pk, Role.MANAGER if request.POST else Role.VIEWER)
    if request.POST:
        with showing_refusals(request):
            values = checked(MemberForm(request.POST))
            set_member(
                project, values["user"], None if "remove" in request.POST else values["role"]
            )
        return redirect("members", pk)
    memberships = project.memberships.select_related("user").order_by("-role", "user__username")
    return project_page(
        request,
        project,
        "settings",
        "members.html",
        memberships=memberships,
        form=MemberForm(),
        roles=Role.choices,
    )


def labels(request: SignedInRequest, pk: int) -> HttpResponse:
    project = access_project(request.user, pk, Role.MANAGER if request.POST else Role.VIEWER)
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
        "labels.html",
        column=column,
        columns=Label.Column.choices,
        page=page_of(request, entries[column], 100),
        form=LabelForm(initial={"column": column}),
    )
