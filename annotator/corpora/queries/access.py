"""Fetches a corpus or a sentence for a person, and checks their role in its project."""

from django.shortcuts import get_object_or_404

from annotator.accounts.models import Role, User
from annotator.accounts.queries import require_role, visible_projects
from annotator.corpora.models import Corpus, Recording, Sentence


def access_corpus(user: User, pk: int, need: Role = Role.VIEWER) -> Corpus:
    corpus = get_object_or_404(Corpus.objects.select_related("project"), pk=pk)
    require_role(corpus.project, user, need)
    return corpus


def access_sentence(user: User, pk: int, need: Role = Role.VIEWER) -> Sentence:
    sentence = get_object_or_404(Sentence.objects.visible().to_show(), pk=pk)
    require_role(sentence.project, user, need)
    sentence.corpus.project = sentence.project
    return sentence


def access_recording(user: User, pk: int, need: Role = Role.VIEWER) -> Recording:
    recording = get_object_or_404(Recording.objects.select_related("project"), pk=pk)
    require_role(recording.project, user, need)
    return recording


def successor_of(user: User, pk: int) -> int | None:
    """The sentence that this one was merged into, so that links to it keep working."""
    merged = Sentence.objects.filter(pk=pk, project__in=visible_projects(user))
    return merged.values_list("merged_into", flat=True).first()
