"""Names the document and the sentence that a row of a table comes from."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from annotator.nlp.treebank.tree import Tree


class Sourced(NamedTuple):
    document: str
    name: str
    sentence: Tree


def with_sources(sentences: Iterable[Tree], file_name: str) -> Iterator[Sourced]:
    """A document without an id goes by its file, and a sentence without one by its number."""
    document, documents = file_name, 0
    for number, sentence in enumerate(sentences, start=1):
        if (name := sentence.new_document) is not None:
            documents += 1
            document = name or f"{file_name} ({documents})"
        yield Sourced(document, sentence.comment("sent_id") or str(number), sentence)
