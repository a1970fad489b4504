"""A preview's life: a file is handed in, a person chooses among its changes, and they are saved."""

from collections.abc import Collection, Iterable
from pathlib import PurePath

from django.core.files import File
from django.db import transaction

from annotator.accounts.models import User
from annotator.audits.models import Audit
from annotator.batches.models import Change, Outcome, Preview, PreviewState
from annotator.batches.queries.copies import Finding
from annotator.batches.queries.previews import TAKEABLE
from annotator.corpora.actions.uploads import store_upload
from annotator.corpora.models import Corpus, CorpusState
from annotator.db.locking import locked
from annotator.jobs import kinds
from annotator.jobs.models import Job
from annotator.jobs.table import cancel_job, submit_job
from annotator.nlp.batches.verdict import TAKEN, Kind
from annotator.nlp.errors import InputError
from annotator.nlp.text_encoding import check_encoding
from annotator.nlp.treebank.writing import write_sentence

_BATCH = 500


def start_preview(
    corpus: Corpus, author: User, file: File, encoding: str, audit: Audit | None = None
) -> Preview:
    """The file is an audit's workbook, or else a newer copy of the corpus's own."""
    if corpus.state != CorpusState.READY:
        raise InputError("This corpus is still being imported, or has been removed.")
    if encoding:
        check_encoding(encoding)
    name, stored = PurePath(file.name or "upload").name[-150:], store_upload(file)
    with transaction.atomic():
        if audit is None:  # two open previews could each add the same new sentences
            locked(Corpus, corpus.pk)
            for earlier in corpus.previews.filter(audit=None):
                discard_preview(earlier)
        preview = corpus.previews.create(audit=audit, file_name=name)
        payload = {"preview": preview.pk, "files": [stored], "encoding": encoding}
        preview.job = submit_job(corpus.project, kinds.REVISE, author, payload, f"Compare {name}")
        preview.save(update_fields=["job"])
    return preview


def store_findings(preview: Preview, findings: Iterable[Finding]) -> None:
    Change.objects.bulk_create((_change(preview, finding) for finding in findings), _BATCH)


def _change(preview: Preview, finding: Finding) -> Change:
    verdict = finding.verdict
    return Change(
        preview=preview,
        kind=verdict.kind,
        reason=verdict.reason,
        sentence_id=finding.sentence,
        version=finding.version,
        before=write_sentence(finding.before) if finding.before else "",
        after_id=finding.after,
        outcome=Outcome.CHOSEN if verdict.kind in TAKEN else Outcome.WAITING,
        **(Change.fields_for(verdict.tree) if verdict.tree else {}),
    )


def restart_reading(preview: Preview) -> None:
    """Clear what an earlier attempt wrote."""
    preview.changes.all().delete()


def finish_reading(preview: Preview, sentences: int) -> None:
    """`sentences` is how many the file has."""
    preview.unchanged = sentences - preview.changes.exclude(kind=Kind.MISSING).count()
    preview.state = PreviewState.READY
    preview.save(update_fields=["unchanged", "state"])


@transaction.atomic
def choose_changes(
    preview: Preview, take: bool, *, kind: str = "", ids: Collection[int] = ()
) -> None:
    """Take or leave some changes, or all of one kind."""
    _require_open(preview)
    changes = preview.changes.filter(TAKEABLE, outcome__in=(Outcome.WAITING, Outcome.CHOSEN))
    changes = changes.filter(kind=kind) if kind else changes.filter(pk__in=ids)
    changes.update(outcome=Outcome.CHOSEN if take else Outcome.WAITING)


@transaction.atomic
def apply_preview(preview: Preview, author: User, *, approve: bool) -> Job:
    _require_open(preview)
    payload = {"preview": preview.pk, "approve": approve}
    title = f"Save the changes in {preview.file_name}"
    preview.job = submit_job(preview.corpus.project, kinds.REVISE, author, payload, title)
    preview.state = PreviewState.APPLYING
    preview.save(update_fields=["job", "state"])
    return preview.job


@transaction.atomic
def discard_preview(preview: Preview) -> None:
    """What it has saved already stays."""
    if preview.job and preview.job.is_active:
        if preview.state == PreviewState.APPLYING:
            raise InputError(f"The changes in {preview} are being saved. Wait until that is done.")
        cancel_job(preview.job)
    preview.delete()


def _require_open(preview: Preview) -> None:
    preview.refresh_from_db(from_queryset=Preview.objects.select_for_update(no_key=True))
    if not preview.is_open:
        raise InputError("This file is still being compared, or its changes are already saved.")
