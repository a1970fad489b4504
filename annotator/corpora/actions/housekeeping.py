"""Deletes what failed or cancelled imports left behind."""

from datetime import timedelta

from django.core.files.storage import default_storage
from django.utils import timezone

from annotator.corpora.actions.importing import clear_corpus
from annotator.corpora.actions.uploads import UPLOADS_FOLDER
from annotator.corpora.models import Corpus, CorpusState
from annotator.corpora.queries.stored_files import awaited_uploads
from annotator.jobs.models import ACTIVE, Job

_GRACE = timedelta(hours=1)  # a request stores its file a moment before it creates the job


def discard_dead_uploads() -> None:
    """Deletes half-imported corpora and uploaded files that no job is waiting to read."""
    long_ago = timezone.now() - _GRACE
    payloads = Job.objects.filter(state__in=ACTIVE).values_list("payload", flat=True)
    awaited = {payload.get("corpus") for payload in payloads}
    for corpus in Corpus.objects.filter(state=CorpusState.IMPORTING, created__lt=long_ago):
        if corpus.pk not in awaited:
            discard_import(corpus)
    needed = awaited_uploads()
    if default_storage.exists(UPLOADS_FOLDER):
        for file_name in default_storage.listdir(UPLOADS_FOLDER)[1]:
            name = f"{UPLOADS_FOLDER}/{file_name}"
            if name not in needed and default_storage.get_modified_time(name) < long_ago:
                default_storage.delete(name)


def discard_import(corpus: Corpus) -> None:
    clear_corpus(corpus)
    Corpus.objects.filter(pk=corpus.pk, state=CorpusState.IMPORTING).delete()
