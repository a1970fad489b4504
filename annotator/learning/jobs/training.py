"""The jobs that make models: an update, a full training, and one brought in from outside."""

from dataclasses import replace
from time import process_time

from annotator.accounts.models import Project
from annotator.corpora.actions.triggers import request_full_training
from annotator.corpora.queries.datasets import (
    MIN_TRAINING_SENTENCES,
    LazyTrees,
    amount_corrected,
    held_out_hashes,
    load_trees,
    training_rows,
)
from annotator.jobs import kinds
from annotator.jobs.table import Run, request_job
from annotator.learning.actions.history import keep_permanently
from annotator.learning.jobs.candidates import Candidate, TrainingData
from annotator.learning.jobs.evaluating import is_training_due, request_training_if_due
from annotator.learning.jobs.model_files import load_parser, read_parser
from annotator.learning.jobs.offering import TRAINED, offer
from annotator.learning.jobs.recipes import train_by_recipe
from annotator.learning.models import ModelKind, ParserModel, Snapshot
from annotator.learning.queries.lineage import (
    Withdrawals,
    history_of,
    is_chosen,
    learned_hashes,
    require_shareable,
)
from annotator.nlp.errors import InputError
from annotator.nlp.parsing.parser import Parser
from annotator.nlp.parsing.training import Settings, train, update
from annotator.nlp.progress import Progress, no_progress, part_of

QUICK_SECONDS = 20  # the most that an update or a first model takes, so that people soon gain
QUICK_WORDS = 3000  # with more, the first model is a stopgap until a full training ends


def update_model(run: Run) -> dict[str, int] | None:
    """Teach the serving model what its snapshot lacks, or train the project's first model."""
    project = run.project
    data = TrainingData.of(project)
    started = process_time()
    progress = part_of(run.progress, 0, TRAINED)
    if serving := project.serving:
        if not _is_update_due(project, serving, data):
            request_training_if_due(run, data.rows)
            return None
        parser = _caught_up(load_parser(serving), serving.revision_ids, data, project, progress)
    elif len(data.rows) >= MIN_TRAINING_SENTENCES:
        parser = _first_parser(project, data, progress)
    else:
        return None
    kind = ModelKind.UPDATE if serving else ModelKind.FIRST
    model = offer(run, Candidate(parser, kind, serving, data, process_time() - started), project)
    if model is None:  # another model began to serve meanwhile, and that is the one to teach
        request_job(project, kinds.UPDATE)
        return None
    request_training_if_due(run, data.rows)
    return {"model": model.pk}


def train_model(run: Run) -> dict[str, int] | None:
    project = run.project
    if not (run.job.payload.get("asked") or is_training_due(project, training_rows(project))):
        return None
    return {"model": _train_in_full(run).pk}


def model_to_share(run: Run) -> ParserModel | None:
    """The serving model, for a job on the long queue to put in a release.

    If it learned text that has left the gold, the training that replaces it runs first.
    """
    project = run.project
    serving = project.serving
    is_affected = serving and Withdrawals(project).affect(serving)
    if is_affected and is_training_due(project, training_rows(project)):
        _train_in_full(run)
    if model := run.project.serving:
        require_shareable(model)
        keep_permanently(model)
    return model


def adopt_model(run: Run) -> dict[str, int]:
    """Check an uploaded model, and score it like any other."""
    (file,) = run.job.payload["files"]
    parser = read_parser(file, run.job.payload["source"])
    data = TrainingData([], amount_corrected(run.project))
    model = None
    while model is None:
        model = offer(run, Candidate(parser, ModelKind.UPLOADED, None, data, 0), run.project)
    if model.promoted:
        Project.objects.filter(pk=model.project_id).update(encoder=model.encoder)
        request_job(run.project, kinds.UPDATE)
    return {"model": model.pk}


def _train_in_full(run: Run) -> ParserModel:
    """Train on everything while updates go on, and then catch up with what they have learned."""
    project = run.project
    data = TrainingData.of(project)
    if len(data.rows) < MIN_TRAINING_SENTENCES:
        raise InputError(
            f"Training needs {MIN_TRAINING_SENTENCES} approved sentences outside dev and test, and "
            f"there are {len(data.rows)}. Upload training data, or approve more sentences."
        )
    started = process_time()
    origin = _usable_origin(project)
    parser = _full_parser(project, origin, data, part_of(run.progress, 0, TRAINED))
    model = None
    while model is None:
        project = run.project
        latest = TrainingData.of(project)
        if _has_new_rows(latest, data.revision_ids):
            parser = _caught_up(parser, data.revision_ids, latest, project, no_progress)
        data = latest
        candidate = Candidate(parser, ModelKind.FULL, origin, data, process_time() - started)
        model = offer(run, candidate, run.project)
    latest = TrainingData.of(project)
    if model.promoted and _has_new_rows(latest, data.revision_ids):
        request_job(project, kinds.UPDATE)
    request_training_if_due(run, latest.rows)
    return model


def _is_update_due(project: Project, serving: ParserModel, data: TrainingData) -> bool:
    if is_chosen(project, data.rows) or not _has_new_rows(data, serving.revision_ids):
        return False
    digest = Snapshot.digest_of(data.revision_ids)
    tried = history_of(project).filter(parent=serving, snapshot__digest=digest)
    return not (project.pinned and tried.exists())


def _has_new_rows(data: TrainingData, known_ids: list[int]) -> bool:
    return not set(data.revision_ids) <= set(known_ids)


def _settings(project: Project, seconds: float) -> Settings:
    """The budget counts CPU time, so that a busy machine gives the same model, only later."""
    seconds = min(seconds, project.full_training_seconds)
    return Settings(seconds=seconds, seed=project.pk, clock=process_time)


def _first_parser(project: Project, data: TrainingData, progress: Progress) -> Parser:
    is_stopgap = data.words > QUICK_WORDS and project.full_training_seconds > QUICK_SECONDS
    if is_stopgap or project.encoder:
        request_full_training(project)
    trees = load_trees(data.revision_ids)
    return train(trees, _settings(project, QUICK_SECONDS), progress=progress)


def _caught_up(
    parser: Parser, known_ids: list[int], data: TrainingData, project: Project, progress: Progress
) -> Parser:
    """Sentences that the parser's recipe left out are not replayed, or it would learn them."""
    known = set(known_ids)
    new = load_trees(pk for pk in data.revision_ids if pk not in known)
    replay = LazyTrees(
        row.revision
        for row in data.rows
        if row.revision in known and not parser.learned.isdisjoint(row.hashes)
    )
    return update(parser, new, replay, _settings(project, QUICK_SECONDS), progress=progress)


def _usable_origin(project: Project) -> ParserModel | None:
    """A project that began from an outside model trains on from it, or would lose what it knew."""
    origin = project.serving.starting_point if project.serving else None
    if origin and origin.file and origin.encoder == project.encoder:
        held_out = held_out_hashes(project)
        return origin if held_out.isdisjoint(learned_hashes(origin)) else None
    return None


def _full_parser(
    project: Project, origin: ParserModel | None, data: TrainingData, progress: Progress
) -> Parser:
    settings = _settings(project, project.full_training_seconds)
    trees = load_trees(data.revision_ids)
    if origin:
        return update(load_parser(origin), trees, [], settings, progress=progress)
    settings = replace(settings, encoder=project.encoder or None)
    if project.recipe:
        return train_by_recipe(project, data.rows, trees, settings, progress)
    return train(trees, settings, progress=progress)
