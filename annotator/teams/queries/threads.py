"""The threads that a person may read."""

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.shortcuts import get_object_or_404

from annotator.accounts.models import Project, Role, User
from annotator.accounts.queries import require_role
from annotator.corpora.models import Sentence
from annotator.corpora.queries.annotations import comparable_sentences
from annotator.teams.models import Thread


def visible_threads(project: Project, user: User) -> QuerySet[Thread]:
    """While people annotate a sentence apart, a thread on it could give a tree away."""
    its_sentence = Sentence.objects.visible().filter(pk=OuterRef("sentence"), project=project)
    is_compared = Exists(comparable_sentences(its_sentence, user))
    is_open = Q(sentence__annotators=1) | Q(author=user) | is_compared
    threads = Thread.objects.filter(is_open, Exists(its_sentence))
    return threads.prefetch_related("comments__author")


def access_thread(user: User, pk: int, need: Role) -> Thread:
    project = get_object_or_404(Thread, pk=pk).sentence.project
    require_role(project, user, need)
    return get_object_or_404(visible_threads(project, user), pk=pk)
