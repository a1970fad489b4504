"""The job that compares a workbook or a newer copy with a corpus, and later saves the changes."""

from collections.abc import Iterator
from itertools import islice

from django.core.files.storage import default_storage

from annotator.audits.models import Audit
from annotator.audits.queries.workbooks import workbook_findings
from annotator.batches.actions.file_updates import finish_saving, save_changes
from annotator.batches.actions.previews import finish_reading, restart_reading, store_findings
from annotator.batches.models import Outcome, Preview, PreviewState
from annotator.batches.queries.copies import CopyComparison
from annotator.jobs.table import Run
from annotator.nlp.audits.corrections import read_workbook
from annotator.nlp.errors import InputError
from annotator.nlp.rawtext.kind import is_raw_text
from annotator.nlp.text_encoding import decode_lines
from annotator.nlp.treebank.reading import read_lines
from annotator.nlp.treebank.tree import Tree

_COMPARED_AT_ONCE = 200
_SAVED_AT_ONCE = 25  # few, so that people's own saves never wait long


def revise_corpus(run: Run) -> dict[str, int]:
    preview = Preview.objects.filter(pk=run.job.payload["preview"]).first()
    if preview is None:
        raise InputError("This file was discarded, or a newer one has taken its place.")
    if preview.state == PreviewState.READING:
        with run.fenced():
            restart_reading(preview)
        audit = preview.audit
        sentences = _read_workbook(run, preview, audit) if audit else _read_copy(run, preview)
        with run.fenced():
            finish_reading(preview, sentences)
        default_storage.delete(run.job.payload["files"][0])
    elif "approve" in run.job.payload:
        _save(run, preview)
    return {"preview": preview.pk}


def _read_workbook(run: Run, preview: Preview, audit: Audit) -> int:
    with default_storage.open(run.job.payload["files"][0]) as stream:
        rows = read_workbook(stream, preview.file_name, run.job.payload["encoding"] or None)
    run.progress(0.7)
    findings = list(workbook_findings(audit, rows, preview.file_name))
    with run.fenced():
        store_findings(preview, findings)
    return len(rows)


def _read_copy(run: Run, preview: Preview) -> int:
    comparison = CopyComparison(preview.corpus, _trees(run, preview), preview.file_name)
    numbered = enumerate(_trees(run, preview))
    while batch := list(islice(numbered, _COMPARED_AT_ONCE)):
        findings = list(comparison.findings(batch))
        with run.fenced():
            store_findings(preview, findings)
        run.progress(batch[-1][0] / comparison.size)
    missing = comparison.missing()
    while findings := list(islice(missing, 10 * _COMPARED_AT_ONCE)):
        with run.fenced():
            store_findings(preview, findings)
    return comparison.size


def _trees(run: Run, preview: Preview) -> Iterator[Tree]:
    name, encoding = preview.file_name, run.job.payload["encoding"] or None
    with default_storage.open(run.job.payload["files"][0]) as stream:
        if is_raw_text(stream, name, encoding):
            raise InputError(
                f"{name}: raw text has no trees to compare. Download the corpus, edit that CoNLL "
                "file, and upload it here."
            )
        treebank = read_lines(decode_lines(stream, name, encoding), name)
        ours, theirs = preview.corpus.layout.extra_columns, treebank.layout.extra_columns
        if theirs and theirs != ours:
            raise InputError(
                f"{name}: it has the further columns {' '.join(theirs)}, but the corpus has "
                f"{' '.join(ours) or 'none'}. Save it with the corpus's columns."
            )
        yield from treebank.sentences


def _save(run: Run, preview: Preview) -> None:
    author = run.job.requester
    if author is None:
        raise InputError("The person who asked for this no longer has an account. Save it again.")
    chosen = preview.changes.filter(outcome=Outcome.CHOSEN)
    total, saved = chosen.count(), 0
    while batch := list(chosen[:_SAVED_AT_ONCE]):
        with run.fenced():
            save_changes(preview, batch, author, run.job.payload["approve"])
        saved += len(batch)
        run.progress(saved / total)
    with run.fenced():
        finish_saving(preview)
