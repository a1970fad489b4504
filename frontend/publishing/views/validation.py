"""The pages of the validation report: all tests that have findings, and the findings of one."""

from typing import NamedTuple

from django.db.models import Min
from django.http import HttpResponse

from annotator.accounts.models import Project
from annotator.accounts.queries import access_project
from annotator.corpora.actions.validation import keep_report_fresh
from annotator.corpora.models import Sentence, ValidationFinding
from annotator.corpora.queries.validation import (
    ERROR,
    MAX_LISTED,
    WARNING,
    Group,
    groups_of,
    is_current,
    latest_report,
    open_findings,
)
from annotator.jobs import kinds
from annotator.learning.queries.status import unfinished_jobs
from annotator.nlp.search.features import VALIDATION
from annotator.nlp.search.hits import Line, concordance_line
from annotator.nlp.search.syntax import quoted
from annotator.nlp.treebank.validation import ANY_LANGUAGE, is_known_language
from annotator.search.queries.search import with_trees
from frontend.pages import SignedInRequest, page_of, project_page
from frontend.search.views.base import search_address

_SENTENCES_A_PAGE = 50


class Entry(NamedTuple):
    """A sentence with its findings of one test."""

    sentence: Sentence
    line: Line
    word: str  # the one that the editor opens on
    messages: list[str]


def validation(request: SignedInRequest, pk: int) -> HttpResponse:
    project = access_project(request.user, pk)
    keep_report_fresh(project)
    report = latest_report(project)
    groups = groups_of(report) if report else []
    sections = []
    for severity in (ERROR, WARNING):
        rows = [(g, _search_for(project, g)) for g in groups if g.severity == severity]
        sections.append((severity, sum(group.count for group, _ in rows), rows))
    return project_page(
        request,
        project,
        "corpora",
        "publishing/validation.html",
        report=report,
        is_current=report and is_current(report),
        sections=sections,
        has_own_lists=project.language != ANY_LANGUAGE and is_known_language(project.language),
        jobs=unfinished_jobs(project, kinds.VALIDATION_REPORT),
    )


def findings(request: SignedInRequest, pk: int) -> HttpResponse:
    project, test = access_project(request.user, pk), request.GET.get("test", "")
    report = latest_report(project)
    group = next((g for g in groups_of(report) if g.test == test), None) if report else None
    found = open_findings(report if group else None).filter(test=group.test if group else "")
    in_order = found.values("sentence").annotate(first=Min("pk")).order_by("first")
    page = page_of(request, in_order, _SENTENCES_A_PAGE)
    ids = [row["sentence"] for row in page]
    on_page = list(found.filter(sentence__in=ids))
    return project_page(
        request,
        project,
        "corpora",
        "publishing/findings.html",
        tab="validation",
        test=test,
        group=group,
        search=group and _search_for(project, group),
        page=page,
        entries=[_entry(sentence, on_page) for sentence in with_trees(ids)],
        most_listed=MAX_LISTED,
    )


def _entry(sentence: Sentence, on_page: list[ValidationFinding]) -> Entry:
    own = [finding for finding in on_page if finding.sentence_id == sentence.pk]
    words = [finding.word for finding in own if finding.word]
    messages = list(dict.fromkeys(finding.message for finding in own))
    return Entry(
        sentence, concordance_line(sentence.saved_tree, words), "".join(words[:1]), messages
    )


def _search_for(project: Project, group: Group) -> str:
    """The address of a search for the words concerned. Empty if it concerns whole sentences."""
    if not group.words:
        return ""
    node = f"X [{VALIDATION}={quoted(group.test)}]"
    return search_address(project, q=f"pattern {{ {node}; e: Head -> X }}", key1="e.label")
