"""Deletes what nothing needs any more. People's work is never among it."""

from datetime import timedelta

from django.core.files.storage import default_storage
from django.db.models import Exists, OuterRef
from django.utils import timezone

from annotator.actions.importing import clear_corpus
from annotator.actions.uploads import UPLOADS_FOLDER
from annotator.models import Corpus, CorpusState, Evaluation, Job, ParserModel, Snapshot
from annotator.models.job import ACTIVE
from annotator.queries.stored_files import awaited_uploads

_GRACE = timedelta(hours=1)  # a request that is under way has stored its file, but not its job


def discard_dead_uploads() -> None:
    """What a cancelled import, or one whose workers kept dying, left behind."""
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


def prune_snapshots() -> None:
    trained_on = ParserModel.objects.filter(snapshot=OuterRef("pk"))
    scored_on = Evaluation.objects.filter(snapshot=OuterRef("pk"))
    Snapshot.objects.filter(~Exists(trained_on), ~Exists(scored_on)).delete()
