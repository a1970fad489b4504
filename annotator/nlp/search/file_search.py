"""Searches treebank files a part at a time, so that memory does not grow with their size."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from annotator.nlp.search.bindings import Bindings
from annotator.nlp.search.budget import Budget
from annotator.nlp.search.clustering import Clusters, count_clusters
from annotator.nlp.search.hits import Hit, hits_of
from annotator.nlp.search.index import Index, in_parts
from annotator.nlp.search.matching import Matcher, in_reading_order
from annotator.nlp.search.request import Request
from annotator.nlp.search.syntax import read_key
from annotator.nlp.treebank.reading import open_treebank
from annotator.nlp.treebank.tree import Tree


class FileSearch:
    def __init__(
        self,
        request: Request,
        paths: Sequence[Path],
        encoding: str | None,
        frequencies: Mapping[str, int],
    ) -> None:
        self.request = request
        self.absent_features = set(request.features)  # after a search: probably misspelt
        self._paths, self._encoding, self._frequencies = paths, encoding, frequencies

    def count(self) -> int:
        return sum(len(matches) for *_, matches in self._parts())

    def clusters(self, key_texts: Sequence[str]) -> Clusters:
        keys = [read_key(text, self.request) for text in key_texts]
        clusters: Clusters = Counter()
        for *_, matcher, matches in self._parts():
            clusters.update(count_clusters(keys, matcher, matches))
        return clusters

    def hits(self) -> Iterator[tuple[str, Tree, Hit]]:
        """Each with its `file:line`."""
        for path, sentences, matcher, matches in self._parts():
            for hit in hits_of(matcher.index, in_reading_order(matches)):
                sentence = sentences[hit.sentence]
                yield f"{path}:{sentence.line}", sentence, hit

    def _parts(self) -> Iterator[tuple[Path, list[Tree], Matcher, Bindings]]:
        budget = Budget()
        for path in self._paths:
            treebank = open_treebank(path, self._encoding)
            for sentences in in_parts(treebank.sentences):
                index = Index.of(sentences, treebank.layout.extra_columns)
                if self._frequencies:
                    index = index.with_frequencies(self._frequencies)
                matcher = Matcher(index, budget)
                self.absent_features = matcher.values.absent(self.absent_features)
                yield path, sentences, matcher, matcher.find(self.request)
