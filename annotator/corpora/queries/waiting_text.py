"""Finds the raw text that a newer tokeniser may split again, because nobody has touched it."""

from collections.abc import Sequence

from django.db.models import ManyToOneRel, Q

from annotator.accounts.models import Project
from annotator.corpora.models import (
    CorpusRole,
    Prediction,
    Revision,
    Sentence,
    SentenceQuerySet,
    Status,
    Token,
)

_MAX_SENTENCES = 200
_MAX_CHARACTERS = 10_000


def split_by_others(project: Project, edition: str) -> SentenceQuerySet:
    """Sentences that another edition of the tokeniser split, and nobody has opened or changed."""
    waiting = Sentence.objects.visible().filter(project=project, tokenised_by__gt="")
    return waiting.filter(corpus__role=CorpusRole.CORRECT).exclude(tokenised_by=edition)


def next_sentences(waiting: SentenceQuerySet) -> list[Sentence]:
    """The first few, in reading order, up to the end of a paragraph if there is one."""
    rows = waiting.select_related("revision", "corpus").order_by("corpus_id", "position")
    found: list[Sentence] = []
    size = whole = 0
    for count, sentence in enumerate(rows[: _MAX_SENTENCES + 1]):
        whole = count if "# newpar" in sentence.comments else whole
        if size > _MAX_CHARACTERS or count == _MAX_SENTENCES:
            return found[: whole or count]
        found.append(sentence)
        size += len(sentence.text)
    return found


def in_use(ids: Sequence[int]) -> set[int]:
    """Those that anything refers to: an assignment, a comment, a mark, a sample and so on.

    It asks every table that has a key to a sentence, so that a new kind of mark is safe too.
    """
    is_touched = ~Q(status=Status.NEW) | Q(split_settled=True) | Q(predictions__shown=True)
    used = set(Sentence.objects.filter(is_touched, pk__in=ids).values_list("pk", flat=True))
    for relation in Sentence._meta.get_fields(include_hidden=True):
        model = relation.related_model
        if isinstance(relation, ManyToOneRel) and model not in (
            Sentence,
            Revision,
            Prediction,
            Token,
        ):
            name = relation.field.name
            rows = relation.field.model._base_manager.filter(**{f"{name}__in": ids})
            used.update(rows.values_list(name, flat=True))
    return used
