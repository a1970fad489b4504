"""The job that follows approvals: it teaches the serving model, or makes a project's first."""

from annotator.accounts.models import Project
from annotator.corpora.actions.triggers import request_full_training
from annotator.corpora.queries.datasets import MIN_TRAINING_SENTENCES, LazyTrees, load_trees
from annotator.corpora.queries.inventory import uses_own_labels
from annotator.jobs import kinds
from annotator.jobs.table import Run, request_job
from annotator.learning.jobs.candidates import Candidate, TrainingData
from annotator.learning.jobs.downloading import fetch_if_missing
from annotator.learning.jobs.model_files import load_parser
from annotator.learning.jobs.offering import TRAINED, offer
from annotator.learning.jobs.scheduling import request_training_if_due
from annotator.learning.jobs.settings import QUICK_SECONDS, quick_settings
from annotator.learning.jobs.starter import offer_starter, proposes_noise, review_starter
from annotator.learning.models import ModelKind, ParserModel, Snapshot
from annotator.learning.queries.encoders import full_seconds, wanted_encoder
from annotator.learning.queries.lineage import Withdrawals, history_of, is_chosen
from annotator.nlp.parsing.encoders import STARTER_ENCODER
from annotator.nlp.parsing.parser import Parser
from annotator.nlp.parsing.threads import cpu_seconds
from annotator.nlp.parsing.training import train, update
from annotator.nlp.progress import Progress, part_of

QUICK_WORDS = 3000  # with more, the first model is a stopgap until a full training ends


def update_model(run: Run) -> dict[str, int] | None:
    review_starter(run)
    project = run.project
    data, encoder = TrainingData.of(project), wanted_encoder(project)
    has_starter = bool(
        encoder and fetch_if_missing(project, encoder) and encoder == STARTER_ENCODER
    )
    if has_starter and _has_nothing_to_serve(project, data) and (model := offer_starter(run, data)):
        if data.rows:
            request_job(project, kinds.UPDATE)  # after the starter has parsed the queue
        return {"model": model.pk}
    started, progress = cpu_seconds(), part_of(run.progress, 0, TRAINED)
    if serving := project.serving:
        parser = _updated(project, serving, data, progress)
    else:
        parser = _first_parser(project, data, has_starter, progress)
    if parser is None:
        request_training_if_due(run, data.rows)
        return None
    kind = ModelKind.FIRST if _is_first_training(project) else ModelKind.UPDATE
    model = offer(run, Candidate(parser, kind, serving, data, cpu_seconds() - started), project)
    if model is None:  # another model began to serve meanwhile, and that is the one to teach
        request_job(project, kinds.UPDATE)
        return None
    has_more_time = full_seconds(project, parser.encoder_name) > QUICK_SECONDS
    if kind == ModelKind.FIRST and data.words > QUICK_WORDS and has_more_time:
        request_full_training(project)
    request_training_if_due(run, data.rows)
    return {"model": model.pk}


def caught_up(
    parser: Parser,
    known_ids: list[int],
    data: TrainingData,
    project: Project,
    progress: Progress,
    *,
    forget: bool = False,
) -> Parser:
    """Sentences that the parser's recipe left out are not replayed, or it would learn them."""
    known = set(known_ids)
    new = load_trees(pk for pk in data.revision_ids if pk not in known)
    replay = LazyTrees(
        row.revision
        for row in data.rows
        if row.revision in known and not parser.learned.isdisjoint(row.hashes)
    )
    return update(parser, new, replay, quick_settings(project), forget=forget, progress=progress)


def _has_nothing_to_serve(project: Project, data: TrainingData) -> bool:
    """It has no model, or all that its model learned has left the gold."""
    serving = project.serving
    if serving is None:
        return True
    may_stay = data.rows or project.pinned or serving.starting_point or is_chosen(project, [])
    return not may_stay and Withdrawals(project).affect(serving)


def _is_first_training(project: Project) -> bool:
    if project.serving and project.serving.kind != ModelKind.STARTER:
        return False
    trainings = history_of(project).filter(kind__in=(ModelKind.FIRST, ModelKind.FULL))
    return project.serving is None or not trainings.exists()


def _updated(
    project: Project, serving: ParserModel, data: TrainingData, progress: Progress
) -> Parser | None:
    known = serving.revision_ids
    if is_chosen(project, data.rows) or not data.has_rows_beyond(known):
        return None
    digest = Snapshot.digest_of(data.revision_ids)
    if project.pinned and history_of(project).filter(parent=serving, snapshot__digest=digest):
        return None
    # The lexicon of a model from outside cannot be rebuilt, since its data is not here.
    forget = serving.starting_point is None and not set(data.revision_ids).issuperset(known)
    return caught_up(load_parser(serving), known, data, project, progress, forget=forget)


def _first_parser(
    project: Project, data: TrainingData, has_starter: bool, progress: Progress
) -> Parser | None:
    """For a project that the starter cannot serve as it is."""
    if data.rows and has_starter and uses_own_labels(project):
        settings = quick_settings(project, STARTER_ENCODER)
        parser = train(load_trees(data.revision_ids), settings, progress=progress)
        if not proposes_noise(project, parser):
            return parser
    if len(data.rows) < MIN_TRAINING_SENTENCES:
        return None
    return train(load_trees(data.revision_ids), quick_settings(project), progress=progress)
