"""Reads a project's repository, its credentials and its conflicts."""

import base64
import json
from dataclasses import asdict
from pathlib import Path

from cryptography.fernet import Fernet, InvalidToken
from django.conf import settings
from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils.crypto import salted_hmac

from annotator.accounts.hosts import require_allowed_host
from annotator.accounts.models import Project, Role, User
from annotator.accounts.queries import access_project, require_role
from annotator.corpora.models import CorpusState
from annotator.nlp.publishing.git.addresses import Credentials
from annotator.nlp.publishing.git.keys import public_key_of
from annotator.nlp.publishing.git.remote import Remote
from annotator.publishing.models import Repository, RepositorySecret, SyncedSentence


def repository_of(project: Project) -> Repository | None:
    return Repository.objects.filter(project=project).select_related("project", "job").first()


def access_repository(user: User, project_id: int, need: Role = Role.VIEWER) -> Repository:
    if repository := repository_of(access_project(user, project_id, need)):
        return repository
    raise Http404("This project is not linked to a repository.")


def conflicts_of(repository: Repository) -> QuerySet[SyncedSentence]:
    conflicts = _conflicts().filter(repository=repository)
    return conflicts.order_by("sentence__corpus", "sentence__position")


def access_conflict(user: User, pk: int) -> SyncedSentence:
    conflict = get_object_or_404(_conflicts().select_related("repository__project"), pk=pk)
    require_role(conflict.repository.project, user, Role.MANAGER)
    return conflict


def _conflicts() -> QuerySet[SyncedSentence]:
    shown = {"sentence__corpus__state": CorpusState.READY, "sentence__annotators": 1}
    conflicts = SyncedSentence.objects.filter(**shown).exclude(conflict="")
    return conflicts.select_related("sentence__corpus", "sentence__revision")


def clones_folder() -> Path:
    return settings.DATA_DIR / "repositories"


def remote_of(repository: Repository) -> Remote:
    known_hosts = clones_folder() / "known_hosts"
    return Remote(repository.url, credentials_of(repository), require_allowed_host, known_hosts)


def credentials_of(repository: Repository) -> Credentials:
    """Empty after a restore from a backup, or a change of the site's secret key."""
    secret = RepositorySecret.objects.filter(repository=repository).first()
    try:
        return Credentials(
            **json.loads(_cipher().decrypt(bytes(secret.encrypted) if secret else b""))
        )
    except InvalidToken:
        return Credentials()


def encrypted(credentials: Credentials) -> bytes:
    return _cipher().encrypt(json.dumps(asdict(credentials)).encode())


def deploy_key_of(repository: Repository) -> str:
    private_key = credentials_of(repository).ssh_key
    return public_key_of(private_key) if private_key else ""


def _cipher() -> Fernet:
    key = salted_hmac("treemend.git", "credentials", algorithm="sha256").digest()
    return Fernet(base64.urlsafe_b64encode(key))
