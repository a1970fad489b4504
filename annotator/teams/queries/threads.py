"""The threads that a person may read."""

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.shortcuts import get_object_or_404

from annotator.accounts.models import Project, Role, User
from annotator.accounts.queries import has_role, require_role
from annotator.corpora.models import Sentence
from annotator.corpora.queries.annotations import comparable_sentences
from annotator.teams.models import Comment, Thread


def visible_threads(project: Project, user: User) -> QuerySet[Thread]:
    """In double annotation, others' threads stay hidden until all have finished."""
    its_sentence = Sentence.objects.visible().filter(pk=OuterRef("sentence"), project=project)
    is_compared = Exists(comparable_sentences(its_sentence, user))
    is_open = Q(sentence__annotators=1) | Q(author=user) | is_compared
    threads = Thread.objects.filter(is_open, Exists(its_sentence))
    return threads.prefetch_related("comments__author")


def hidden_flags(project: Project, user: User) -> QuerySet[Thread]:
    """Open flags whose text the person may not read yet. A reviewer can still act on them."""
    doubles = Sentence.objects.included().double().filter(project=project)
    flags = Thread.objects.filter(is_flag=True, resolved=False, sentence__in=doubles)
    hidden = flags.exclude(pk__in=visible_threads(project, user).values("pk"))
    return hidden.select_related("sentence", "author")


def may_delete(comment: Comment, user: User) -> bool:
    return comment.author_id == user.pk or has_role(
        comment.thread.sentence.project, user, Role.MANAGER
    )


def access_comment(user: User, pk: int, need: Role) -> Comment:
    comment = get_object_or_404(Comment, pk=pk)
    comment.thread = access_thread(user, comment.thread_id, need)
    return comment


def access_thread(user: User, pk: int, need: Role) -> Thread:
    project = get_object_or_404(Thread, pk=pk).sentence.project
    require_role(project, user, need)
    return get_object_or_404(visible_threads(project, user), pk=pk)
