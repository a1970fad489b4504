"""Which encoder a project trains on, and what to tell people while it is missing."""

from annotator.accounts.models import Project
from annotator.jobs import kinds
from annotator.jobs.models import Job, JobState
from annotator.learning.models import ModelKind
from annotator.nlp.parsing.encoder_files import is_downloaded
from annotator.nlp.parsing.encoders import NO_ENCODER, default_encoder, find_encoder

FULL_SECONDS, FULL_SECONDS_WITH_ENCODER = 240, 900


def wanted_encoder(project: Project) -> str | None:
    """None is the small parser. With no setting, a project keeps its serving model's."""
    if project.encoder:
        return None if project.encoder == NO_ENCODER else project.encoder
    return (project.serving.encoder or None) if project.serving else default_encoder()


def usable_encoder(project: Project) -> str | None:
    """The wanted one, once it is on this machine. Only workers should ask."""
    name = wanted_encoder(project)
    return name if name and is_downloaded(find_encoder(name)) else None


def full_seconds(project: Project, encoder: str | None) -> int:
    """The CPU time that a full training may take."""
    return project.training_seconds or (FULL_SECONDS_WITH_ENCODER if encoder else FULL_SECONDS)


def last_download(project: Project) -> Job | None:
    return project.jobs.filter(kind=kinds.ENCODER.name).first()


def missing_download(project: Project) -> Job | None:
    """The download that the project still waits for, whether it is under way or has stopped."""
    if project.encoder == NO_ENCODER or (project.serving and project.serving.encoder):
        return None
    job = last_download(project)
    has_succeeded = job and job.state == JobState.DONE and not job.result
    return None if has_succeeded else job


def parser_notice(project: Project, download: Job | None) -> str:
    """Why the project has no parser, or only the small one. Empty if there is nothing to say."""
    if download:
        meanwhile = "Meanwhile the small parser is used, which is less accurate."
        if download.is_active:
            return f"The language model that the best parser needs is downloading. {meanwhile}"
        if download.state == JobState.CANCELLED:
            return f"The download that the best parser needs was cancelled. {meanwhile}"
        return (
            "The language model that the best parser needs could not be downloaded. Check the "
            f"server's connection and free disk space. {meanwhile}"
        )
    if project.serving:
        return ""
    kept_out = project.parser_models.filter(kind=ModelKind.STARTER, promoted=False)
    return kept_out.values_list("reason", flat=True).first() or ""
