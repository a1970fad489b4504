"""The one way to reach an object for a person. Outsiders cannot tell that it exists."""

from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone

from annotator.models import (
    ApiToken,
    Corpus,
    Invitation,
    Job,
    ParserModel,
    Project,
    Role,
    Sentence,
    Thread,
    User,
)
from annotator.queries.annotations import comparable_sentences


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


def access_corpus(user: User, pk: int, need: Role = Role.VIEWER) -> Corpus:
    corpus = get_object_or_404(Corpus.objects.select_related("project"), pk=pk)
    require_role(corpus.project, user, need)
    return corpus


def access_sentence(user: User, pk: int, need: Role = Role.VIEWER) -> Sentence:
    sentence = get_object_or_404(Sentence.objects.visible().to_show(), pk=pk)
    require_role(sentence.project, user, need)
    sentence.corpus.project = sentence.project
    return sentence


def access_model(user: User, pk: int, need: Role = Role.VIEWER) -> ParserModel:
    model = get_object_or_404(ParserModel.objects.select_related("project"), pk=pk)
    require_role(model.project, user, need)
    return model


def access_job(user: User, pk: int, need: Role = Role.VIEWER) -> Job:
    job = get_object_or_404(Job.objects.select_related("project"), pk=pk)
    require_role(job.project, user, need)
    return job


def successor_of(user: User, pk: int) -> int | None:
    """The sentence that this one was merged into, so that links to it keep working."""
    merged = Sentence.objects.filter(pk=pk, project__in=visible_projects(user))
    return merged.values_list("merged_into", flat=True).first()


def restorable_projects(user: User) -> QuerySet[Project]:
    """The deleted projects that the person manages."""
    deleted = Project.objects.exclude(deleted=None)
    if user.is_superuser:
        return deleted
    return deleted.filter(memberships__user=user, memberships__role=Role.MANAGER)


def visible_threads(project: Project, user: User) -> QuerySet[Thread]:
    """While people annotate a sentence apart, a thread on it could give a tree away."""
    its_sentence = Sentence.objects.visible().filter(pk=OuterRef("sentence"), project=project)
    is_compared = Exists(comparable_sentences(its_sentence, user))
    is_open = Q(sentence__annotators=1) | Q(author=user) | is_compared
    threads = Thread.objects.filter(is_open, Exists(its_sentence))
    return threads.prefetch_related("comments__author")


def access_thread(user: User, pk: int, need: Role) -> Thread:
    project = get_object_or_404(Thread, pk=pk).sentence.project
    require_role(project, user, need)
    return get_object_or_404(visible_threads(project, user), pk=pk)


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires__gt=timezone.now(), project__deleted=None)


def invitation_for(key: str) -> Invitation | None:
    return open_invitations().filter(digest=ApiToken.digest_of(key)).first()
