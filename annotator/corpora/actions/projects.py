"""Creates projects, and changes their settings and labels."""

from typing import Any

from django.db import transaction

from annotator.accounts.models import Project, Role, User
from annotator.corpora.actions.doubles import plan_doubles
from annotator.corpora.actions.restating import request_restating, restate_if_few
from annotator.corpora.actions.triggers import request_full_training
from annotator.corpora.models import Sentence
from annotator.jobs import kinds
from annotator.jobs.models import Job
from annotator.jobs.table import request_job, submit_job
from annotator.nlp.parsing.encoders import default_encoder
from annotator.nlp.treebank.public import check_name

_TRAINING_SETTINGS = {"encoder", "recipe"}
_VALIDATION_SETTINGS = {"language", "scheme"}


@transaction.atomic
def create_project(owner: User | None, **settings: Any) -> Project:
    project = Project.objects.create(**{"encoder": default_encoder() or ""} | settings)
    if project.encoder:
        request_job(project, kinds.UPDATE)  # downloads the encoder, or lets the starter serve
    if owner:
        project.memberships.create(user=owner, role=Role.MANAGER)
    return project


def change_settings(project: Project, **settings: Any) -> None:
    """Saves only the named fields, because a worker may have promoted a model meanwhile."""
    with transaction.atomic():
        stored = Project.objects.get(pk=project.pk)
        changed = {name for name, value in settings.items() if getattr(stored, name) != value}
        Project.objects.filter(pk=project.pk).update(**settings)
        project.refresh_from_db()
        _tell_parser(project, changed)
        if changed & _VALIDATION_SETTINGS:
            _validate_again(project)
        if "require_review" in changed:
            request_restating(project)
    if changed & {"double_share", "double_annotators"}:
        plan_doubles(project)
    if "require_review" in changed:
        restate_if_few(project)


def _tell_parser(project: Project, changed: set[str]) -> None:
    """A model that builds on the starter also depends on the language and the scheme."""
    serving = project.serving
    if "scheme" in changed:
        request_job(project, kinds.RESCORE)
    if changed & (_TRAINING_SETTINGS | _VALIDATION_SETTINGS):
        request_job(project, kinds.UPDATE)
    if serving is None or not (serving.sentences or serving.starting_point):
        return
    if changed & _TRAINING_SETTINGS or (changed & _VALIDATION_SETTINGS and serving.encoder):
        request_full_training(project)


@transaction.atomic
def describe_label(
    project: Project, column: str, value: str, description: str, allowed: bool
) -> None:
    was_allowed = not project.labels.filter(column=column, value=value, allowed=False).exists()
    details = {"description": description, "allowed": allowed}
    project.labels.update_or_create(column=column, value=value, defaults=details)
    if allowed != was_allowed:
        _validate_again(project)


def _validate_again(project: Project) -> None:
    Sentence.objects.filter(project=project).update(warnings=None)
    request_job(project, kinds.VALIDATE)


def request_treebank(project: Project, requester: User, name: str) -> Job:
    check_name(name)
    return submit_job(project, kinds.FETCH, requester, {"treebank": name}, f"Fetch {name}")
