"""Names the document and the sentence that a row of a table comes from."""

from collections.abc import Iterable
from dataclasses import dataclass

from annotator.corpora.models import Sentence
from annotator.nlp.search.index import in_parts


@dataclass(frozen=True)
class Source:
    id: int  # the sentence's
    document: str
    name: str  # its sent_id, or else its number in the corpus
    text: str


def sources_by_id(ids: Iterable[int]) -> dict[int, Source]:
    fields = ("pk", "document__name", "sent_id", "position", "text")
    return {
        pk: Source(pk, document, sent_id or str(position), text)
        for part in in_parts(list(ids))
        for pk, document, sent_id, position, text in Sentence.objects.filter(
            pk__in=part
        ).values_list(*fields)
    }
