"""Imports and removes a project's lexicon. A job then gives it to the serving model."""

from functools import partial
from pathlib import PurePath

from django.core.files import File
from django.core.files.storage import default_storage
from django.db import transaction

from annotator.accounts.models import Project, User
from annotator.corpora.actions.uploads import store_upload
from annotator.db.locking import locked
from annotator.jobs import kinds
from annotator.jobs.models import Job
from annotator.jobs.table import submit_job
from annotator.learning.models import ImportedLexicon


def import_lexicon(project: Project, requester: User, file: File) -> Job:
    name = PurePath(file.name or "lexicon").name[:200]
    payload = {"files": [store_upload(file)], "name": name, "asked": True}
    return submit_job(project, kinds.LEXICON, requester, payload, f"Import the lexicon {name}")


def remove_lexicon(project: Project, requester: User) -> Job:
    return submit_job(project, kinds.LEXICON, requester, {"asked": True}, "Remove the lexicon")


def store_lexicon(project: Project, name: str, file: str, entries: int) -> None:
    """It replaces the earlier one. Call it inside a transaction."""
    locked(Project, project.pk)
    row, _ = ImportedLexicon.objects.get_or_create(project=project)
    if row.file:
        transaction.on_commit(partial(default_storage.delete, str(row.file)))
    ImportedLexicon.objects.filter(pk=row.pk).update(name=name, file=file, entries=entries)
