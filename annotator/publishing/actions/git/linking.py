"""Links a repository, asks for syncs, and takes people's choices in conflicts."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta
from urllib.parse import urlsplit

from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone

from annotator.accounts.hosts import require_allowed_host
from annotator.accounts.models import Project, User
from annotator.db.locking import locked
from annotator.jobs import kinds
from annotator.jobs.models import ACTIVE, Job
from annotator.jobs.table import cancel_job, request_job
from annotator.nlp.batches.versions import Side
from annotator.nlp.errors import InputError
from annotator.nlp.publishing.git.addresses import (
    Credentials,
    as_url,
    branch_ref,
    is_local,
    read_address,
    uses_ssh,
)
from annotator.nlp.publishing.git.keys import new_private_key
from annotator.publishing.models import Repository, RepositorySecret, Schedule, SyncedSentence
from annotator.publishing.queries.repositories import (
    clones_folder,
    credentials_of,
    encrypted,
    repository_of,
)

_LOOPBACK = ("localhost", "127.0.0.1", "::1")


@dataclass(frozen=True)
class Link:
    url: str
    branch: str = ""  # the repository's default branch, if empty
    side_branch: str = ""
    every_minutes: int = Schedule.NEVER
    username: str = ""
    password: str = field(default="", repr=False)  # if empty, the stored one stays


@transaction.atomic
def link_repository(project: Project, user: User, link: Link) -> Job:
    """Links the project, or changes its link. The job pulls, and pushes nothing yet."""
    url, typed = read_address(link.url)
    if not is_local(url):
        require_allowed_host(as_url(url))
    elif not user.is_superuser:
        raise PermissionDenied("Only an administrator may link a folder on the server.")
    for name in filter(None, (link.branch, link.side_branch)):
        branch_ref(name)
    locked(Project, project.pk)
    repository = repository_of(project) or Repository(project=project)
    if repository.job and repository.job.is_active:
        _cancel_syncs(project)
    # Stored credentials never go to another address than the one that they were given for.
    stored = credentials_of(repository) if repository.url == url else Credentials()
    given = Credentials(link.username or typed.username, link.password or typed.password)
    credentials = _credentials_for(url, given, stored)
    repository.url, repository.branch, repository.linked_by = url, link.branch, user
    repository.side_branch = "" if link.side_branch == link.branch else link.side_branch
    repository.every_minutes = link.every_minutes
    repository.save()
    secret = {"encrypted": encrypted(credentials)}
    RepositorySecret.objects.update_or_create(repository=repository, defaults=secret)
    return request_sync(repository, user, push=False)


def _credentials_for(url: str, given: Credentials, stored: Credentials) -> Credentials:
    if is_local(url):
        return Credentials()
    if uses_ssh(url):
        return Credentials(ssh_key=stored.ssh_key or new_private_key())
    credentials = (
        given if given.password else replace(stored, username=given.username or stored.username)
    )
    parts = urlsplit(url)
    if credentials != Credentials() and parts.scheme == "http" and parts.hostname not in _LOOPBACK:
        raise InputError("Over http:// others could read the token. Use https:// or SSH.")
    return credentials


@transaction.atomic
def unlink_repository(repository: Repository) -> None:
    """The corpora and their history stay."""
    _cancel_syncs(repository.project)
    repository.delete()


def _cancel_syncs(project: Project) -> None:
    for job in project.jobs.filter(kind=kinds.SYNC.name, state__in=ACTIVE):
        cancel_job(job)


@transaction.atomic
def request_sync(repository: Repository, user: User, *, push: bool = True) -> Job:
    """A request joins the sync that is waiting, and two syncs of a project never run at once."""
    payload = {"user": user.pk, "push": True} if push else {"user": user.pk}
    repository.job = job = request_job(repository.project, kinds.SYNC, payload)
    repository.attempted = timezone.now()
    repository.save(update_fields=["job", "attempted"])
    return job


@transaction.atomic
def settle_conflicts(
    repository: Repository,
    conflicts: Sequence[SyncedSentence],
    user: User,
    side: Side,
    version: int | None = None,
) -> Job:
    """The job carries the choice out, except where a side has changed again by then."""
    for conflict in conflicts:
        if version not in (None, conflict.sentence.version):
            raise InputError("Someone has changed this sentence meanwhile. Load the page again.")
        conflict.choice, conflict.chosen_at = side, conflict.sentence.version
    SyncedSentence.objects.bulk_update(conflicts, ["choice", "chosen_at"], 500)
    return request_sync(repository, user, push=False)


def sync_on_schedule() -> None:
    scheduled = Repository.objects.filter(project__deleted=None).exclude(every_minutes=0)
    for repository in scheduled.select_related("project", "linked_by"):
        since = timezone.now() - timedelta(minutes=repository.every_minutes)
        if repository.attempted is None or repository.attempted <= since:
            request_sync(repository, repository.linked_by)


def discard_unused_clones() -> None:
    folders = list(clones_folder().glob("*.git"))  # before the query, or a new one could be taken
    used = {f"{pk}.git" for pk in Repository.objects.values_list("pk", flat=True)}
    for folder in folders:
        if folder.name not in used:
            shutil.rmtree(folder, ignore_errors=True)
