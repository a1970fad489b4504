"""Searches a project's trees."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from annotator.accounts.models import Project
from annotator.corpora.models import Sentence, Status
from annotator.corpora.queries.validation import failed_tests
from annotator.learning.queries.queue import OPEN
from annotator.nlp.search.bindings import Bindings
from annotator.nlp.search.budget import Budget
from annotator.nlp.search.clustering import Clusters, count_clusters, in_cluster
from annotator.nlp.search.column import Mask
from annotator.nlp.search.features import CONFIDENCE, FREQUENCY, VALIDATION
from annotator.nlp.search.hits import Hit, Line, concordance_line, hits_of
from annotator.nlp.search.index import Index, in_parts
from annotator.nlp.search.matching import Matcher, in_reading_order
from annotator.nlp.search.request import Request
from annotator.nlp.search.syntax import read_key, read_request
from annotator.nlp.treebank.tree import Tree
from annotator.search.queries.tree_index import (
    Part,
    confidences_in,
    indexed_parts,
    training_frequencies,
)

APPROVED, TO_CORRECT = "approved", "open"
STATUS_CHOICES = [(APPROVED, "Approved"), (TO_CORRECT, "Still to correct")]


@dataclass(frozen=True)
class Scope:
    """Which sentences to search. Excluded and double-annotated ones are always left out."""

    corpus: int | None = None
    status: str = ""
    split: str = ""
    other_than: int | None = None  # a sentence to leave out
    cluster: Mapping[str, str] = field(default_factory=dict)  # for rules: values of cluster keys

    @classmethod
    def from_fields(cls, fields: Mapping[str, Any]) -> "Scope":
        where = (fields["corpus"], fields["status"], fields["split"], fields.get("other_than"))
        return cls(*where, chosen_cluster(fields))

    def parts(self, project: Project) -> Iterator[Part]:
        return indexed_parts(project, approved=self.status == APPROVED, corpus=self.corpus)

    def within(self, part: Part) -> Mask:
        wanted = set(OPEN) if self.status == TO_CORRECT else set(Status) - {Status.EXCLUDED}
        kept = part.is_single & np.array([status in wanted for status in part.statuses])
        if self.split:
            kept &= np.array(part.splits) == self.split
        return kept & (part.sentences != self.other_than)


def chosen_cluster(fields: Mapping[str, Any]) -> dict[str, str]:
    """The chosen value of each cluster key that has one."""
    pairs = ((fields.get(f"key{n}"), fields.get(f"value{n}")) for n in (1, 2))
    return {key: value for key, value in pairs if key and value}


@dataclass(frozen=True)
class Result:
    sentence: Sentence
    tree: Tree
    hit: Hit

    @property
    def line(self) -> Line:
        return concordance_line(self.tree, self.hit.nodes.values())


@dataclass
class Totals:
    matches: int = 0
    sentences: int = 0
    searched: int = 0  # sentences
    clusters: Clusters = field(default_factory=Counter)  # of all matches, whichever are chosen
    absent_features: set[str] = field(default_factory=set)  # probably misspelt


class Search:
    """`chosen` narrows the matches to a cluster: it has a value for some of the `keys`."""

    def __init__(
        self,
        project: Project,
        request: Request,
        scope: Scope,
        keys: Sequence[str] = (),
        chosen: Mapping[str, str] | None = None,
    ) -> None:
        self.request, self.keys = request, keys
        self._project, self._scope, self._chosen = project, scope, chosen or {}
        self._keys = {text: read_key(text, request) for text in keys}

    @classmethod
    def from_fields(cls, project: Project, fields: Mapping[str, Any]) -> "Search":
        """From the checked fields that the page's form and the API share."""
        keys = {n: fields[f"key{n}"] for n in (1, 2) if fields.get(f"key{n}")}
        chosen = chosen_cluster(fields)
        request = read_request(fields["q"], language=project.language)
        return cls(project, request, Scope.from_fields(fields), list(keys.values()), chosen)

    def page(self, start: int, size: int, totals: Totals | None = None) -> list[Result]:
        """A page of matches. With `totals`, it searches on to the end and fills them in."""
        found, passed = [], 0
        for part, index, matches in self._matches(totals):
            wanted = slice(max(start - passed, 0), max(start + size - passed, 0))
            if wanted.start < min(wanted.stop, len(matches)):
                hits = hits_of(index, in_reading_order(matches).at(wanted))
                found += [(int(part.sentences[hit.sentence]), hit) for hit in hits]
            passed += len(matches)
            if totals is None and passed >= start + size:
                break
        return list(self._results(found))

    def totals(self, parts: Iterable[Part] | None = None) -> Totals:
        """Counts the matches. Pass `parts` to list the sentences only once for several searches."""
        totals = Totals()
        for _ in self._matches(totals, parts):
            pass
        return totals

    def sentence_ids(self) -> list[int]:
        found = (part.sentences[np.unique(each.sentences)] for part, _, each in self._matches())
        return [pk for ids in found for pk in ids.tolist()]

    def nodes_by_sentence(self) -> dict[int, set[tuple[str, ...]]]:
        """For each sentence with a match, the IDs of each match's nodes."""
        found: dict[int, set[tuple[str, ...]]] = {}
        for part, index, matches in self._matches():
            for hit in hits_of(index, matches):
                nodes = tuple(hit.nodes.values())
                found.setdefault(int(part.sentences[hit.sentence]), set()).add(nodes)
        return found

    def tree_of(self, sentence: Sentence) -> Tree:
        if self._scope.status == APPROVED and sentence.approved:
            return sentence.approved.tree
        return sentence.shown_tree

    def _results(self, found: Sequence[tuple[int, Hit]]) -> Iterator[Result]:
        rows = {row.pk: row for row in with_trees(list(dict(found)))}
        trees = {pk: self.tree_of(row) for pk, row in rows.items()}
        return (Result(rows[pk], trees[pk], hit) for pk, hit in found if pk in rows)

    def _matches(
        self, totals: Totals | None = None, parts: Iterable[Part] | None = None
    ) -> Iterator[tuple[Part, Index, Bindings]]:
        budget, absent = Budget(), self.request.features
        for part in self._scope.parts(self._project) if parts is None else parts:
            matcher, within = Matcher(self._measured(part), budget), self._scope.within(part)
            matches = matcher.find(self.request, within)
            if totals and self._keys:
                keys = [self._keys[text] for text in self.keys]
                totals.clusters.update(count_clusters(keys, matcher, matches))
            for text, value in self._chosen.items():
                matches = matches.at(in_cluster(self._keys[text], value, matcher, matches))
            if totals:
                totals.matches += len(matches)
                totals.sentences += int(np.count_nonzero(np.bincount(matches.sentences)))
                totals.searched += int(within.sum())
                totals.absent_features = absent = matcher.values.absent(absent)
            yield part, matcher.index, matches

    def _measured(self, part: Part) -> Index:
        index, read = part.index, " ".join([*self.request.features, *self.keys])
        if FREQUENCY in read:
            index = index.with_frequencies(self._frequencies)
        if VALIDATION in read:
            index = index.with_values(VALIDATION, [self._failed.get(t, {}) for t in part.trees])
        return index.with_confidences(confidences_in(part)) if CONFIDENCE in read else index

    @cached_property
    def _failed(self) -> dict[int, dict[str, str]]:
        return failed_tests(self._project, self.request.values_of(VALIDATION))

    @cached_property
    def _frequencies(self) -> Counter[str]:
        return training_frequencies(self._project)


def with_trees(ids: Sequence[int]) -> Iterator[Sentence]:
    """In the order of `ids`, read a part at a time."""
    related = Sentence.objects.select_related(
        "corpus__project", "revision", "approved", "prediction"
    )
    for some in in_parts(ids):
        rows = related.in_bulk(some)
        yield from (rows[pk] for pk in some if pk in rows)
