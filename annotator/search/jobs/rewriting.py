"""The job that previews what Grew rules would change in many sentences."""

from annotator.batches.actions.batches import Pace
from annotator.batches.models import Batch, BatchState
from annotator.jobs.table import Run
from annotator.search.actions.rewriting import preview_rules
from annotator.search.queries.search import Scope


def preview_rewrite(run: Run) -> dict[str, int]:
    batch = Batch.objects.select_related("project").get(pk=run.job.payload["batch"])
    if batch.state == BatchState.PREPARING:
        preview_rules(batch, Scope(**run.job.payload["scope"]), Pace(run.progress, run.fenced))
    return {"batch": batch.pk}
