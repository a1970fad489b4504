"""The analyses of one parse by name, and the form in which an evaluation stores them."""

from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from annotator.nlp.accuracy.attachment import part_of_speech_tables, structure_tables
from annotator.nlp.accuracy.relations import relation_tables
from annotator.nlp.accuracy.scores import score_tables
from annotator.nlp.accuracy.tagger import tagger_tables
from annotator.nlp.tables.table import Table
from annotator.nlp.treebank.scoring import Judgement
from annotator.nlp.treebank.tree import Tree


@dataclass(frozen=True)
class Choices:
    group_by: str | None = None  # the key of a sentence comment
    left_out: frozenset[str] = frozenset()  # gold tags that the tagger's tables skip
    unknown: frozenset[str] | None = None  # forms that training lacked; None if nobody knows


REPORTS: dict[str, Callable[[Judgement, Choices], list[Table]]] = {
    "scores": lambda judged, choices: score_tables(judged, choices.group_by),
    "relations": lambda judged, _: relation_tables(judged),
    "words": lambda judged, _: part_of_speech_tables(judged),
    "structure": lambda judged, _: structure_tables(judged),
    "tagger": lambda judged, choices: tagger_tables(judged, choices.unknown, choices.left_out),
}


def named_tags(text: str) -> frozenset[str]:
    """Tags as people list them: with commas or spaces between."""
    return frozenset(text.replace(",", " ").split())


def vocabulary(sentences: Iterable[Tree]) -> set[str]:
    return {word.form.lower() for sentence in sentences for word in sentence.words}


def unknown_forms(gold: Sequence[Tree], known: Container[str]) -> frozenset[str]:
    return frozenset(form for form in vocabulary(gold) if form not in known)


def breakdowns(judgement: Judgement, known: Container[str] | None = None) -> dict[str, Any]:
    """Every report, as JSON. `known` has the lower-case forms that the parser trained on."""
    unknown = None if known is None else unknown_forms(judgement.gold.sentences, known)
    choices = Choices(unknown=unknown)
    return {
        "reports": {
            name: [table.to_json() for table in report(judgement, choices)]
            for name, report in REPORTS.items()
        },
    }
