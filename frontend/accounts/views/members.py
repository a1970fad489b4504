"""A project's members, and the invitation links by which people join."""

from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from annotator.accounts.actions.members import (
    accept_invitation,
    add_member,
    invite,
    set_member,
    withdraw_invitation,
)
from annotator.accounts.models import Project, Role
from annotator.accounts.queries import access_project, invitation_for, open_invitations
from frontend.accounts.forms.members import InvitationForm, JoinForm, MemberForm
from frontend.pages import SignedInRequest, checked, project_page, role_to_post, showing_refusals


def member_list(request: SignedInRequest, pk: int) -> HttpResponse:
    project = access_project(request.user, pk, role_to_post(request, Role.MANAGER))
    if request.method != "POST":
        return _members_page(request, project)
    with showing_refusals(request):
        values = checked(MemberForm(request.POST))
        if "remove" in request.POST:
            set_member(project, values["user"], None)
            if values["user"] == request.user:
                return redirect("projects")
        elif "change" in request.POST:
            set_member(project, **values)
        else:
            add_member(project, **values)
    return redirect("members", pk)


@require_POST
@never_cache
def new_invitation(request: SignedInRequest, pk: int) -> HttpResponse:
    project = access_project(request.user, pk, Role.MANAGER)
    link = None
    with showing_refusals(request):
        key = invite(project, request.user, **checked(InvitationForm(request.POST)))
        link = request.build_absolute_uri(reverse("join", args=[key]))
    return _members_page(request, project, link)


@require_POST
def withdraw(request: SignedInRequest, pk: int, invitation: int) -> HttpResponse:
    withdraw_invitation(access_project(request.user, pk, Role.MANAGER), invitation)
    return redirect("members", pk)


def _members_page(
    request: SignedInRequest, project: Project, link: str | None = None
) -> HttpResponse:
    return project_page(
        request,
        project,
        "settings",
        "accounts/members.html",
        tab="members",
        memberships=project.memberships.select_related("user").order_by("-role", "user__username"),
        invitations=open_invitations().filter(project=project),
        link=link,
        form=MemberForm(),
        invitation_form=InvitationForm(),
        roles=Role.choices,
    )


@login_not_required
def join(request: HttpRequest, key: str) -> HttpResponse:
    """Someone without an account makes one here."""
    invitation = invitation_for(key)
    if invitation is None:
        return render(request, "accounts/join.html", status=404)
    form = JoinForm(request.POST or None)
    if request.method == "POST" and (request.user.is_authenticated or form.is_valid()):
        with showing_refusals(request), transaction.atomic():
            user = request.user if request.user.is_authenticated else form.save()
            accept_invitation(invitation, user)
            login(request, user, "django.contrib.auth.backends.ModelBackend")
            messages.success(request, f"Welcome to {invitation.project}.")
            return redirect("team", invitation.project_id)
    return render(request, "accounts/join.html", {"invitation": invitation, "form": form})
