"""The job that reads a corrected workbook, and fills a batch with its changes."""

from django.core.files.storage import default_storage

from annotator.audits.models import Audit
from annotator.audits.queries.workbooks import workbook_findings
from annotator.batches.actions.batches import Pace, fill_from_outside
from annotator.batches.jobs.file_updates import batch_to_fill
from annotator.batches.models import BatchState
from annotator.jobs.table import Run
from annotator.nlp.audits.corrections import read_workbook
from annotator.nlp.errors import InputError


def compare_workbook(run: Run) -> dict[str, int]:
    batch, stored = batch_to_fill(run), run.job.payload["files"][0]
    if batch.state == BatchState.PREPARING:
        audit = Audit.objects.filter(imports=batch).first()
        if audit is None:
            raise InputError("This audit has been deleted.")
        with default_storage.open(stored) as stream:
            rows = read_workbook(stream, batch.title, run.job.payload["encoding"] or None)
        run.progress(0.7)
        findings = workbook_findings(audit, rows, batch.title)
        fill_from_outside(batch, findings, len(rows), Pace(run.progress, run.fenced))
    default_storage.delete(stored)
    return {"batch": batch.pk, "preview": batch.pk}
