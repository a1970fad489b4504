"""A newly trained parser's way into the project: scored, judged, stored and perhaps promoted."""

from collections import Counter
from dataclasses import dataclass

from django.core.files.storage import default_storage

from annotator.accounts.models import Project
from annotator.corpora.queries.datasets import (
    GoldRow,
    amount_corrected,
    digest_of_sets,
    held_out_sets,
    training_rows,
)
from annotator.db.packing import pack
from annotator.jobs import kinds
from annotator.jobs.table import Run, request_job
from annotator.learning.actions.parser_models import add_model, snapshot_of
from annotator.learning.jobs.model_files import store_parser
from annotator.learning.jobs.promotion import decide
from annotator.learning.jobs.scorer import Scorer
from annotator.learning.models import ModelKind, ParserModel
from annotator.learning.queries.lineage import learned_hashes
from annotator.nlp.parsing.parser import Parser
from annotator.nlp.progress import part_of

TRAINED = 0.85  # the share of a learning job that is over when scoring starts


@dataclass(frozen=True)
class Lesson:
    """The project's training data at one moment."""

    rows: list[GoldRow]
    corrected: tuple[int, int]  # sentences and words

    @classmethod
    def of(cls, project: Project) -> "Lesson":
        return cls(training_rows(project), amount_corrected(project))

    @property
    def revision_ids(self) -> list[int]:
        return [row.revision for row in self.rows]

    @property
    def words(self) -> int:
        return sum(row.words for row in self.rows)


@dataclass(frozen=True)
class Candidate:
    parser: Parser
    kind: ModelKind
    parent: ParserModel | None
    lesson: Lesson
    seconds: float


def offer(run: Run, candidate: Candidate, project: Project) -> ParserModel | None:
    """None means that the serving model is no longer the one in `project`; nothing is stored."""
    inherited = learned_hashes(candidate.parent) if candidate.parent else set()
    learned = inherited.union(
        candidate.parser.learned, *(row.hashes for row in candidate.lesson.rows)
    )
    scorer = Scorer(project)
    assessment = scorer.assess_new(candidate.parser, learned, part_of(run.progress, TRAINED, 1))
    verdict = decide(project, candidate.kind, assessment, scorer)
    model = _unsaved_row(candidate, project)
    model.packed_new_hashes = pack(sorted(learned - inherited))
    model.file = file = store_parser(candidate.parser, project.pk)
    added = False
    try:
        with run.fenced():
            model.snapshot = snapshot_of(project.pk, candidate.lesson.rows)
            swapped = add_model(model, assessment, verdict, judged_beside=project)
        added = swapped
    finally:
        if not added:
            default_storage.delete(file)
    if added and digest_of_sets(held_out_sets(project)) != scorer.digest:
        request_job(project, kinds.RESCORE)
    return model if added else None


def _unsaved_row(candidate: Candidate, project: Project) -> ParserModel:
    parent, lesson = candidate.parent, candidate.lesson
    known = parent.snapshot.revision_ids if parent else ()
    return ParserModel(
        project=project,
        kind=candidate.kind,
        parent=parent,
        origin=parent.starting_point if parent else None,
        domains=Counter(row.domain for row in lesson.rows),
        new_sentences=len(set(lesson.revision_ids).difference(known)),
        corrected_sentences=lesson.corrected[0],
        corrected_words=lesson.corrected[1],
        encoder=candidate.parser.encoder_name or "",
        seconds=candidate.seconds,
    )
