"""The text that a topic reads, as it stands now, and where each of its sentences comes from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from annotator.models import Sentence, Status
from annotator.models.extraction import Topic
from annotator.nlp.extraction.concordance import Piece, pieces
from annotator.nlp.extraction.text import Part, Text
from annotator.nlp.patterns.index import in_parts
from annotator.queries.tree_index import indexed_parts


@dataclass(frozen=True)
class Source:
    id: int  # the sentence's
    document: str
    name: str  # its sent_id, or else its number in the corpus
    text: str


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
        self.text = Text(parts)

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


def sources_by_id(ids: Iterable[int]) -> dict[int, Source]:
    fields = ("pk", "document__name", "sent_id", "position", "text")
    return {
        pk: Source(pk, document, sent_id or str(position), text)
        for part in in_parts(list(ids))
        for pk, document, sent_id, position, text in Sentence.objects.filter(
            pk__in=part
        ).values_list(*fields)
    }
