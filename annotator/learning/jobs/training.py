"""The jobs that make a model afresh: a full training, and one brought in from outside."""

from random import Random

from annotator.accounts.models import Project
from annotator.corpora.queries.datasets import (
    MIN_TRAINING_SENTENCES,
    amount_corrected,
    held_out_hashes,
    load_trees,
    rows_to_learn,
)
from annotator.jobs import kinds
from annotator.jobs.table import Run, request_job
from annotator.learning.actions.history import keep_permanently
from annotator.learning.actions.parser_models import Verdict
from annotator.learning.jobs.candidates import Candidate, TrainingData
from annotator.learning.jobs.downloading import fetch_if_missing
from annotator.learning.jobs.model_files import load_parser, read_parser
from annotator.learning.jobs.offering import TRAINED, offer, store_candidate
from annotator.learning.jobs.promotion import MIN_DEV_SENTENCES
from annotator.learning.jobs.recipes import train_by_recipe
from annotator.learning.jobs.scheduling import (
    CHALLENGE,
    is_challenge_due,
    is_training_due,
    least_sentences,
    request_training_if_due,
)
from annotator.learning.jobs.scorer import Scorer
from annotator.learning.jobs.settings import training_settings
from annotator.learning.jobs.updating import caught_up
from annotator.learning.models import ModelKind, ParserModel
from annotator.learning.queries.encoders import last_download, usable_encoder, wanted_encoder
from annotator.learning.queries.lineage import Withdrawals, learned_hashes, require_shareable
from annotator.nlp.errors import InputError
from annotator.nlp.parsing.encoders import STARTER_ENCODER
from annotator.nlp.parsing.parser import Parser
from annotator.nlp.parsing.starter import load_starter
from annotator.nlp.parsing.threads import cpu_seconds
from annotator.nlp.parsing.training import train, update
from annotator.nlp.progress import Progress, no_progress, part_of
from annotator.nlp.treebank.scoring import score

DOUBTFUL_UAS = 50  # where the starter scores less, the small parser may be the better one
_SAMPLED_SENTENCES = 40
_MOST_SET_ASIDE = 200  # sentences, and at most a fifth of the training data


def train_model(run: Run) -> dict[str, int] | None:
    project, rows = run.project, rows_to_learn(run.project)
    if run.job.key == CHALLENGE:
        if not is_challenge_due(project, rows):
            return None
        return {"model": _train_in_full(run, STARTER_ENCODER).pk}
    if not (run.job.payload.get("asked") or is_training_due(project, rows)):
        return None
    wanted = wanted_encoder(project)
    if wanted and not fetch_if_missing(project, wanted):
        download = last_download(project)
        if download and download.is_active:
            run.postpone("It starts when the language model has been downloaded.")
            return None
    return {"model": _train_in_full(run, usable_encoder(project)).pk}


def model_to_share(run: Run) -> ParserModel | None:
    """The serving model, for a job on the long queue to put in a release.

    If it learned text that has left the gold, the training that replaces it runs first.
    """
    project = run.project
    is_affected = project.serving and Withdrawals(project).affect(project.serving)
    if is_affected and not project.pinned and is_training_due(project, rows_to_learn(project)):
        _train_in_full(run, usable_encoder(project))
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


def _train_in_full(run: Run, encoder: str | None) -> ParserModel:
    """Train on everything while updates go on, and then catch up with what they have learned."""
    project = run.project
    data = TrainingData.of(project)
    if len(data.rows) < (least := least_sentences(encoder)):
        raise InputError(
            f"Training needs {least} approved sentence{'s' * (least > 1)} outside dev and test, "
            f"and there are {len(data.rows)}. Upload training data, or approve more sentences."
        )
    started, progress = cpu_seconds(), part_of(run.progress, 0, TRAINED)
    origin, note = _usable_origin(project, encoder), ""
    if origin:
        trees, settings = load_trees(data.revision_ids), training_settings(project, encoder)
        parser = update(load_parser(origin), trees, [], settings, progress=progress)
    elif encoder == STARTER_ENCODER and run.job.key != CHALLENGE and _is_doubtful(project, data):
        parser, data, note = _better_of_both(run, data, progress)
    else:
        parser = _trained(project, data, encoder, progress)
    undertrained, model = parser.undertrained, None
    while model is None:
        project = run.project
        latest = TrainingData.of(project)
        if latest.has_rows_beyond(data.revision_ids):
            parser = caught_up(parser, data.revision_ids, latest, project, no_progress)
        data, seconds = latest, cpu_seconds() - started
        candidate = Candidate(parser, ModelKind.FULL, origin, data, seconds, note, undertrained)
        model = offer(run, candidate, run.project)
    latest = TrainingData.of(project)
    if model.promoted and latest.has_rows_beyond(data.revision_ids):
        request_job(project, kinds.UPDATE)
    request_training_if_due(run, latest.rows)
    return model


def _usable_origin(project: Project, encoder: str | None) -> ParserModel | None:
    """A project that began from an outside model trains on from it, or would lose what it knew."""
    origin = project.serving.starting_point if project.serving else None
    if origin and origin.file and origin.encoder == (encoder or ""):
        held_out = held_out_hashes(project)
        return origin if held_out.isdisjoint(learned_hashes(origin)) else None
    return None


def _trained(
    project: Project, data: TrainingData, encoder: str | None, progress: Progress
) -> Parser:
    settings, trees = training_settings(project, encoder), load_trees(data.revision_ids)
    if project.recipe:
        return train_by_recipe(project, data.rows, trees, settings, progress)
    return train(trees, settings, progress=progress)


def _is_doubtful(project: Project, data: TrainingData) -> bool:
    """Whether the starter finds so few heads that its encoder may not know the language."""
    ids = [row.revision for row in data.rows if row.is_whole]
    if len(ids) < MIN_TRAINING_SENTENCES:
        return False
    gold = load_trees(Random(0).sample(ids, min(len(ids), _SAMPLED_SENTENCES)))
    return score(gold, list(load_starter(project.language).annotate(gold)))["UAS"] < DOUBTFUL_UAS


def _better_of_both(
    run: Run, data: TrainingData, progress: Progress
) -> tuple[Parser, TrainingData, str]:
    """Train from the starter and from nothing, and keep the loser's row as a record.

    With too little dev data, some training sentences are set aside to judge by. Returns the
    winner, what it has learned so far, and a sentence on the comparison.
    """
    project = run.project
    scorer = Scorer(project)
    judged, name = scorer.data.dev, "dev"
    if len(judged) < MIN_DEV_SENTENCES:
        whole = [row for row in data.rows if row.is_whole]
        judged = Random(0).sample(whole, min(len(whole) // 5, _MOST_SET_ASIDE))
        data = data.only(set(data.revision_ids) - {row.revision for row in judged})
        name = "set-aside"
    started = cpu_seconds()
    large = _trained(project, data, STARTER_ENCODER, part_of(progress, 0, 0.7))
    small = _trained(project, data, None, part_of(progress, 0.7, 1))
    large_score, small_score = scorer.las(large, judged), scorer.las(small, judged)
    winner, loser = (large, small) if large_score >= small_score else (small, large)
    note = (
        f"On {len(judged):,} {name} sentences, LAS is {large_score:.2f} from the starter and "
        f"{small_score:.2f} with the small parser."
    )
    candidate = Candidate(loser, ModelKind.FULL, None, data, cpu_seconds() - started)
    while not store_candidate(run, candidate, run.project, Verdict(False, note)):
        pass  # another model began to serve meanwhile, which does not change this verdict
    return winner, data, note
