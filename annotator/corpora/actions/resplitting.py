"""Stores the sentences that a newer tokeniser made of raw text that nobody has touched."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass

from django.db.models import F

from annotator.corpora.actions.history import claim_version, record
from annotator.corpora.models import Corpus, RevisionKind, Sentence
from annotator.corpora.queries.waiting_text import in_use
from annotator.db.locking import locked
from annotator.nlp.treebank.tree import Tree

_NOTE = "Split again by a newer tokeniser"


@dataclass(frozen=True)
class Resplit:
    """Neighbouring sentences, and the trees that now hold their text. No trees: no change."""

    sentences: Sequence[Sentence]
    trees: Sequence[Tree]


def store_resplits(resplits: Sequence[Resplit], edition: str) -> bool:
    """They follow each other in one corpus. Call it inside a transaction.

    It stores nothing, and returns False, if anyone has touched one of them since they were read.
    """
    sentences = [sentence for each in resplits for sentence in each.sentences]
    corpus = locked(Corpus, sentences[0].corpus_id)  # changes of position take turns
    ids = [sentence.pk for sentence in sentences]
    rows = corpus.sentences.filter(pk__in=ids, tokenised_by__gt="").select_for_update()
    now = list(rows.order_by("position").values_list("pk", "version", "position"))
    if [row[:2] for row in now] != [(each.pk, each.version) for each in sentences] or in_use(ids):
        return False
    position, last = now[0][2], now[-1][2]
    if last - position != len(now) - 1:  # another sentence has been put between them
        return False
    if added := sum(len(each.trees) - len(each.sentences) for each in resplits if each.trees):
        corpus.sentences.filter(position__gt=last).update(position=F("position") + added)
    for each in resplits:
        for sentence in _replace(each) if each.trees else each.sentences:
            Sentence.objects.filter(pk=sentence.pk).update(position=position, tokenised_by=edition)
            position += 1
    return True


def _replace(resplit: Resplit) -> list[Sentence]:
    """The old rows take the new trees in order, so that most links and IDs stay valid."""
    old, trees = resplit.sentences, resplit.trees
    for sentence in old:
        claim_version(sentence, sentence.version)
    # A downloaded copy finds its way back by the texts that a sentence once had.
    sources = [copy(sentence) for sentence in old] if len(old) + len(trees) > 2 else []
    rows = [*old[: len(trees)], *(_added_after(old[-1]) for _ in trees[len(old) :])]
    for row, tree in zip(rows, trees, strict=True):
        named = tree.with_sent_id(row.sent_id or f"c{row.corpus_id}-n{row.pk}")
        record(row, None, RevisionKind.UPLOAD, named, made_from=sources, note=_NOTE, in_bulk=True)
    for spare in old[len(trees) :]:
        Sentence.objects.filter(pk=spare.pk).update(merged_into=rows[-1], tokenised_by="")
        spare.tokens.all().delete()
        spare.predictions.all().delete()
    return rows


def _added_after(sentence: Sentence) -> Sentence:
    return Sentence.objects.create(
        project=sentence.project,
        corpus=sentence.corpus,
        document_id=sentence.document_id,
        position=sentence.position,
        word_count=0,
    )
