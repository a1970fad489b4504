"""Downloads a project's encoder in the background, while the small parser does the work."""

from datetime import timedelta

from django.utils import timezone

from annotator.accounts.models import Project
from annotator.jobs import kinds
from annotator.jobs.models import JobState
from annotator.jobs.table import Run, request_job
from annotator.learning.queries.encoders import last_download, wanted_encoder
from annotator.nlp.parsing.encoder_files import EncoderUnavailable, download, is_downloaded
from annotator.nlp.parsing.encoders import NO_ENCODER, STARTER_ENCODER, find_encoder

RETRY_AFTER = timedelta(minutes=10)


def download_encoder(run: Run) -> dict[str, str] | None:
    """Being offline is no failure: the result says why the encoder is missing."""
    project = run.project
    if project.encoder != NO_ENCODER:
        try:
            download(find_encoder(wanted_encoder(project) or STARTER_ENCODER), run.progress)
        except EncoderUnavailable as error:
            return {"unavailable": str(error)}
        request_job(project, kinds.UPDATE)
    return None


def fetch_if_missing(project: Project, encoder: str) -> bool:
    """Says whether the encoder is here. If not, queues its download, unless a person stopped it."""
    if is_downloaded(find_encoder(encoder)):
        return True
    last = last_download(project)
    may_retry = last is None or (
        last.state != JobState.CANCELLED
        and last.finished is not None
        and last.finished < timezone.now() - RETRY_AFTER
    )
    if may_retry:
        request_job(project, kinds.ENCODER)
    return False
