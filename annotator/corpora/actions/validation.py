"""Asks for validation, and stores what it finds."""

from collections import defaultdict
from dataclasses import replace

from django.db.models import Sum
from django.utils import timezone

from annotator.accounts.models import Project
from annotator.capabilities import LONG
from annotator.corpora.models import Sentence, ValidationFinding, ValidationReport
from annotator.corpora.queries.validation import is_current, latest_report
from annotator.jobs import kinds
from annotator.jobs.models import ACTIVE, Job, JobState
from annotator.jobs.table import request_job

_MOST_WORDS_ON_SHORT_QUEUE = 100_000  # about ten seconds, for which parser updates would wait
_PAUSE = 10  # between two passes that nobody asked for, in multiples of a pass's duration
_DELETED_AT_ONCE = 2000


def store_warning_counts(counts: list[tuple[Sentence, int]]) -> None:
    """A sentence that was saved meanwhile stays unchecked, and the next job counts its warnings."""
    revisions = defaultdict(list)
    for sentence, count in counts:
        revisions[count].append(sentence.revision_id)
    for count, ids in revisions.items():
        Sentence.objects.filter(revision__in=ids).update(warnings=count)


def request_report(project: Project) -> Job:
    """Starts a pass over the whole project, unless one is under way."""
    kind = kinds.VALIDATION_REPORT
    if job := project.jobs.filter(kind=kind.name, state__in=ACTIVE).first():
        return job
    sentences = Sentence.objects.included().filter(project=project)
    words = sentences.aggregate(words=Sum("word_count"))["words"] or 0
    is_large = words > _MOST_WORDS_ON_SHORT_QUEUE
    return request_job(project, replace(kind, queue=LONG) if is_large else kind)


def keep_report_fresh(project: Project) -> None:
    """For a page that is left open while people save: it must not keep a worker busy."""
    last = project.jobs.filter(kind=kinds.VALIDATION_REPORT.name).order_by("pk").last()
    if last and last.state != JobState.DONE:
        return
    if (report := latest_report(project)) and report.finished:
        due = report.finished + _PAUSE * (report.finished - report.started)
        if timezone.now() < due or is_current(report):
            return
    request_report(project)


def discard_other_reports(report: ValidationReport) -> None:
    """In short transactions, so that people's saves are not blocked."""
    others = ValidationReport.objects.filter(project=report.project_id, pk__lt=report.pk)
    others.update(finished=None)
    findings = ValidationFinding.objects.filter(report__in=others)
    while ids := list(findings.values_list("pk", flat=True)[:_DELETED_AT_ONCE]):
        ValidationFinding.objects.filter(pk__in=ids).delete()
    others.delete()
