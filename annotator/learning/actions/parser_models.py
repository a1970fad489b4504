"""Records new models and their scores, and promotes them."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Max

from annotator.accounts.models import Project
from annotator.corpora.actions.triggers import serving_changed
from annotator.corpora.queries.datasets import GoldRow
from annotator.db.locking import locked
from annotator.learning.actions.history import prune_files
from annotator.learning.models import Evaluation, HeldOutParses, ParserModel, Snapshot
from annotator.learning.queries.held_out import HeldOutData
from annotator.nlp.accuracy.counts import Counts, pack_counts, scores_of


@dataclass(frozen=True)
class Result:
    """A model's counts on those of a domain's dev or test sentences that it has parsed."""

    split: str
    domain: int
    rows: list[GoldRow]
    counts: Counts
    overlap: int
    breakdowns: dict[str, Any]
    is_stored: bool  # the model's evaluation says this already


@dataclass(frozen=True)
class Assessment:
    """All that scoring one model on the project's held-out data gave."""

    data: HeldOutData
    results: list[Result]
    overlap: int
    new_parses: list[HeldOutParses]  # not saved yet


@dataclass(frozen=True)
class Verdict:
    promote: bool
    reason: str
    still_best: ParserModel | None = None  # an earlier model that scores higher on dev


def snapshot_of(project_id: int, rows: list[GoldRow], scheme: str = "") -> Snapshot:
    """Sentences that are scored get a snapshot for each `scheme`, and so a series for each."""
    ids = [row.revision for row in rows]
    snapshots = Snapshot.objects.filter(project=project_id)
    digest = Snapshot.digest_of(ids, scheme)
    if snapshot := snapshots.filter(digest=digest).first():
        return snapshot
    contents = {
        "packed_gaps": Snapshot.pack_ids(ids),
        "sentences": len(rows),
        "words": sum(row.words for row in rows),
    }
    snapshot, _ = snapshots.get_or_create(project_id=project_id, digest=digest, defaults=contents)
    return snapshot


def add_model(
    model: ParserModel, assessment: Assessment | None, verdict: Verdict, judged_beside: Project
) -> bool:
    """Store a model and act on its verdict. Call it inside a transaction.

    If the serving model or its pin is no longer as it was in `judged_beside`, the verdict is out
    of date: nothing is written, and the answer is False.
    """
    project = locked(Project, model.project_id)
    if (project.serving_id, project.pinned) != (judged_beside.serving_id, judged_beside.pinned):
        return False
    model.number = 1 + project.parser_models.aggregate(last=Max("number", default=0))["last"]
    model.promoted, model.reason = verdict.promote, verdict.reason
    model.save()
    if assessment:
        store_assessment(model, assessment)
    if verdict.promote:
        project.serving = model
        project.best = verdict.still_best or model
        project.save(update_fields=["serving", "best"])
        serving_changed(project)
    prune_files(project)
    return True


def store_assessment(model: ParserModel, assessment: Assessment) -> None:
    """Call it inside a transaction."""
    data = assessment.data
    model.scored_on, model.overlap = data.digest, assessment.overlap
    # This update comes first, because its row lock makes two scorers take turns.
    in_history = ParserModel.objects.filter(pk=model.pk, thinned=False)
    if not in_history.update(scored_on=model.scored_on, overlap=model.overlap):
        return
    for parses in assessment.new_parses:
        parses.model = model
    HeldOutParses.objects.bulk_create(assessment.new_parses)
    kept = {(each.split, each.domain) for each in assessment.results if each.is_stored}
    stored = model.evaluations.values_list("pk", "split", "domain")
    outdated = [pk for pk, split, domain in stored if (split, domain) not in kept]
    model.evaluations.filter(pk__in=outdated).delete()
    Evaluation.objects.bulk_create(
        Evaluation(
            model=model,
            split=result.split,
            domain_id=result.domain,
            scheme=data.scheme,
            snapshot=snapshot_of(model.project_id, result.rows, data.scheme),
            scores=scores_of(result.counts),
            breakdowns=result.breakdowns,
            packed_counts=pack_counts(result.counts),
            overlap=result.overlap,
        )
        for result in assessment.results
        if not result.is_stored
    )
