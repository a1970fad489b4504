"""Roles, and access to projects. Someone outside a project gets 404, as if it did not exist."""

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone

from annotator.accounts.models import ApiToken, Invitation, Membership, Project, Role, User


def visible_projects(user: User) -> QuerySet[Project]:
    projects = Project.objects.filter(deleted=None).select_related("serving").order_by("-id")
    return projects if user.is_superuser else projects.filter(memberships__user=user)


def role_in(project: Project, user: User) -> Role | None:
    """An administrator manages every project."""
    if user.is_superuser:
        return Role.MANAGER
    if project.pk not in user.roles_seen:
        for role in project.memberships.filter(user=user).values_list("role", flat=True):
            user.roles_seen[project.pk] = role
    return Role(seen) if (seen := user.roles_seen.get(project.pk)) else None


def has_role(project: Project, user: User, need: Role) -> bool:
    return (role_in(project, user) or 0) >= need


def is_only_manager(user: User) -> bool:
    """Whether some project would have no manager without this person."""
    managers = Membership.objects.filter(role=Role.MANAGER)
    shared = managers.exclude(user=user).values("project")
    return managers.filter(user=user).exclude(project__in=shared).exists()


def require_role(project: Project, user: User, need: Role) -> None:
    role = role_in(project, user)
    if role is None or project.deleted:
        raise Http404
    if role < need:
        raise PermissionDenied(
            f"This needs the role {need.label.lower()}, and yours is {role.label.lower()}. "
            "Ask one of the project's managers."
        )


def access_project(user: User, pk: int, need: Role = Role.VIEWER) -> Project:
    projects = Project.objects.select_related("serving").defer("serving__packed_new_hashes")
    project = get_object_or_404(projects, pk=pk)
    require_role(project, user, need)
    return project


def restorable_projects(user: User) -> QuerySet[Project]:
    """The deleted projects that the person manages."""
    deleted = Project.objects.exclude(deleted=None)
    if user.is_superuser:
        return deleted
    return deleted.filter(memberships__user=user, memberships__role=Role.MANAGER)


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires__gt=timezone.now(), project__deleted=None)


def invitation_for(key: str) -> Invitation | None:
    return open_invitations().filter(digest=ApiToken.digest_of(key)).first()
