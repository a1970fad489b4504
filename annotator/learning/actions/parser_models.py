"""Records new models and their scores, promotes them, and prunes old ones' files."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from django.core.files.storage import default_storage
from django.db import transaction
from django.db.models import Exists, Max, OuterRef

from annotator.accounts.models import Project
from annotator.corpora.actions.triggers import serving_changed
from annotator.corpora.queries.datasets import GoldRow
from annotator.db.locking import locked
from annotator.db.packing import pack
from annotator.learning.models import Evaluation, HeldOutParses, ModelKind, ParserModel, Snapshot

KEPT_NEWEST = 5
KEPT_OF_EACH_KIND = 2


@dataclass(frozen=True)
class Result:
    """A model's scores on one domain's dev or test sentences."""

    split: str
    domain: str
    rows: list[GoldRow]
    scores: dict[str, float]
    breakdowns: dict[str, Any]
    correct: list[int]
    overlap: int


@dataclass(frozen=True)
class Assessment:
    """All that scoring one model on the project's held-out data gave."""

    digest: str  # of that data
    results: list[Result]  # only for the sets that its parses cover, and that have changed
    current_sets: list[tuple[str, str]]
    overlap: int
    parses: dict[str, str]
    unknown: set[str]


@dataclass(frozen=True)
class Verdict:
    promote: bool
    reason: str
    still_best: ParserModel | None = None  # an earlier model that scores higher on dev


def snapshot_of(project_id: int, rows: list[GoldRow]) -> Snapshot:
    ids = [row.revision for row in rows]
    contents = {
        "packed_gaps": Snapshot.pack_ids(ids),
        "sentences": len(rows),
        "words": sum(row.words for row in rows),
    }
    digest = Snapshot.digest_of(ids)
    return Snapshot.objects.get_or_create(project_id=project_id, digest=digest, defaults=contents)[
        0
    ]


def add_model(
    model: ParserModel, assessment: Assessment, verdict: Verdict, judged_beside: Project
) -> bool:
    """Store a model and act on its verdict. Call it inside a transaction.

    Promotion is a compare-and-swap: if the serving model or its pin is no longer as it was in
    `judged_beside`, the verdict is stale, nothing is written, and the answer is False.
    """
    project = locked(Project, model.project_id)
    if (project.serving_id, project.pinned) != (judged_beside.serving_id, judged_beside.pinned):
        return False
    model.number = 1 + project.parser_models.aggregate(last=Max("number", default=0))["last"]
    model.promoted, model.reason = verdict.promote, verdict.reason
    model.save()
    store_assessment(model, assessment)
    if verdict.promote:
        project.serving = model
        project.best = verdict.still_best or model
        project.save(update_fields=["serving", "best"])
        serving_changed(project)
    _prune_files(project)
    return True


def store_assessment(model: ParserModel, assessment: Assessment) -> None:
    """Call it inside a transaction."""
    model.scored_on, model.overlap = assessment.digest, assessment.overlap
    model.save(update_fields=["scored_on", "overlap"])  # first, so that two scorers take turns
    parses = {
        "packed_trees": pack(assessment.parses),
        "packed_unknown": pack(sorted(assessment.unknown)),
    }
    HeldOutParses.objects.update_or_create(model=model, defaults=parses)
    kept = set(assessment.current_sets) - {(each.split, each.domain) for each in assessment.results}
    stored = model.evaluations.values_list("pk", "split", "domain")
    outdated = [pk for pk, split, domain in stored if (split, domain) not in kept]
    model.evaluations.filter(pk__in=outdated).delete()
    for result in assessment.results:
        Evaluation.objects.create(
            model=model,
            split=result.split,
            domain=result.domain,
            snapshot=snapshot_of(model.project_id, result.rows),
            scores=result.scores,
            breakdowns=result.breakdowns,
            correct=result.correct,
            overlap=result.overlap,
        )


def _prune_files(project: Project) -> None:
    """Rows, scores and held-out parses stay, so the curve is whole without the files."""
    with_files = list(project.parser_models.exclude(file="").values_list("pk", "kind", "file"))
    kept = {project.serving_id, project.best_id, *(pk for pk, _, _ in with_files[:KEPT_NEWEST])}
    if project.serving:
        kept.add(project.serving.origin_id)
    for kept_kind in (ModelKind.FULL, ModelKind.UPLOADED):
        kept.update([pk for pk, kind, _ in with_files if kind == kept_kind][:KEPT_OF_EACH_KIND])
    for pk, _, file in with_files:
        if pk not in kept:
            ParserModel.objects.filter(pk=pk).update(file="")
            transaction.on_commit(partial(default_storage.delete, file))


def prune_snapshots() -> None:
    trained_on = ParserModel.objects.filter(snapshot=OuterRef("pk"))
    scored_on = Evaluation.objects.filter(snapshot=OuterRef("pk"))
    Snapshot.objects.filter(~Exists(trained_on), ~Exists(scored_on)).delete()
