"""The distances of corpora and of their documents from a target corpus, as tables."""

from collections.abc import Sequence

import numpy as np

from annotator.nlp.accuracy.domains.similarity import (
    MEASURES,
    PASSAGE_WORDS,
    Distribution,
    distances,
    nearest_documents,
)
from annotator.nlp.tables.table import Cell, Chart, Evidence, Row, Table
from annotator.nlp.treebank.running_text import Indices, RunningText

EVENT_NAMES = {
    "words": "words",
    "characters": "character 4-grams",
    "tags": "parts of speech",
    "relations": "relations",
}
_LISTED_DOCUMENTS, _CHARTED_DOCUMENTS = 30, 12
_DEFINITIONS = (
    "Each is 0 for equal frequencies. Jensen-Shannon and KL are in bits. KL runs from the corpus "
    "to the target, mixed with 1% of the corpus so that it stays finite. Cosine is 1 less the "
    "cosine. Variational is the sum of the absolute differences."
)


def similarity_tables(
    target: RunningText, sources: Sequence[RunningText], events: str, measure: str
) -> list[Table]:
    """`events` and `measure` rank the documents. Whole corpora are compared in every way."""
    return [_corpora(target, sources), _documents(target, sources, events, measure)]


def _corpora(target: RunningText, sources: Sequence[RunningText]) -> Table:
    rows = []
    for events, name in EVENT_NAMES.items():
        goal = Distribution(target.sentences, events)
        for source in sources:
            found = distances(Distribution(source.sentences, events), goal)
            cells = _cells(found, source, np.arange(len(source.words)))
            rows.append(Row(f"{source.name}: {name}", cells))
    title, chart = f"Distance from {target.name}", Chart("dots", [MEASURES["js"]], MEASURES["js"])
    return Table("corpora", title, _DEFINITIONS, "Corpus", list(MEASURES.values()), rows, chart, 4)


def _documents(
    target: RunningText, sources: Sequence[RunningText], events: str, measure: str
) -> Table:
    ranked = [
        (source, document)
        for source in sources
        for document in nearest_documents(source.sentences, target.sentences, events, measure)
        if document.distances
    ]
    ranked.sort(key=lambda pair: pair[1].distances[measure])
    rows: list[Row] = []
    for source, document in ranked[:_LISTED_DOCUMENTS]:
        words = np.flatnonzero(np.isin(source.sentence_of, document.sentences))
        size = Cell(len(words), evidence=Evidence(source, words))
        cells = [size, *_cells(document.distances, source, words)]
        rows.append(
            Row(f"{source.name}: {document.name}", cells, charted=len(rows) < _CHARTED_DOCUMENTS)
        )
    note = (
        f"The nearest {len(rows)} of {len(ranked):,}, by {MEASURES[measure]} over "
        f"{EVENT_NAMES[events]}. Each has the mean over its passages of about {PASSAGE_WORDS} "
        "words. Text without # newdoc marks is listed by passage."
    )
    columns, chart = (
        ["Words", *MEASURES.values()],
        Chart("dots", [MEASURES[measure]], MEASURES[measure]),
    )
    return Table("documents", "Nearest documents", note, "Document", columns, rows, chart, 4)


def _cells(found: dict[str, float], text: RunningText, words: Indices) -> list[Cell]:
    evidence = Evidence(text, words)
    return [
        Cell(round(found[measure], 4), evidence=evidence) if found else Cell(None)
        for measure in MEASURES
    ]
