"""A sentence as the editor needs it: its tree, who made that, its neighbours and its history."""

from dataclasses import dataclass
from typing import Literal

from django.db.models import Q, QuerySet

from annotator.models import Prediction, Revision, Sentence
from annotator.nlp.treebank.sentence import BLANK
from annotator.nlp.treebank.structure import Problem
from annotator.nlp.treebank.writing import write_sentence
from annotator.queries.checking import structural_problems


@dataclass(frozen=True)
class SentenceState:
    sentence: Sentence
    conllu: str
    source: Literal["person", "upload", "parser"]
    given_arcs: list[int]
    author: str | None
    proposal: Prediction | None
    problems: list[Problem]
    previous: Sentence | None
    following: Sentence | None


def sentence_state(sentence: Sentence) -> SentenceState:
    tree = sentence.shown_tree
    given = []
    source: Literal["person", "upload", "parser"] = "person" if sentence.edited else "upload"
    if source == "upload" and sentence.prediction:
        kept = () if sentence.corpus.reparse else sentence.saved_tree.words
        given = [int(word.id) for word in kept if word.head != BLANK]
        source = "upload" if len(given) == len(tree.words) else "parser"
    author = sentence.revision.author if sentence.edited and sentence.revision else None
    return SentenceState(
        sentence=sentence,
        conllu=write_sentence(tree),
        source=source,
        given_arcs=given if source == "parser" else [],
        author=author.username if author else None,
        proposal=sentence.prediction,
        problems=structural_problems(sentence, tree),
        previous=_in_same_file(sentence).filter(position__lt=sentence.position).last(),
        following=following_sentence(sentence),
    )


def following_sentence(sentence: Sentence) -> Sentence | None:
    return _in_same_file(sentence).filter(position__gt=sentence.position).first()


def _in_same_file(sentence: Sentence) -> QuerySet[Sentence]:
    return Sentence.objects.filter(corpus=sentence.corpus_id, merged_into=None).order_by("position")


def history(sentence: Sentence) -> QuerySet[Revision]:
    """Newest first, with the past of the sentences that it was split from or merged with."""
    wanted = Q(pk__in=[])
    seen = set()
    relatives: list[tuple[Sentence, int | None]] = [(sentence, None)]
    while relatives:
        relative, before = relatives.pop()
        if relative.pk in seen:
            continue
        seen.add(relative.pk)
        wanted |= Q(sentence=relative, pk__lt=before) if before else Q(sentence=relative)
        relatives += [(merged, before) for merged in relative.merged.all()]
        if relative.split_from:
            relatives.append((relative.split_from, relative.revisions.get(version=1).pk))
    revisions = Revision.objects.filter(wanted).select_related("author", "prediction")
    return revisions.defer("prediction__packed_guesses").order_by("-pk")
