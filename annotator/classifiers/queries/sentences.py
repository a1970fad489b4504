"""The sentences that a learned tool may learn from, and those that it may change."""

from collections.abc import Collection, Iterator
from datetime import datetime

from django.db.models import QuerySet

from annotator.accounts.models import Project
from annotator.corpora.models import (
    HELD_OUT,
    VOUCHING,
    Corpus,
    Sentence,
    SentenceQuerySet,
    Split,
    Status,
)
from annotator.corpora.queries.datasets import held_out_hashes
from annotator.search.queries.search import with_trees


def teaching_corpora(project: Project) -> QuerySet[Corpus]:
    return project.corpora.ready().exclude(role__in=HELD_OUT)


def open_to_tools(project: Project) -> SentenceQuerySet:
    """The sentences that a tool may change.

    Double annotation is left out: a tool could influence its annotators, or reveal their trees.
    """
    return Sentence.objects.included().single().filter(project=project)


def teaching_ids(project: Project) -> set[int]:
    """The sentences that a tool may train on.

    As for the parser, no copy of dev or test text does.
    """
    held_out = held_out_hashes(project)
    training = open_to_tools(project).filter(split=Split.TRAIN)
    rows = training.values_list("pk", "text_hash", "former_hashes")
    return {pk for pk, text_hash, former in rows if held_out.isdisjoint([text_hash, *former])}


def in_text_order(sentences: SentenceQuerySet) -> Iterator[Sentence]:
    return with_trees(list(sentences.order_by("corpus", "position").values_list("pk", flat=True)))


def corpus_names(project: Project, ids: Collection[int]) -> str:
    return ", ".join(project.corpora.filter(pk__in=ids).values_list("name", flat=True))


def is_approved_since(sentence: Sentence, moment: datetime) -> bool:
    """Whether a person has approved the sentence since that time. A batch does not count."""
    if not (sentence.edited or sentence.status == Status.REVIEWED) or not sentence.approved_id:
        return False
    since = sentence.revisions.filter(created__gt=moment, pk__lte=sentence.approved_id)
    return since.filter(kind__in=VOUCHING).exists()
