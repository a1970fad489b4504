"""The job that previews, applies or reverts a large batch."""

from annotator.actions.batches import Pace, carry_out, preview_rules
from annotator.jobs.table import Run
from annotator.models.patterns import Batch, BatchState
from annotator.queries.search import Scope


def run_batch(run: Run) -> dict[str, int]:
    batch = Batch.objects.select_related("project").get(pk=run.job.payload["batch"])
    pace = Pace(run.progress, run.fenced)
    if batch.state == BatchState.PREPARING:
        preview_rules(batch, Scope(**run.job.payload["scope"]), pace)
    elif batch.state != BatchState.PREVIEW:
        carry_out(batch, run.job.requester or batch.author, pace)
    return {"batch": batch.pk}
