"""The job that applies or reverts a large batch."""

from annotator.batches.actions.batches import Pace, carry_out
from annotator.batches.models import Batch, BatchState
from annotator.jobs.table import Run


def run_batch(run: Run) -> dict[str, int]:
    batch = Batch.objects.select_related("project").get(pk=run.job.payload["batch"])
    pace = Pace(run.progress, run.fenced)
    if batch.state in (BatchState.APPLIED, BatchState.REVERTED):
        carry_out(batch, run.job.requester or batch.author, pace)
    return {"batch": batch.pk}
