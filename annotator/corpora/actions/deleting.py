"""Deletes corpora and projects: hidden at once, and gone for good only after 30 days."""

from datetime import timedelta

from django.core.files.storage import default_storage
from django.db import models, transaction
from django.utils import timezone

from annotator.accounts.models import Project
from annotator.corpora.actions.corpora import require_imported
from annotator.corpora.actions.splits import plan_splits
from annotator.corpora.actions.triggers import data_changed
from annotator.corpora.models import Corpus, CorpusState, Sentence
from annotator.corpora.queries.stored_files import kept_files
from annotator.jobs.kinds import IMPORT, KINDS
from annotator.jobs.models import ACTIVE
from annotator.jobs.table import cancel_job

UNDO_PERIOD = timedelta(days=30)


def set_corpus_deleted(corpus: Corpus, deleted: bool) -> None:
    require_imported(corpus)
    corpus.state = CorpusState.DELETED if deleted else CorpusState.READY
    corpus.deleted = timezone.now() if deleted else None
    with transaction.atomic():
        corpus.save(update_fields=["state", "deleted"])
        data_changed(corpus.project)
    plan_splits(corpus.project)


@transaction.atomic
def set_project_deleted(project: Project, deleted: bool) -> None:
    project.deleted = timezone.now() if deleted else None
    project.save(update_fields=["deleted"])
    if deleted:
        # An import goes on, or its files would be lost if the project were restored.
        for job in project.jobs.filter(state__in=ACTIVE).exclude(kind=IMPORT.name):
            if KINDS[job.kind].cancellable:
                cancel_job(job)
    else:
        data_changed(project)


def purge_deleted() -> None:
    long_ago = timezone.now() - UNDO_PERIOD
    for corpus in Corpus.objects.filter(deleted__lt=long_ago):
        _delete_in_batches(Sentence.objects.filter(corpus=corpus, corpus__deleted__lt=long_ago))
        Corpus.objects.filter(pk=corpus.pk, deleted__lt=long_ago).delete()
    for project in Project.objects.filter(deleted__lt=long_ago):
        _delete_in_batches(project.sentences.all())
        files = kept_files(project=project)
        project.delete()
        for name in files:
            default_storage.delete(name)


def _delete_in_batches(sentences: models.QuerySet[Sentence]) -> None:
    """Short transactions, so that other people's saves go through meanwhile."""
    while batch := list(sentences.values_list("pk", flat=True)[:200]):
        sentences.filter(pk__in=batch).delete()
