"""Takes a new parser into its project: scores it, judges it, stores it and perhaps promotes it."""

from collections import Counter
from dataclasses import replace

from django.core.files.storage import default_storage

from annotator.accounts.models import Project
from annotator.db.packing import pack
from annotator.jobs import kinds
from annotator.jobs.table import Run, request_job
from annotator.learning.actions.history import thin_history
from annotator.learning.actions.parser_models import Assessment, Verdict, add_model, snapshot_of
from annotator.learning.jobs.candidates import Candidate
from annotator.learning.jobs.model_files import read_stored_lexicon, store_parser
from annotator.learning.jobs.promotion import decide
from annotator.learning.jobs.scorer import Scorer
from annotator.learning.models import ModelKind, ParserModel
from annotator.learning.queries.held_out import HeldOutData
from annotator.learning.queries.lineage import history_of
from annotator.learning.queries.parser_models import lexicon_of
from annotator.nlp.parsing.lexicon import Lexicon
from annotator.nlp.progress import part_of

TRAINED = 0.85  # the share of a learning job that is over when scoring starts


def offer(run: Run, candidate: Candidate, project: Project) -> ParserModel | None:
    """None means that the serving model is no longer the one in `project`; nothing is stored."""
    candidate, scorer = _with_lexicon(candidate, project), Scorer(project)
    progress = part_of(run.progress, TRAINED, 1)
    assessment = scorer.assess_new(candidate.parser, candidate.learned, progress)
    verdict = decide(project, run.job, candidate, assessment, scorer)
    return store_candidate(run, candidate, project, verdict, assessment)


def store_candidate(
    run: Run,
    candidate: Candidate,
    project: Project,
    verdict: Verdict,
    assessment: Assessment | None = None,
) -> ParserModel | None:
    """Without an assessment, a job of its own scores the model later."""
    if assessment is None:
        candidate = _with_lexicon(candidate, project)
    verdict = replace(verdict, reason=f"{candidate.note} {verdict.reason}".strip())
    model = _unsaved_row(candidate, project)
    model.file = file = store_parser(candidate.parser, project.pk)
    added = False
    try:
        with run.fenced():
            model.snapshot = snapshot_of(project.pk, candidate.data.rows)
            swapped = add_model(model, assessment, verdict, judged_beside=project)
        added = swapped
    finally:
        if not added:
            default_storage.delete(file)
    if not added:
        return None
    thin_history(project)
    if history_of(project).exclude(scored_on=HeldOutData.of(run.project).digest).exists():
        request_job(project, kinds.RESCORE)
    return model


def _with_lexicon(candidate: Candidate, project: Project) -> Candidate:
    """The project's lexicon as it is now, since it may have changed during the training."""
    row = lexicon_of(project)
    if row.pk is None or candidate.kind == ModelKind.UPLOADED:
        return candidate
    lexicon = read_stored_lexicon(str(row.file), row.name) if row.file else Lexicon()
    return replace(candidate, parser=candidate.parser.with_lexicon(lexicon))


def _unsaved_row(candidate: Candidate, project: Project) -> ParserModel:
    parent, rows = candidate.parent, candidate.learned_rows
    known = set(parent.revision_ids if parent else ())
    return ParserModel(
        project=project,
        kind=candidate.kind,
        parent=parent,
        ancestor=parent,
        origin=candidate.origin,
        packed_new_hashes=pack(sorted(candidate.learned - candidate.inherited)),
        sentences=len(rows),
        words=sum(row.words for row in rows),
        domains=Counter(str(row.domain) for row in rows),
        new_sentences=sum(row.revision not in known for row in rows),
        corrected_sentences=candidate.data.corrected[0],
        corrected_words=candidate.data.corrected[1],
        encoder=candidate.parser.encoder_name or "",
        seconds=candidate.seconds,
    )
