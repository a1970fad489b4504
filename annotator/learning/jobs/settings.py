"""The settings with which a project's jobs train a parser."""

from annotator.accounts.models import Project
from annotator.corpora.queries.inventory import uses_own_labels
from annotator.learning.queries.encoders import full_seconds
from annotator.nlp.parsing.threads import cpu_seconds
from annotator.nlp.parsing.training import Settings

QUICK_SECONDS = 20  # the most that an update or a first model takes, so that people soon gain


def quick_settings(project: Project, encoder: str | None = None) -> Settings:
    return training_settings(project, encoder, min(QUICK_SECONDS, full_seconds(project, encoder)))


def training_settings(project: Project, encoder: str | None, seconds: float = 0) -> Settings:
    """The budget counts CPU time, so that a busy machine gives the same model, only later."""
    return Settings(
        seconds=seconds or full_seconds(project, encoder),
        seed=project.pk,
        encoder=encoder,
        clock=cpu_seconds,
        language=project.language,
        ud=not uses_own_labels(project),
    )
