"""The training, dev and test sets. A text that is in dev or test is left out of training."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, overload

from django.db.models import Count, F, Sum, TextField
from django.db.models.functions import Cast

from annotator.accounts.models import Project
from annotator.corpora.models import (
    HELD_OUT,
    PartialTree,
    Revision,
    Sentence,
    SentenceQuerySet,
    Split,
)
from annotator.nlp.treebank.reading import read_sentence
from annotator.nlp.treebank.tree import Tree

MIN_TRAINING_SENTENCES = 20
MAX_SCORED_SENTENCES = 3000  # for each split of each domain
_BATCH = 500


class GoldRow(NamedTuple):
    """Identifies a gold tree, without loading it."""

    revision: int
    sentence: int
    split: str
    domain: int
    words: int
    hashes: tuple[str, ...]

    @property
    def is_whole(self) -> bool:
        """False for the answers to questions that `rows_to_learn` adds."""
        return self.revision > 0


HeldOutSets = dict[tuple[str, int], list[GoldRow]]  # by split and domain id


def gold_rows(sentences: SentenceQuerySet) -> list[GoldRow]:
    """In the order of their revisions, as a snapshot has them."""
    fields = ("approved", "pk", "split", "corpus__domain", "word_count", "text_hash")
    # As text, because nearly all are empty, and decoding those would take most of the time.
    rows = sentences.gold().values_list(*fields, Cast("former_hashes", TextField()))
    return sorted(
        GoldRow._make((*row, (text_hash,) if former == "[]" else (text_hash, *json.loads(former))))
        for *row, text_hash, former in rows
    )


def held_out_hashes(project: Project) -> set[str]:
    """Of every text whose place in dev or test is settled, even if its tree is not finished."""
    held_out = Sentence.objects.visible().filter(
        project=project, split__in=HELD_OUT, split_settled=True
    )
    rows = held_out.values_list("text_hash", "former_hashes")
    return {each for text_hash, former in rows for each in (text_hash, *former)}


def training_rows(project: Project) -> list[GoldRow]:
    rows = gold_rows(Sentence.objects.filter(project=project, split=Split.TRAIN))
    held_out = held_out_hashes(project)
    return [row for row in rows if held_out.isdisjoint(row.hashes)]


def rows_to_learn(project: Project) -> list[GoldRow]:
    """The training rows, and before them a row for each sentence with answers to questions.

    Such a row is not gold. Its `revision` is minus the id of a PartialTree, which `load_trees` also
    reads, and its `words` are the answered ones.
    """
    fields = ("partial_tree", "pk", "split", "corpus__domain", "partial_tree__answers")
    rows = _answered(project).values_list(*fields, "text_hash", "former_hashes")
    answered = sorted(
        GoldRow._make((-partial, *row, (text_hash, *former)))
        for partial, *row, text_hash, former in rows
    )
    held_out = held_out_hashes(project) if answered else set()
    return [row for row in answered if held_out.isdisjoint(row.hashes)] + training_rows(project)


def answered_words(project: Project) -> int:
    return _answered(project).aggregate(words=Sum("partial_tree__answers", default=0))["words"]


def answered_hashes(project: Project) -> set[str]:
    """Of the texts that a model may have learned from answers, and that are still in use."""
    asked = Sentence.objects.included().filter(project=project).exclude(partial_tree=None)
    rows = asked.values_list("text_hash", "former_hashes")
    return {each for text_hash, former in rows for each in (text_hash, *former)}


def _answered(project: Project) -> SentenceQuerySet:
    return Sentence.objects.included().filter(
        project=project,
        split=Split.TRAIN,
        edited=False,
        approved=None,
        partial_tree__answers__gt=0,
        partial_tree__words_hash=F("words_hash"),
    )


def held_out_sets(project: Project) -> HeldOutSets:
    sets = defaultdict(list)
    for row in gold_rows(Sentence.objects.filter(project=project, split__in=HELD_OUT)):
        sets[row.split, row.domain].append(row)
    return {key: rows[:MAX_SCORED_SENTENCES] for key, rows in sorted(sets.items())}


def amount_corrected(project: Project) -> tuple[int, int]:
    """The sentences and words that people have approved, as opposed to uploaded.

    An answer to a question counts as a word.
    """
    corrected = Sentence.objects.gold().filter(project=project, edited=True)
    totals = corrected.aggregate(sentences=Count("pk"), words=Sum("word_count", default=0))
    return totals["sentences"], totals["words"] + answered_words(project)


def gold_counts(project: Project) -> dict[str, int]:
    """How many gold sentences were uploaded, approved and reviewed, keyed by `Basis`."""
    gold = Sentence.objects.gold().filter(project=project)
    return dict(gold.values_list("approved_as").annotate(Count("pk")).order_by())


def load_trees(revision_ids: Iterable[int]) -> list[Tree]:
    return list(LazyTrees(revision_ids))


class LazyTrees(Sequence[Tree]):
    """Revisions' trees, read when they are asked for: an update samples only some old ones."""

    def __init__(self, revision_ids: Iterable[int]) -> None:
        self._ids = list(revision_ids)

    def __len__(self) -> int:
        return len(self._ids)

    @overload
    def __getitem__(self, index: int) -> Tree: ...
    @overload
    def __getitem__(self, index: slice) -> "LazyTrees": ...
    def __getitem__(self, index: int | slice) -> "Tree | LazyTrees":
        if isinstance(index, slice):
            return LazyTrees(self._ids[index])
        return load_trees([self._ids[index]])[0]

    def __iter__(self) -> Iterator[Tree]:
        for start in range(0, len(self._ids), _BATCH):
            ids = self._ids[start : start + _BATCH]
            texts = dict(Revision.objects.filter(pk__in=ids).values_list("pk", "conllu"))
            partial = PartialTree.objects.filter(pk__in=[-pk for pk in ids if pk < 0])
            texts |= {-pk: conllu for pk, conllu in partial.values_list("pk", "conllu")}
            yield from (read_sentence(texts[pk]) for pk in ids)
