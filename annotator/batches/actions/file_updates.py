"""Takes in an edited file or workbook. A job then fills a batch with its changes."""

from pathlib import PurePath

from django.core.files import File
from django.db import transaction

from annotator.accounts.models import User
from annotator.batches.models import Batch, BatchState, ChangeState
from annotator.capabilities import JobKind
from annotator.corpora.actions.uploads import store_upload
from annotator.corpora.models import Corpus, CorpusState, Origin
from annotator.db.locking import locked
from annotator.jobs import kinds
from annotator.jobs.table import cancel_job, submit_job
from annotator.nlp.errors import InputError
from annotator.nlp.text_encoding import check_encoding


def start_file_update(corpus: Corpus, author: User, file: File, encoding: str) -> Batch:
    """The new batch takes the place of earlier ones, since each could add the same sentences."""
    batch = start_comparing(corpus, author, file, encoding, Origin.FILE, kinds.REVISE)
    with transaction.atomic():
        locked(Corpus, corpus.pk)
        for earlier in corpus.batches.filter(origin=Origin.FILE, pk__lt=batch.pk):
            _supersede(earlier)
    return batch


def _supersede(batch: Batch) -> None:
    if batch.state in (BatchState.PREPARING, BatchState.PREVIEW):
        if batch.job:
            cancel_job(batch.job)
        batch.delete()
    else:
        waiting = batch.changes.filter(state=ChangeState.PROPOSED)
        waiting.update(state=ChangeState.SKIPPED, note="A newer file has been uploaded.")


def start_comparing(
    corpus: Corpus, author: User, file: File, encoding: str, origin: Origin, kind: JobKind
) -> Batch:
    """Makes an empty batch, and queues the job of this kind that fills it."""
    if corpus.state != CorpusState.READY:
        raise InputError("This corpus is still being imported, or has been removed.")
    if encoding:
        check_encoding(encoding)
    name, stored = PurePath(file.name or "upload").name[-150:], store_upload(file)
    with transaction.atomic():
        batch = corpus.project.batches.create(
            author=author, title=name, origin=origin, corpus=corpus
        )
        payload = {"batch": batch.pk, "files": [stored], "encoding": encoding}
        batch.job = submit_job(corpus.project, kind, author, payload, f"Compare {name}")
        batch.save(update_fields=["job"])
    return batch
