"""The text that a topic reads, as it stands now, and where each of its sentences comes from."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from annotator.corpora.models import Status
from annotator.corpora.queries.sources import Source, sources_by_id
from annotator.extraction.models import Topic
from annotator.nlp.extraction.concordance import Piece, pieces
from annotator.nlp.extraction.text import Part, Text
from annotator.search.queries.tree_index import indexed_parts


@dataclass(frozen=True)
class Line:
    source: Source
    pieces: list[Piece]


class Reading:
    def __init__(self, topic: Topic) -> None:
        left_out = set(topic.left_out.values_list("pk", flat=True))
        parts = []
        self.ids: list[int] = []  # of the text's sentences
        for part in indexed_parts(topic.project):
            if part.corpus not in left_out:
                chosen = np.array(part.statuses) != Status.EXCLUDED.value
                parts.append(Part(part.index, chosen))
                self.ids += part.sentences[chosen].tolist()
        self.text = Text(parts, topic.project.language)

    @cached_property
    def places(self) -> dict[int, int]:
        return {pk: place for place, pk in enumerate(self.ids)}

    def sources(self, places: Sequence[int]) -> list[Source]:
        by_id = sources_by_id({self.ids[place] for place in places})
        return [by_id[self.ids[place]] for place in places]

    def lines(self, marked: Sequence[Sequence[int]]) -> list[Line]:
        """A line of a concordance for each list of tokens."""
        sources = self.sources([self.text.sentence_of_token[tokens[0]] for tokens in marked])
        return [
            Line(source, pieces(self.text, tokens))
            for source, tokens in zip(sources, marked, strict=True)
        ]
