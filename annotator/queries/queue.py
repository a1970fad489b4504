"""The order in which sentences come up for correction."""

from collections.abc import Collection
from random import Random

from django.db.models import F, Q

from annotator.models import HELD_OUT, Project, QueueOrder, Sentence, Split, Status
from annotator.models.sentence import SentenceQuerySet

OPEN = (Status.NEW, Status.DRAFT, Status.SKIPPED)  # in the order in which they come up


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


def next_sentence(
    project: Project, after: Sentence | None = None, passed_over: Collection[int] = ()
) -> Sentence | None:
    """New sentences come first; drafts and skipped ones come round once those are done."""
    others = open_sentences(project).exclude(pk__in=[*passed_over, *([after.pk] if after else [])])
    for status in OPEN:
        candidates = others.filter(status=status)
        if status == Status.NEW and project.queue_order == QueueOrder.DOUBT:
            found = _by_doubt(candidates, project, after)
        elif project.queue_order == QueueOrder.FILE:
            found = _next_in_file(candidates, after)
        else:
            found = _next_at_random(candidates, after)
        if found:
            return found
    return None


def _by_doubt(new: SentenceQuerySet, project: Project, after: Sentence | None) -> Sentence | None:
    """A seeded draw decides whose turn it is, so held-out sentences come at their true rate."""
    held_out = new.filter(split__in=HELD_OUT)
    share = held_out.count() / (new.count() or 1)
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
