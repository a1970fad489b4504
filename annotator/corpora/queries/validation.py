"""Reads a project's validation report, and tells whether it still covers the project's trees."""

import hashlib
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from importlib.metadata import version

from django.db.models import BigIntegerField, Count, F, QuerySet, Sum
from django.db.models.functions import Cast

from annotator.accounts.models import Project
from annotator.corpora.models import Sentence, ValidationFinding, ValidationReport

ERROR, WARNING = "error", "warning"
MAX_LISTED = 20_000  # findings of one test; further ones are only counted


@dataclass(frozen=True)
class Group:
    """The findings of one test."""

    test: str
    severity: str
    count: int
    sentences: int
    message: str  # that of the first finding
    words: list[str]  # the commonest forms of the words concerned


def fingerprint(project: Project) -> str:
    """Changes with any saved tree, the order of sentences, or a setting that validation reads."""
    sentences = Sentence.objects.included().filter(project=project)
    sums = sentences.aggregate(
        count=Count("pk"),
        revisions=Sum("revision"),
        order=Sum(Cast("pk", BigIntegerField()) * F("position")),
    )
    labels = list(project.labels.order_by("pk").values_list("column", "value", "allowed"))
    parts = (sums, labels, project.language, str(project.scheme), version("udtools"))
    return hashlib.blake2b(repr(parts).encode(), digest_size=16).hexdigest()


def latest_report(project: Project | int) -> ValidationReport | None:
    return ValidationReport.objects.filter(project=project).exclude(finished=None).last()


def is_current(report: ValidationReport) -> bool:
    return report.fingerprint == fingerprint(report.project)


def groups_of(report: ValidationReport) -> list[Group]:
    """Errors first, and then the largest groups first."""
    groups = (Group(**fields) for fields in report.groups)
    return sorted(groups, key=lambda group: (group.severity != ERROR, -group.count, group.test))


def open_findings(report: ValidationReport | None) -> QuerySet[ValidationFinding]:
    """Those whose sentence has not changed since, in reading order.

    Sentences in double annotation are left out: a finding would show an annotator the stored tree.
    """
    if report is None:
        return ValidationFinding.objects.none()
    unchanged = report.findings.filter(sentence__revision=F("revision"))
    shown = Sentence.objects.included().filter(project=report.project_id).single()
    return unchanged.filter(sentence__in=shown).order_by("pk")


def findings_in(sentence: Sentence) -> QuerySet[ValidationFinding]:
    """What the report says of a sentence's saved tree."""
    found = ValidationFinding.objects.filter(sentence=sentence, revision=sentence.revision_id)
    finished = found.filter(report__finished__isnull=False)
    return finished.none() if sentence.is_double else finished.order_by("pk")


def failed_tests(project: Project, tests: Collection[str]) -> dict[int, dict[str, str]]:
    """By revision and then by word ID, the test that the word fails: one of `tests`, if any is."""
    failed: dict[int, dict[str, str]] = defaultdict(dict)
    rows = open_findings(latest_report(project)).values_list("revision", "word", "test")
    for revision, word, test in rows.exclude(word=""):
        if test in tests or word not in failed[revision]:
            failed[revision][word] = test
    return dict(failed)
