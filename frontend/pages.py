"""What the pages' views share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from annotator.accounts.models import Project, Role, User
from annotator.accounts.queries import role_in
from annotator.capabilities import optional_capabilities
from annotator.jobs.models import Job, JobState
from annotator.learning.queries.status import workers_are_running
from annotator.nlp.errors import InputError


class SignedInRequest(HttpRequest):
    """The type of a view's request. The middleware lets only signed-in people reach a view."""

    user: User


def project_page(
    request: SignedInRequest, project: Project, place: str, template: str, **context: Any
) -> HttpResponse:
    """Draw a page under the project's navigation, with `place` marked as the current one."""
    role = role_in(project, request.user) or Role.VIEWER
    shared = {
        "project": project,
        "place": place,
        "may_edit": role >= Role.ANNOTATOR,
        "is_manager": role == Role.MANAGER,
        "workers_are_running": workers_are_running(),
        "capabilities": optional_capabilities(),
    }
    return render(request, template, shared | context)


def unless_done(job: Job | None) -> list[Job]:
    """The job as a list for `parts/jobs.html`, or an empty list once it has succeeded."""
    return [job] if job and job.state != JobState.DONE else []


def page_of(request: HttpRequest, rows: Any, size: int) -> Page[Any]:
    return Paginator(rows, size).get_page(request.GET.get("page"))


@contextmanager
def showing_refusals(request: HttpRequest) -> Iterator[None]:
    """Turns an InputError into a message at the top of the next page."""
    try:
        yield
    except InputError as error:
        messages.error(request, str(error))


def checked(form: BaseForm) -> dict[str, Any]:
    """A form's values, or InputError.

    For small forms that are not shown again with their errors.
    """
    if not form.is_valid():
        raise InputError(
            " ".join(f"{field.label}: {error}" for field in form for error in field.errors)
        )
    return form.cleaned_data


def role_to_post(request: HttpRequest, role: Role) -> Role:
    """The role that a request needs, on a page that any member may read but only `role` may post
    to.
    """
    return role if request.method == "POST" else Role.VIEWER
