"""Where a project's loop stands."""

from dataclasses import dataclass
from datetime import timedelta

from django.core.cache import cache
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from annotator.accounts.models import Project
from annotator.capabilities import QUEUES, JobKind
from annotator.corpora.models import Corpus, CorpusState, Sentence, Status
from annotator.corpora.queries.datasets import MIN_TRAINING_SENTENCES, training_rows
from annotator.jobs import kinds
from annotator.jobs.models import ACTIVE, Job, JobState, Worker
from annotator.learning.models import ParserModel
from annotator.learning.queries.encoders import missing_download, parser_notice, wanted_encoder
from annotator.learning.queries.queue import OPEN
from annotator.nlp.parsing.encoders import STARTER_ENCODER

_WORKER_SILENCE = timedelta(seconds=45)
_LARGE_PROJECT, _SHARED_SECONDS = 10_000, 3  # in sentences, and how old its counts may be
_LEARNING = (kinds.UPDATE.name, kinds.TRAIN.name, kinds.ADOPT.name)
_APPROVED = Q(sentences__approved__isnull=False) | Q(sentences__status=Status.APPROVED)


@dataclass(frozen=True)
class LoopStatus:
    serving: ParserModel | None
    learning: bool
    sentences_needed: int  # approvals that the first model still waits for
    notice: str  # why there is no parser, or only the small one
    download: Job | None  # of the encoder, while it is missing
    workers: bool
    approved: int
    to_correct: int
    total: int


def loop_status(project: Project) -> LoopStatus:
    counts = _counts_by_status(project)
    missing = 0 if project.serving else MIN_TRAINING_SENTENCES - len(training_rows(project))
    may_learn = missing <= 0 or wanted_encoder(project) == STARTER_ENCODER
    download = missing_download(project)
    return LoopStatus(
        serving=project.serving,
        learning=may_learn and active_jobs(project).filter(kind__in=_LEARNING).exists(),
        sentences_needed=max(missing, 0),
        notice=parser_notice(project, download),
        download=download,
        workers=workers_are_running(),
        approved=sum(size if status == Status.APPROVED else gold for status, size, gold in counts),
        to_correct=sum(size for status, size, _ in counts if status in OPEN),
        total=sum(size for _, size, _ in counts),
    )


def _counts_by_status(project: Project) -> list[tuple[str, int, int]]:
    """With how many of each are gold. Every open editor asks, so a large project's are shared."""
    ready = list(project.corpora.ready().values_list("pk", flat=True))
    key = f"counts:{project.created.timestamp()}:{hash(tuple(ready))}"
    if (counts := cache.get(key)) is None:
        sentences = Sentence.objects.filter(corpus__in=ready, merged_into=None)
        groups = sentences.values_list("corpus", "status").annotate(Count("pk"), Count("approved"))
        counts = [row[1:] for row in groups if row[1] != Status.EXCLUDED]
        if sum(size for _, size, _ in counts) > _LARGE_PROJECT:
            cache.set(key, counts, _SHARED_SECONDS)
    return counts


def live_workers() -> QuerySet[Worker]:
    return Worker.objects.filter(seen__gt=timezone.now() - _WORKER_SILENCE)


def workers_are_running() -> bool:
    return live_workers().values("queue").distinct().count() == len(QUEUES)


def active_jobs(project: Project) -> QuerySet[Job]:
    return project.jobs.filter(state__in=ACTIVE).defer("payload", "result")


def unfinished_jobs(project: Project, *of_kinds: JobKind) -> QuerySet[Job]:
    """Those under way, and recent failures that no later job of the same title has mended."""
    later = project.jobs.filter(title=OuterRef("title"), pk__gt=OuterRef("pk"))
    recent = timezone.now() - timedelta(hours=1)
    failed = Q(~Exists(later), state=JobState.FAILED, finished__gt=recent)
    jobs = project.jobs.filter(kind__in=[kind.name for kind in of_kinds])
    return jobs.filter(Q(state__in=ACTIVE) | failed).defer("payload", "result")


def corpora_with_progress(project: Project) -> QuerySet[Corpus]:
    counted = Q(sentences__merged_into=None) & ~Q(sentences__status=Status.EXCLUDED)
    flagged = ~Q(sentences__flag="")
    return (
        project.corpora.exclude(state=CorpusState.IMPORTING)
        .prefetch_related("domain")
        .annotate(
            total=Count("sentences", filter=counted),
            approved=Count("sentences", filter=counted & _APPROVED),
            flagged=Count("sentences", filter=counted & flagged),
        )
        .order_by("pk")
    )


def projects_with_progress(projects: QuerySet[Project]) -> QuerySet[Project]:
    counted = Q(sentences__merged_into=None, sentences__corpus__state=CorpusState.READY)
    counted &= ~Q(sentences__status=Status.EXCLUDED)
    return projects.annotate(
        total=Count("sentences", filter=counted),
        approved=Count("sentences", filter=counted & _APPROVED),
        is_busy=Exists(Job.objects.filter(project=OuterRef("pk"), state__in=ACTIVE)),
    )
