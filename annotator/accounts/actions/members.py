"""Who belongs to a project, and the links by which people join one."""

import secrets
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from annotator.accounts.models import ApiToken, Invitation, Project, Role, User
from annotator.db.locking import locked
from annotator.nlp.errors import InputError

INVITATION_LIFE = timedelta(days=14)


def add_member(project: Project, user: User, role: Role) -> None:
    if member := project.memberships.filter(user=user).first():
        raise InputError(
            f"{user} is already a member, as {member.get_role_display().lower()}. "
            "Change their role in the list of members."
        )
    set_member(project, user, role)


@transaction.atomic
def set_member(project: Project, user: User, role: Role | None) -> None:
    """`None` takes the person out of the project. Their work stays."""
    locked(Project, project.pk)
    managers = project.memberships.filter(role=Role.MANAGER)
    if role != Role.MANAGER and list(managers.values_list("user", flat=True)) == [user.pk]:
        raise InputError("A project needs a manager. Make someone else one first.")
    if role is None:
        project.memberships.filter(user=user).delete()
    else:
        project.memberships.update_or_create(user=user, defaults={"role": role})
    if role != Role.MANAGER:  # or a demoted manager could rejoin by their own invitation
        project.invitations.filter(inviter=user).delete()
    if role is None or role < Role.ANNOTATOR:
        release_assignments(project, user)


def invite(project: Project, inviter: User, role: int, note: str) -> str:
    """Returns the link's key, which is not stored."""
    key = secrets.token_urlsafe(24)
    project.invitations.create(
        role=role,
        note=note,
        digest=ApiToken.digest_of(key),
        inviter=inviter,
        expires=timezone.now() + INVITATION_LIFE,
    )
    return key


def withdraw_invitation(project: Project, pk: int) -> None:
    project.invitations.filter(pk=pk).delete()


@transaction.atomic
def accept_invitation(invitation: Invitation, user: User) -> None:
    """It works once, and never lowers a member's role."""
    if not Invitation.objects.filter(pk=invitation.pk).delete()[0]:
        raise InputError("Someone has just used this invitation. Ask for a new one.")
    memberships = invitation.project.memberships
    if not memberships.filter(user=user, role__gte=invitation.role).exists():
        memberships.update_or_create(user=user, defaults={"role": invitation.role})


def release_assignments(project: Project, user: User) -> None:
    user.assignments.filter(sentence__project=project).delete()
