"""Lets the starter serve a project that has no model of its own, wherever it would help."""

from annotator.accounts.models import Project
from annotator.corpora.queries.datasets import load_trees, training_rows
from annotator.corpora.queries.inventory import uses_own_labels
from annotator.jobs import kinds
from annotator.jobs.table import Run, request_job
from annotator.learning.actions.parser_models import Verdict
from annotator.learning.actions.predictions import withdraw_proposals
from annotator.learning.actions.serving import stop_serving
from annotator.learning.jobs.candidates import Candidate, TrainingData
from annotator.learning.jobs.model_files import load_parser
from annotator.learning.jobs.offering import store_candidate
from annotator.learning.models import ModelKind, ParserModel
from annotator.learning.queries.encoders import wanted_encoder
from annotator.learning.queries.queue import in_held_out_order, open_sentences
from annotator.nlp.parsing.parser import Parser
from annotator.nlp.parsing.starter import is_noise, load_starter
from annotator.nlp.parsing.starter_files import starter_language

SERVES = "It needs no data from the project, and serves until the first approvals have taught it."
NOISE = (
    "The starter is too unsure of this text to help, so nothing is proposed until a parser has "
    "learned from your approvals. Its language model may not know the language."
)
OTHER_SCHEME = (
    "The starter knows only UD's labels, so nothing is proposed until it has learned yours."
)
OTHER_LANGUAGE = "The project's language was changed."
OTHER_ENCODER = "The project's settings ask for another parser than the starter."
_SAMPLED_SENTENCES = 30


def offer_starter(run: Run, data: TrainingData) -> ParserModel | None:
    """Returns its row if it now serves. It is scored later, so that the queue is parsed first."""
    project = run.project
    if uses_own_labels(project):
        return None
    parser = load_starter(project.language)
    helps = not proposes_noise(project, parser)
    if not helps and project.parser_models.filter(kind=ModelKind.STARTER, reason=NOISE).exists():
        return None
    candidate = Candidate(parser, ModelKind.STARTER, None, data.only(set()), 0)
    model = store_candidate(run, candidate, project, Verdict(helps, SERVES if helps else NOISE))
    return model if helps else None


def review_starter(run: Run) -> None:
    """The starter may have begun to serve before the text came, or before a setting changed."""
    project = run.project
    starter = project.serving
    if starter is None or starter.kind != ModelKind.STARTER or project.pinned:
        return
    parser = load_parser(starter)
    if uses_own_labels(project):
        reason = OTHER_SCHEME
    elif wanted_encoder(project) != starter.encoder:
        reason = OTHER_ENCODER
    elif parser.model.vocabulary.language != starter_language(project.language):
        reason = OTHER_LANGUAGE
    elif proposes_noise(project, parser):
        reason = NOISE
    else:
        return
    with run.fenced():
        stop_serving(starter, reason)
        request_job(project, kinds.UPDATE)
    withdraw_proposals(starter)


def proposes_noise(project: Project, parser: Parser) -> bool:
    """Judged on the head of the queue, or on the training data if the queue is empty."""
    head = in_held_out_order(open_sentences(project), project).values_list("revision", flat=True)
    ids = list(head[:_SAMPLED_SENTENCES])
    ids = ids or [row.revision for row in training_rows(project)[:_SAMPLED_SENTENCES]]
    return is_noise(parser, load_trees(ids))
