"""A topic's query and ranking, from its marks as they stand."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import cast

from annotator.corpora.queries.sources import Source
from annotator.extraction.models import Topic
from annotator.extraction.queries.reading import Reading
from annotator.extraction.queries.topics import sentences_of
from annotator.nlp.extraction.held_out import Quality, cross_validate
from annotator.nlp.extraction.retrieval import METHODS, Method, Retrieval, Sample, ranked
from annotator.nlp.extraction.specificity import Floats, Keyword
from annotator.nlp.treebank.running_text import Indices
from annotator.nlp.treebank.tree import is_punctuation


@dataclass(frozen=True)
class QueryTerm(Keyword):
    in_query: bool
    chosen: bool  # by a person


@dataclass(frozen=True)
class Ranked:
    rank: int
    score: float
    retrieved: bool
    relevant: bool | None
    source: Source


class Ranking:
    def __init__(self, topic: Topic) -> None:
        self.topic = topic
        self.reading = Reading(topic)
        self._retrieval = Retrieval(self.reading.text)

    @cached_property
    def sample(self) -> Sample:
        places = self.reading.places
        marks = self.topic.marks.values_list("sentence", "relevant")
        choices = list(self.topic.term_choices.all())
        return Sample(
            {places[pk]: relevant for pk, relevant in marks if pk in places},
            added=frozenset(choice.term for choice in choices if choice.in_query),
            removed=frozenset(choice.term for choice in choices if not choice.in_query),
        )

    @cached_property
    def documents(self) -> int:
        return sentences_of(self.topic).values("document").distinct().count()

    @property
    def cut(self) -> int:
        return self.topic.cut or self.documents

    @cached_property
    def background(self) -> int:
        """How many unmarked sentences count as not relevant, because too few are marked so."""
        return sum(map(len, self._retrieval.sides(self.sample))) - len(self.sample.marks)

    @cached_property
    def terms(self) -> list[QueryTerm]:
        """The terms to list: the query's, those that a person chose, then the relevant sentences'
        others.
        """
        query, chosen = self._retrieval.query(self.sample), self.sample.added | self.sample.removed
        known = self._retrieval.keywords(self.sample)
        unseen = [Keyword(term, 0, 0, 0.0) for term in sorted(chosen - {k.term for k in known})]
        listed = [
            QueryTerm(
                **vars(keyword), in_query=keyword.term in query, chosen=keyword.term in chosen
            )
            for keyword in (*known, *unseen)
            if keyword.term in chosen or (keyword.count and not is_punctuation(keyword.term))
        ]
        return sorted(listed, key=lambda term: not (term.in_query or term.chosen))

    @cached_property
    def _scores(self) -> Floats:
        return self._retrieval.scores(self.sample, cast(Method, self.topic.method))

    @cached_property
    def order(self) -> Indices:
        return ranked(self._scores)

    @property
    def retrieved(self) -> Indices:
        return self.order[: self.cut]

    def rows(self, ranks: Sequence[int]) -> list[Ranked]:
        """The sentences at the given ranks, which count from 0."""
        places = self.order[list(ranks)].tolist()
        return [
            Ranked(
                rank + 1,
                round(float(self._scores[place]), 4),
                rank < self.cut,
                self.sample.marks.get(place),
                source,
            )
            for rank, place, source in zip(ranks, places, self.reading.sources(places), strict=True)
        ]

    @cached_property
    def quality(self) -> list[Quality]:
        found = (cross_validate(self._retrieval, self.sample, each, self.cut) for each in METHODS)
        return [each for each in found if each]
