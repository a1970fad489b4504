"""The jobs that make models: an update, a full training, and one brought in from outside."""

from dataclasses import replace
from time import monotonic

from annotator.accounts.models import Project
from annotator.corpora.actions.triggers import request_full_training
from annotator.corpora.queries.datasets import (
    MIN_TRAINING_SENTENCES,
    LazyTrees,
    amount_corrected,
    held_out_hashes,
    load_trees,
)
from annotator.jobs import kinds
from annotator.jobs.table import Run, request_job
from annotator.learning.jobs.candidates import TRAINED, Candidate, Lesson, offer
from annotator.learning.jobs.evaluating import request_training_if_due
from annotator.learning.jobs.model_files import load_parser, read_parser
from annotator.learning.jobs.recipes import train_by_recipe
from annotator.learning.models import ModelKind, ParserModel
from annotator.learning.queries.lineage import learned_hashes, needs_full_training
from annotator.nlp.errors import InputError
from annotator.nlp.parsing.parser import Parser
from annotator.nlp.parsing.training import Settings, train, update
from annotator.nlp.progress import Progress, no_progress, part_of

QUICK_SECONDS = 20  # the most that an update or a first model takes, so that people soon gain
QUICK_WORDS = 3000  # with more, the first model is a stopgap until a full training ends


def update_model(run: Run) -> dict[str, int] | None:
    """Teach the serving model what its snapshot lacks, or train the project's first model."""
    project = run.project
    lesson = Lesson.of(project)
    started = monotonic()
    progress = part_of(run.progress, 0, TRAINED)
    if serving := project.serving:
        if not _has_more_to_teach(lesson, serving):
            request_training_if_due(project, lesson.rows)
            return None
        parser = _caught_up(
            load_parser(serving), serving.snapshot.revision_ids, lesson, project, progress
        )
    elif len(lesson.rows) >= MIN_TRAINING_SENTENCES:
        parser = _first_parser(project, lesson, progress)
    else:
        return None
    kind = ModelKind.UPDATE if serving else ModelKind.FIRST
    model = offer(run, Candidate(parser, kind, serving, lesson, monotonic() - started), project)
    if model is None:  # another model began to serve meanwhile, and that is the one to teach
        request_job(project, kinds.UPDATE)
        return None
    request_training_if_due(run.project, lesson.rows)
    return {"model": model.pk}


def train_model(run: Run) -> dict[str, int] | None:
    """Train on everything, beside the updates, and then catch up with what they have learned."""
    project = run.project
    lesson = Lesson.of(project)
    if not (run.job.payload.get("asked") or needs_full_training(project, lesson.words)):
        return None
    if len(lesson.rows) < MIN_TRAINING_SENTENCES:
        raise InputError(
            f"Training needs {MIN_TRAINING_SENTENCES} approved sentences outside dev and test, and "
            f"there are {len(lesson.rows)}. Upload training data, or approve more sentences."
        )
    started = monotonic()
    origin = _usable_origin(project)
    parser = _full_parser(project, origin, lesson, part_of(run.progress, 0, TRAINED))
    model = None
    while model is None:
        project = run.project
        latest = Lesson.of(project)
        if set(latest.revision_ids) - set(lesson.revision_ids):
            parser = _caught_up(parser, lesson.revision_ids, latest, project, no_progress)
        lesson = latest
        candidate = Candidate(parser, ModelKind.FULL, origin, lesson, monotonic() - started)
        model = offer(run, candidate, run.project)
    _follow_up(run, model)
    return {"model": model.pk}


def adopt_model(run: Run) -> dict[str, int]:
    """Check an uploaded model, and score it like any other."""
    (file,) = run.job.payload["files"]
    parser = read_parser(file, run.job.payload["source"])
    lesson = Lesson([], amount_corrected(run.project))
    model = None
    while model is None:
        model = offer(run, Candidate(parser, ModelKind.UPLOADED, None, lesson, 0), run.project)
    if model.promoted:
        Project.objects.filter(pk=model.project_id).update(encoder=model.encoder)
    _follow_up(run, model)
    return {"model": model.pk}


def _follow_up(run: Run, model: ParserModel) -> None:
    """Approvals may have come since the lesson, and held-out text that the model has learned."""
    project = run.project
    if model.promoted and (model.overlap or _has_more_to_teach(Lesson.of(project), model)):
        request_job(project, kinds.UPDATE)


def _settings(project: Project, seconds: float) -> Settings:
    return Settings(seconds=min(seconds, project.full_training_seconds), seed=project.pk)


def _first_parser(project: Project, lesson: Lesson, progress: Progress) -> Parser:
    is_stopgap = lesson.words > QUICK_WORDS and project.full_training_seconds > QUICK_SECONDS
    if is_stopgap or project.encoder:
        request_full_training(project)
    trees = load_trees(lesson.revision_ids)
    return train(trees, _settings(project, QUICK_SECONDS), progress=progress)


def _caught_up(
    parser: Parser, known_ids: list[int], lesson: Lesson, project: Project, progress: Progress
) -> Parser:
    known = set(known_ids)
    new = load_trees(pk for pk in lesson.revision_ids if pk not in known)
    replay = LazyTrees(pk for pk in lesson.revision_ids if pk in known)
    return update(parser, new, replay, _settings(project, QUICK_SECONDS), progress=progress)


def _has_more_to_teach(lesson: Lesson, model: ParserModel) -> bool:
    return not set(lesson.revision_ids) <= set(model.snapshot.revision_ids)


def _usable_origin(project: Project) -> ParserModel | None:
    """A project that began from an outside model trains on from it, or would lose what it knew."""
    origin = project.serving.starting_point if project.serving else None
    if origin and origin.file and origin.encoder == project.encoder:
        held_out = held_out_hashes(project)
        return origin if held_out.isdisjoint(learned_hashes(origin)) else None
    return None


def _full_parser(
    project: Project, origin: ParserModel | None, lesson: Lesson, progress: Progress
) -> Parser:
    settings = _settings(project, project.full_training_seconds)
    trees = load_trees(lesson.revision_ids)
    if origin:
        return update(load_parser(origin), trees, [], settings, progress=progress)
    settings = replace(settings, encoder=project.encoder or None)
    if project.recipe:
        return train_by_recipe(project, lesson.rows, trees, settings, progress)
    return train(trees, settings, progress=progress)
