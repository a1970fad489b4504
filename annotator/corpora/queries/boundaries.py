"""The splits and merges that a sentence has been through."""

from collections.abc import Iterator

from django.db.models import F

from annotator.corpora.models import Revision, RevisionKind, Sentence
from annotator.corpora.models.revision import RESHAPING
from annotator.corpora.queries.sentences import history
from annotator.nlp.errors import InputError
from annotator.nlp.treebank.boundaries import Merge, moves_boundary_back
from annotator.nlp.treebank.tree import Tree


def earlier_merges(sentence: Sentence) -> Iterator[Merge]:
    """Newest first, with those of the sentences that it was split from or merged with.

    A merge is left out once a split has undone it, so that no `sent_id` is given back twice.
    """
    halves = sentence.corpus.sentences.filter(merged_into=None, split_from__isnull=False)
    merged_away = history(sentence).filter(
        kind=RevisionKind.MERGE, sentence__merged_into__isnull=False, sentence__revision=F("pk")
    )
    for second in merged_away:
        if halves.exclude(sent_id="").filter(sent_id=second.sentence.sent_id).exists():
            continue
        later = Revision.objects.filter(sentence=second.sentence.merged_into_id, pk__gt=second.pk)
        if merged := later.filter(kind=RevisionKind.MERGE).order_by("pk").first():
            yield Merge(_tree_before(merged), second.tree, merged.tree)


def require_same_boundaries(sentence: Sentence, edited: Tree) -> None:
    """Refuse a tree from before a split or a merge, which would repeat or drop a corpus's text."""
    if edited.text_hash == sentence.text_hash:
        return
    for before, after in _reshapings(sentence):
        if moves_boundary_back(edited, sentence.saved_tree, before, after):
            raise InputError(
                "These are the words that the sentence had before it was split or merged, so "
                "saving them would repeat or drop text in the corpus. To move its boundaries, "
                "split it or merge it with the following sentence."
            )


def _reshapings(sentence: Sentence) -> Iterator[tuple[Tree, Tree]]:
    for revision in history(sentence).filter(kind__in=RESHAPING):
        if revision.sentence_id == sentence.pk:
            yield _tree_before(revision), revision.tree
        elif revision.sentence.merged_into_id == sentence.pk:
            yield revision.tree, sentence.saved_tree


def _tree_before(revision: Revision) -> Tree:
    """For the second half of a split, that is the sentence which it was split from."""
    owner = revision.sentence_id if revision.version > 1 else revision.sentence.split_from_id
    earlier = Revision.objects.filter(sentence=owner, pk__lt=revision.pk).order_by("pk").last()
    return (earlier or revision).tree
