"""A project's trees as search indexes, in parts, so that an edit rebuilds only its own part.

A large part is a file in the data folder, named after the trees in it, which all processes share.
The files are only a cache: a missing one is built again.
"""

import hashlib
import threading
from collections import Counter, OrderedDict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from django.conf import settings
from django.db.models import BigIntegerField, Case, F, When

from annotator.accounts.models import Project
from annotator.corpora.models import Corpus, Prediction, Revision, Sentence, Split, restore_tree
from annotator.db.packing import unpack
from annotator.nlp.search.column import Mask, Rows
from annotator.nlp.search.index import SENTENCES_IN_INDEX, Index
from annotator.nlp.search.index_files import FORMAT, open_index, write_index
from annotator.nlp.spelling import rough_key
from annotator.nlp.treebank.reading import read_sentence
from annotator.nlp.treebank.writing import write_sentence

LEAST_STORED_WORDS = 5000  # a smaller part is built in a few milliseconds
MAX_KEPT_NODES = 5_000_000  # in one process
_LEAST_WEIGHT_OF_A_FILE = 25_000  # nodes; this keeps the open files under 200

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


class _Listed(NamedTuple):
    """A part's sentences, as one tuple for each column."""

    corpus: int
    number: int  # of the part within its corpus
    ids: tuple[int, ...]
    trees: tuple[int, ...]
    statuses: tuple[str, ...]
    splits: tuple[str, ...]
    annotators: tuple[int, ...]
    words: tuple[int, ...]

    @property
    def is_large(self) -> bool:
        return sum(self.words) >= LEAST_STORED_WORDS


def indexed_parts(
    project: Project, *, approved: bool = False, corpus: int | None = None, keep: bool = True
) -> Iterator[Part]:
    """In reading order: the trees that the editor shows, or else the approved ones."""
    for listed in _listing(project, approved, corpus):
        trees = listed.trees
        slot = (project.pk, project.created, listed.corpus, listed.number, _hidden(project, trees))
        index = _recalled(slot, trees)
        if index is None:
            trees, index = _opened_or_built(project, listed)
            if keep:
                _keep((*slot, approved), trees, index)
        ids, is_single = np.array(listed.ids), np.array(listed.annotators) == 1
        yield Part(index, listed.corpus, ids, trees, listed.statuses, listed.splits, is_single)


def index_folder() -> Path:
    return Path(settings.DATA_DIR) / "search-index"


def folder_of(project: Project) -> Path:
    return index_folder() / f"{project.pk}-{project.created:%Y%m%d%H%M%S%f}"


def part_files(project: Project) -> set[Path]:
    """The index files for the project's current trees, whether or not they exist yet."""
    parts = (part for approved in (False, True) for part in _listing(project, approved, None))
    return {_file_for(project, part.trees) for part in parts if part.is_large}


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
    """For each sentence, the parser's confidence in each word; None without a proposal."""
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
        while sum(_weight(kept) for _, kept in _kept.values()) > MAX_KEPT_NODES:
            _kept.popitem(last=False)


def _weight(index: Index) -> int:
    return max(index.size, _LEAST_WEIGHT_OF_A_FILE * (index.size >= LEAST_STORED_WORDS))


def _listing(project: Project, approved: bool, corpus: int | None) -> Iterator[_Listed]:
    sentences = Sentence.objects.filter(project=project)
    sentences = sentences.gold() if approved else sentences.visible()
    if corpus is not None:
        sentences = sentences.filter(corpus=corpus)
    listing = sentences.annotate(tree=F("approved") if approved else _SHOWN)
    rows = listing.order_by("corpus_id", "position").values_list(
        "corpus", "position", "pk", "tree", "status", "split", "annotators", "word_count"
    )
    for place, group in groupby(rows, key=lambda row: (row[0], row[1] // SENTENCES_IN_INDEX)):
        yield _Listed(*place, *list(zip(*group, strict=True))[2:])


def _hidden(project: Project, trees: tuple[int, ...]) -> tuple[str, ...]:
    """The columns in which the proposals among these trees show the saved cells."""
    return project.unannotated_columns if min(trees) < 0 else ()


def _file_for(project: Project, trees: tuple[int, ...]) -> Path:
    """A restored backup gives out ids again, so the name also rests on the newest trees' rows."""
    saved = Revision.objects.filter(pk=max(trees)).values_list("created", flat=True).first()
    proposed = Prediction.objects.filter(pk=-min(trees)).values_list("conllu", flat=True)
    proposal = proposed.first() if min(trees) < 0 else None
    marks = (FORMAT, trees, saved, proposal, _hidden(project, trees))
    return folder_of(project) / hashlib.blake2b(repr(marks).encode(), digest_size=16).hexdigest()


def _opened_or_built(project: Project, listed: _Listed) -> tuple[tuple[int, ...], Index]:
    if not listed.is_large:
        return _built(project, listed.corpus, listed.ids, listed.trees)
    with suppress(OSError, ValueError):
        return listed.trees, open_index(_file_for(project, listed.trees))
    trees, index = _built(project, listed.corpus, listed.ids, listed.trees)
    with suppress(OSError):  # with a full disk, this process keeps a copy of its own
        path = _file_for(project, trees)
        path.parent.mkdir(parents=True, exist_ok=True)
        write_index(index, path)
        index = open_index(path)
    return trees, index


def _built(
    project: Project, corpus: int, ids: tuple[int, ...], trees: tuple[int, ...]
) -> tuple[tuple[int, ...], Index]:
    stored: dict[int, tuple[str, Any]] = {}
    for sign, model in ((1, Revision), (-1, Prediction)):
        wanted = model.objects.filter(pk__in=[sign * tree for tree in trees if sign * tree > 0])
        rows = wanted.values_list("pk", "conllu", "extras")
        stored |= {sign * pk: (conllu, extras) for pk, conllu, extras in rows}
    if len(stored) < len(trees):  # a newer proposal has replaced one since they were listed
        shown = dict(Sentence.objects.filter(pk__in=ids).values_list("pk", _SHOWN))
        return _built(project, corpus, ids, tuple(shown[pk] for pk in ids))
    if hidden := _hidden(project, trees):
        saved = Sentence.objects.filter(prediction__in=[-tree for tree in trees if tree < 0])
        for pk, conllu in saved.values_list("prediction", "revision__conllu"):
            limited = restore_tree(*stored[-pk]).with_columns_of(read_sentence(conllu), hidden)
            stored[-pk] = (write_sentence(limited), stored[-pk][1])
    if extra_columns := Corpus.objects.get(pk=corpus).layout.extra_columns:
        return trees, Index.of([restore_tree(*stored[tree]) for tree in trees], extra_columns)
    return trees, Index.of_conllu([stored[tree][0] for tree in trees])
