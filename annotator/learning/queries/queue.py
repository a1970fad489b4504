"""The order in which sentences come up for correction."""

from collections.abc import Collection, Iterator
from random import Random
from typing import Any

from django.db.models import Count, Exists, F, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils.module_loading import import_string

from annotator.accounts.models import Project, QueueOrder, Role, User
from annotator.capabilities import optional_capabilities
from annotator.corpora.models import (
    HELD_OUT,
    Annotation,
    Assignment,
    Sentence,
    SentenceQuerySet,
    Split,
    Status,
)

OPEN = (Status.NEW, Status.DRAFT, Status.SKIPPED)
_SHARE_SAMPLE = 1000


def open_sentences(project: Project) -> SentenceQuerySet:
    return Sentence.objects.visible().filter(project=project, status__in=OPEN)


def in_queue_order(sentences: SentenceQuerySet, project: Project) -> SentenceQuerySet:
    if project.queue_order == QueueOrder.DOUBT:
        return sentences.order_by(F("doubt").desc(nulls_last=True), "corpus_id", "position")
    return in_held_out_order(sentences, project)


def in_held_out_order(sentences: SentenceQuerySet, project: Project) -> SentenceQuerySet:
    """Never by doubt, or dev and test would measure only the hard sentences."""
    if project.queue_order == QueueOrder.FILE:
        return sentences.order_by("corpus_id", "position")
    return sentences.order_by("random_place")


def available_to(project: Project, user: User) -> SentenceQuerySet:
    """Open sentences that are the person's own, or that still need someone."""
    here = OuterRef("pk")
    holders = Assignment.objects.current().filter(sentence=here)
    finished = Annotation.objects.filter(sentence=here, finished=True)
    others = holders.exclude(user=user)
    members = project.memberships.filter(role__gte=Role.ANNOTATOR).exclude(user=user)
    anothers_draft = Q(status=Status.DRAFT, edited_by__in=members.values("user"))
    free_single = Q(~Exists(others), ~anothers_draft, annotators=1)
    free_double = Q(annotators__gt=1) & Q(
        annotators__gt=_count(others, "user") + _count(finished, "author")
    )
    is_own = Exists(holders.filter(user=user))
    is_done = Q(Exists(finished.filter(author=user)), annotators__gt=1)
    return open_sentences(project).filter(free_single | free_double | is_own).exclude(is_done)


def _count(rows: QuerySet[Any], person: str) -> Coalesce:
    people = rows.values("sentence").annotate(people=Count(person, distinct=True))
    return Coalesce(Subquery(people.values("people")), 0)


def assigned_to(project: Project, user: User) -> SentenceQuerySet:
    return available_to(project, user).filter(pk__in=_assignments_of(user))


def next_sentence(
    project: Project, user: User, after: Sentence | None, passed_over: Collection[int]
) -> Sentence | None:
    """The person's audit or assignments, then new sentences, then drafts, then skipped ones."""
    passed = [*passed_over, after.pk] if after else passed_over
    free = available_to(project, user).exclude(pk__in=passed)
    for own in _own_lists(user, after, free):
        if found := _next_in_file(own.exclude(pk__in=passed), after):
            return found
    is_begun = Q(pk__in=Annotation.objects.filter(author=user).values("sentence"))
    own_skips = Sentence.skipped_by.through.objects.filter(user=user)
    is_skipped = Q(pk__in=own_skips.values("sentence"), annotators__gt=1)
    is_new = Q(status=Status.NEW) & ~is_begun & ~is_skipped
    is_draft = (Q(status=Status.DRAFT) | is_begun) & ~is_skipped
    for turn in (is_new, is_draft, Q(status=Status.SKIPPED) | is_skipped):
        candidates = free.filter(turn)
        if turn is is_new and project.queue_order == QueueOrder.DOUBT:
            found = _by_doubt(candidates, project, after)
        elif project.queue_order == QueueOrder.FILE:
            found = _next_in_file(candidates, after)
        else:
            found = _next_at_random(candidates, after)
        if found:
            return found
    return None


def _own_lists(
    user: User, after: Sentence | None, free: SentenceQuerySet
) -> Iterator[SentenceQuerySet]:
    """What comes before the queue. Most people have nothing, and checking that is quick."""
    hooks = [each.next_sentences for each in optional_capabilities() if each.next_sentences]
    for hook in hooks if after else ():
        if (ids := import_string(hook)(user, after)) is not None:
            # An audit also checks sentences that are not in the queue, such as training data.
            listed = Sentence.objects.filter(pk__in=ids)
            yield listed.filter(Q(pk__in=free.values("pk")) | ~Q(status__in=OPEN))
    if (assigned := _assignments_of(user)).exists():
        yield free.filter(pk__in=assigned)


def _assignments_of(user: User) -> QuerySet[Any]:
    return user.assignments.filter(until=None).values("sentence")


def _by_doubt(new: SentenceQuerySet, project: Project, after: Sentence | None) -> Sentence | None:
    """A seeded draw decides whose turn it is, so held-out sentences come at their true rate."""
    held_out = new.filter(split__in=HELD_OUT)
    splits = project.sentences.filter(status=Status.NEW).values_list("split", flat=True)
    sample = list(splits.order_by("random_place")[:_SHARE_SAMPLE])
    share = sum(split in HELD_OUT for split in sample) / (len(sample) or 1)
    if after is None or Random(after.pk).random() >= share:
        doubtful = in_queue_order(new.filter(split=Split.TRAIN), project).first()
        if doubtful:
            return doubtful
    return in_held_out_order(held_out, project).first()


def _next_at_random(candidates: SentenceQuerySet, after: Sentence | None) -> Sentence | None:
    """Within a status, go on from the last place, so that drafts left as they are take turns."""
    ordered = candidates.order_by("random_place")
    later = ordered.filter(random_place__gt=after.random_place).first() if after else None
    return later or ordered.first()


def _next_in_file(candidates: SentenceQuerySet, after: Sentence | None) -> Sentence | None:
    ordered = candidates.order_by("corpus_id", "position")
    if after is None:
        return ordered.first()
    further_on = Q(corpus=after.corpus_id, position__gt=after.position)
    return ordered.filter(further_on | Q(corpus__gt=after.corpus_id)).first() or ordered.first()


def awaiting_parse(project: Project) -> SentenceQuerySet:
    """Open sentences that nobody has edited, and that the serving model has not seen."""
    unedited = open_sentences(project).filter(edited=False)
    return unedited.exclude(prediction__model=project.serving_id)
