"""What the accuracy dashboard's first page says, all from stored results."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Count, Q, Sum
from django.utils import timezone

from annotator.accounts.models import Project
from annotator.accuracy.queries.curves import Curve, Result
from annotator.corpora.models import CorpusRole, Sentence, Split
from annotator.jobs.models import ACTIVE, Job, JobState

_FAILURES_SHOWN = 5
_FAILURES_KEPT = timedelta(days=7)


@dataclass(frozen=True)
class Headline:
    """The serving model on one domain."""

    curve: Curve
    result: Result
    first: Result  # the earliest model that was scored on the same sentences

    @property
    def gain(self) -> float:
        return round(self.result.scores["LAS"] - self.first.scores["LAS"], 2)


def headlines(project: Project, curves: Sequence[Curve]) -> list[Headline]:
    """On each domain's test sentences, or on its dev sentences until it has some."""
    tested = {curve.domain for curve in curves if curve.split == Split.TEST}
    return [
        Headline(curve, result, curve.comparable_with(result)[0])
        for curve in curves
        if curve.split == Split.TEST or curve.domain not in tested
        if (result := curve.of_model(project.serving_id))
    ]


def correcting_progress(project: Project) -> dict[str, int]:
    """The `total` sentences uploaded to correct, those `done`, and their `words`."""
    sentences = Sentence.objects.included().filter(project=project, corpus__role=CorpusRole.CORRECT)
    return sentences.aggregate(
        total=Count("pk"),
        done=Count("approved"),
        words=Sum("word_count", filter=Q(approved__isnull=False), default=0),
    )


def recent_jobs(project: Project) -> list[Job]:
    """Those under way, and then the latest failures."""
    jobs = project.jobs.defer("payload", "result")
    failed = jobs.filter(state=JobState.FAILED, finished__gt=timezone.now() - _FAILURES_KEPT)
    return [*jobs.filter(state__in=ACTIVE).order_by("pk"), *failed[:_FAILURES_SHOWN]]
