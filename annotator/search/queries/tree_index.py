"""A project's trees as search indexes, kept in memory. An edit rebuilds only its own part."""

import threading
from collections import Counter, OrderedDict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import Any

import numpy as np
from django.db.models import BigIntegerField, Case, F, When

from annotator.accounts.models import Project
from annotator.corpora.models import Corpus, Prediction, Revision, Sentence, Split, restore_tree
from annotator.db.packing import unpack
from annotator.nlp.search.column import Mask, Rows
from annotator.nlp.search.index import SENTENCES_IN_INDEX, Index
from annotator.nlp.spelling import rough_key

MAX_KEPT_NODES = 5_000_000  # in one process, at about 70 bytes each

# A tree is named by its revision's id, or by minus its prediction's. Neither ever changes.
_SHOWN = Case(
    When(edited=False, prediction__isnull=False, then=-F("prediction")),
    default=F("revision"),
    output_field=BigIntegerField(),
)
_kept: OrderedDict[tuple[Any, ...], tuple[tuple[int, ...], Index]] = OrderedDict()
_keeping = threading.Lock()


@dataclass(frozen=True, eq=False)
class Part:
    """Neighbouring sentences of one corpus. `index` stays the same object until a tree changes."""

    index: Index
    corpus: int
    sentences: Rows  # their primary keys
    trees: tuple[int, ...]
    statuses: tuple[str, ...]
    splits: tuple[str, ...]
    is_single: Mask  # not being annotated by several people apart


def indexed_parts(
    project: Project, *, approved: bool = False, corpus: int | None = None
) -> Iterator[Part]:
    """In reading order: the trees that the editor shows, or else the approved ones."""
    sentences = Sentence.objects.filter(project=project)
    sentences = sentences.gold() if approved else sentences.visible()
    if corpus is not None:
        sentences = sentences.filter(corpus=corpus)
    listing = sentences.annotate(tree=F("approved") if approved else _SHOWN)
    rows = listing.order_by("corpus_id", "position").values_list(
        "corpus", "position", "pk", "tree", "status", "split", "annotators"
    )
    for place, group in groupby(rows, key=lambda row: (row[0], row[1] // SENTENCES_IN_INDEX)):
        _, _, ids, trees, statuses, splits, annotators = zip(*group, strict=True)
        slot = (project.pk, project.created, *place)
        index = _recalled(slot, trees)
        if index is None:
            trees, index = _built(place[0], ids, trees)
            _keep((*slot, approved), trees, index)
        is_single = np.array(annotators) == 1
        yield Part(index, place[0], np.array(ids), trees, statuses, splits, is_single)


def training_frequencies(project: Project) -> Counter[str]:
    """How often training has each form, by its `rough_key`."""
    counts: Counter[str] = Counter()
    for part in indexed_parts(project, approved=True):
        words = part.index.words
        trains = np.array(part.splits) == Split.TRAIN
        forms = part.index.columns["form"].at(words[trains[part.index.sentence_of[words]]])
        for form, count in zip(forms.values, np.bincount(forms.codes).tolist(), strict=False):
            counts[rough_key(form or "")] += count
    return counts


def confidences_in(part: Part) -> list[list[float | None]]:
    """The parser's, for each word that shows a proposal."""
    if "confidences" not in part.index.derived:
        proposals = Prediction.objects.filter(pk__in=[-tree for tree in part.trees if tree < 0])
        packed = dict(proposals.values_list("pk", "packed_guesses"))
        sizes = np.bincount(part.index.sentence_of[part.index.words]).tolist()
        part.index.derived["confidences"] = [
            [guess["confidence"] for guess in unpack(packed[-tree])]
            if -tree in packed
            else [None] * size
            for tree, size in zip(part.trees, sizes, strict=True)
        ]
    return part.index.derived["confidences"]


def _recalled(slot: tuple[Any, ...], trees: tuple[int, ...]) -> Index | None:
    """Where every sentence is approved, the two kinds of search share one index."""
    with _keeping:
        for key in ((*slot, False), (*slot, True)):
            if key in _kept and _kept[key][0] == trees:
                _kept.move_to_end(key)
                return _kept[key][1]
    return None


def _keep(key: tuple[Any, ...], trees: tuple[int, ...], index: Index) -> None:
    with _keeping:
        _kept[key] = (trees, index)
        _kept.move_to_end(key)
        while sum(kept.size for _, kept in _kept.values()) > MAX_KEPT_NODES:
            _kept.popitem(last=False)


def _built(
    corpus: int, ids: tuple[int, ...], trees: tuple[int, ...]
) -> tuple[tuple[int, ...], Index]:
    stored: dict[int, tuple[str, Any]] = {}
    for sign, model in ((1, Revision), (-1, Prediction)):
        wanted = model.objects.filter(pk__in=[sign * tree for tree in trees if sign * tree > 0])
        rows = wanted.values_list("pk", "conllu", "extras")
        stored |= {sign * pk: (conllu, extras) for pk, conllu, extras in rows}
    if len(stored) < len(trees):  # a newer proposal has replaced one since they were listed
        shown = dict(Sentence.objects.filter(pk__in=ids).values_list("pk", _SHOWN))
        return _built(corpus, ids, tuple(shown[pk] for pk in ids))
    if extra_columns := Corpus.objects.get(pk=corpus).layout.extra_columns:
        return trees, Index.of([restore_tree(*stored[tree]) for tree in trees], extra_columns)
    return trees, Index.of_conllu([stored[tree][0] for tree in trees])
