"""Queues the full trainings that nobody has to ask for."""

from annotator.accounts.models import Project
from annotator.corpora.queries.datasets import MIN_TRAINING_SENTENCES, GoldRow
from annotator.jobs import kinds
from annotator.jobs.models import ACTIVE
from annotator.jobs.table import Run, request_job
from annotator.learning.jobs.downloading import fetch_if_missing
from annotator.learning.jobs.promotion import MIN_DEV_SENTENCES
from annotator.learning.models import ModelKind, ParserModel
from annotator.learning.queries.encoders import usable_encoder
from annotator.learning.queries.held_out import HeldOutData
from annotator.learning.queries.lineage import Withdrawals, history_of, is_chosen
from annotator.nlp.parsing.encoders import STARTER_ENCODER, default_encoder

GROWTH = 1.5  # of the training words since the last full training
REJECTED_UPDATES = 3
CHALLENGE = "starter"  # the key of the training that tries the starter on an older project


def request_training_if_due(run: Run, rows: list[GoldRow]) -> None:
    """`rows` are those that train. A training that is under way calls this when it ends."""
    project = run.project
    trainings = project.jobs.filter(kind=kinds.TRAIN.name, state__in=ACTIVE)
    if trainings.exclude(pk=run.job.pk).exists():
        return
    if is_training_due(project, rows):
        request_job(project, kinds.TRAIN)
    elif is_challenge_due(project, rows) and fetch_if_missing(project, STARTER_ENCODER):
        request_job(project, kinds.TRAIN, key=CHALLENGE)


def least_sentences(encoder: str | None) -> int:
    return 1 if encoder == STARTER_ENCODER else MIN_TRAINING_SENTENCES


def is_training_due(project: Project, rows: list[GoldRow]) -> bool:
    """A training counts even if it was kept out, or it would be repeated without end."""
    serving, encoder = project.serving, usable_encoder(project)
    if serving is None or len(rows) < least_sentences(encoder) or is_chosen(project, rows):
        return False
    if not project.pinned and (serving.overlap or Withdrawals(project).affect(serving)):
        return True
    history = history_of(project).defer("packed_new_hashes")
    if encoder and encoder != serving.encoder:  # the small parser stood in for it
        tried = history.filter(encoder=encoder, kind=ModelKind.FULL)
        if not (project.pinned or tried.exists()):
            return True
    if len(rows) < MIN_TRAINING_SENTENCES:
        return False
    trainings = history.filter(kind__in=(ModelKind.FIRST, ModelKind.FULL))
    if not (project.encoder or serving.encoder):
        trainings = trainings.exclude(encoder=STARTER_ENCODER)  # challenges that were lost
    last = trainings.first()
    if last and last.pk <= serving.pk and not project.pinned:
        rejected = history.filter(parent=serving, promoted=False)
        if rejected.count() >= REJECTED_UPDATES:
            return True
    return _has_outgrown(last, rows)


def is_challenge_due(project: Project, rows: list[GoldRow]) -> bool:
    """Whether to try the starter on a project whose small parser nobody asked for."""
    serving = project.serving
    if serving is None or serving.encoder or project.encoder or project.pinned:
        return False
    if default_encoder() != STARTER_ENCODER or not rows or is_chosen(project, rows):
        return False
    last = history_of(project).filter(encoder=STARTER_ENCODER, kind=ModelKind.FULL).first()
    return _has_outgrown(last, rows) and len(HeldOutData.of(project).dev) >= MIN_DEV_SENTENCES


def _has_outgrown(model: ParserModel | None, rows: list[GoldRow]) -> bool:
    if model is None or model.snapshot is None:
        return True
    return sum(row.words for row in rows) >= GROWTH * model.snapshot.words
