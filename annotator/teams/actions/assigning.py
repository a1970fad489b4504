"""Hands sentences to people, so that no two get the same one by accident."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from annotator.accounts.models import Project, Role, User
from annotator.accounts.queries import role_in
from annotator.corpora.actions.saving import mark_shown
from annotator.corpora.models import Assignment, Corpus, Sentence, Status
from annotator.db.locking import locked
from annotator.learning.queries.queue import OPEN, available_to, in_held_out_order, next_sentence
from annotator.nlp.errors import InputError

HOLD = timedelta(minutes=30)
_HOLDS_EACH = 3  # the one on screen, the one fetched ahead, and the one whose save is on its way


@transaction.atomic
def draw_sentence(
    project: Project,
    user: User,
    after: Sentence | None = None,
    passed_over: list[int] | None = None,
) -> Sentence | None:
    """The person's next sentence, which nobody else is handed for a while."""
    locked(Project, project.pk)
    sentence = next_sentence(project, user, after, passed_over or [])
    if sentence:
        sentence.reload()
        mark_shown(sentence)
        hold_sentence(sentence, user)
    return sentence


def hold_sentence(sentence: Sentence, user: User) -> None:
    if sentence.status not in OPEN or not _can_annotate(sentence.project, user):
        return
    until = timezone.now() + HOLD
    own = user.assignments.filter(sentence__project=sentence.project_id).exclude(until=None)
    holds = dict(own.order_by("-until").values_list("sentence", "pk"))
    if renewed := holds.pop(sentence.pk, None):
        Assignment.objects.filter(pk=renewed).update(until=until)
    else:  # one that was assigned stays so
        hold = Assignment(sentence=sentence, user=user, until=until)
        Assignment.objects.bulk_create([hold], ignore_conflicts=True)
    if older := list(holds.values())[_HOLDS_EACH - 1 :]:
        Assignment.objects.filter(pk__in=older).delete()


@transaction.atomic
def assign_sentences(project: Project, user: User, count: int, corpus: Corpus | None) -> int:
    """Returns how many it assigned. It ignores doubt, because each new model changes that."""
    if not _can_annotate(project, user):
        raise InputError(f"{user} is not an annotator in this project.")
    locked(Project, project.pk)
    already = user.assignments.filter(until=None).values("sentence")
    free = available_to(project, user).filter(status=Status.NEW).exclude(pk__in=already)
    if corpus:
        free = free.filter(corpus=corpus)
    ids = in_held_out_order(free, project).values_list("pk", flat=True)[:count]
    rows = [Assignment(sentence_id=pk, user=user) for pk in ids]
    Assignment.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["sentence", "user"], update_fields=["until"]
    )
    return len(rows)


def _can_annotate(project: Project, user: User) -> bool:
    return (role_in(project, user) or Role.VIEWER) >= Role.ANNOTATOR
