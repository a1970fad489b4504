"""What waits for a person, and how the team's work is shared out."""

from dataclasses import dataclass

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from annotator.accounts.models import Project, Role, User
from annotator.accounts.queries import role_in
from annotator.corpora.models import (
    Annotation,
    Assignment,
    Revision,
    RevisionKind,
    Sentence,
    Status,
)
from annotator.corpora.queries.annotations import awaiting_adjudication
from annotator.learning.queries.queue import assigned_to, open_sentences
from annotator.teams.models import Thread
from annotator.teams.queries.threads import hidden_flags, visible_threads


@dataclass(frozen=True)
class Inbox:
    assigned: QuerySet[Sentence]
    drafts: QuerySet[Sentence]
    threads: QuerySet[Thread]
    hidden_flags: QuerySet[Thread]
    to_review: QuerySet[Sentence]
    to_adjudicate: QuerySet[Sentence]

    @property
    def is_empty(self) -> bool:
        return not any(rows.exists() for rows in vars(self).values())


@dataclass(frozen=True)
class Workload:
    user: User
    role: str
    assigned: int
    approved: int
    reviewed: int


def inbox(project: Project, user: User) -> Inbox:
    is_reviewer = (role_in(project, user) or Role.VIEWER) >= Role.REVIEWER
    nothing = Sentence.objects.none()
    copies = Annotation.objects.filter(author=user)
    unfinished = copies.exclude(sentence__in=copies.filter(finished=True).values("sentence"))
    own_draft = Q(status=Status.DRAFT, edited_by=user)
    own_copy = Q(pk__in=Sentence.objects.double().filter(pk__in=unfinished.values("sentence")))
    waits = Q(pk__in=user.followed_threads.exclude(last_author=user).values("pk"))
    threads = visible_threads(project, user).filter(resolved=False)
    return Inbox(
        assigned=assigned_to(project, user).order_by("corpus_id", "position"),
        drafts=open_sentences(project)
        .filter(own_draft | own_copy)
        .order_by("corpus_id", "position"),
        threads=threads.filter(waits | Q(is_flag=True) if is_reviewer else waits).select_related(
            "sentence"
        ),
        hidden_flags=hidden_flags(project, user) if is_reviewer else Thread.objects.none(),
        to_review=awaiting_review(project, user) if is_reviewer else nothing,
        to_adjudicate=awaiting_adjudication(project, user).order_by("pk")
        if is_reviewer
        else nothing,
    )


def awaiting_review(project: Project, reviewer: User) -> QuerySet[Sentence]:
    """Other people's approvals, oldest first; where review is required, one's own too.

    A sentence stays on the list while the reviewer has a draft on top of the approval.
    """
    waiting = Sentence.objects.visible().filter(project=project, awaits_review=True)
    is_open = Q(status=Status.APPROVED) | Q(status=Status.DRAFT, edited_by=reviewer)
    if not project.require_review:
        approvals = Revision.objects.filter(sentence=OuterRef("pk"), kind=RevisionKind.APPROVAL)
        waiting = waiting.filter(Exists(approvals.exclude(author=reviewer)))
    return waiting.filter(is_open).order_by("revision")


def workloads(project: Project) -> list[Workload]:
    def per_person(rows: QuerySet, person: str) -> dict[int, int]:
        return dict(
            rows.values_list(person).annotate(count=Count("sentence", distinct=True)).order_by()
        )

    revisions = Revision.objects.filter(sentence__project=project)
    assignments = Assignment.objects.filter(sentence__in=open_sentences(project), until=None)
    assigned = per_person(assignments, "user")
    approved = per_person(revisions.filter(kind=RevisionKind.APPROVAL), "author")
    finished = per_person(
        Annotation.objects.filter(sentence__project=project, finished=True), "author"
    )
    reviewed = per_person(revisions.filter(kind=RevisionKind.REVIEW), "author")
    return [
        Workload(
            each.user,
            each.get_role_display(),
            assigned.get(each.user_id, 0),
            approved.get(each.user_id, 0) + finished.get(each.user_id, 0),
            reviewed.get(each.user_id, 0),
        )
        for each in project.memberships.select_related("user").order_by("-role", "user__username")
    ]
