"""Likely annotation errors: verbs where even a cautious mode contradicts the tree."""

from collections.abc import Iterable

from annotator.nlp.classifiers.cases import Case, words_around
from annotator.nlp.tables.table import Cell, Row, Table
from annotator.nlp.treebank.running_text import RunningText
from annotator.nlp.zerosubjects.modes import THRESHOLDS
from annotator.nlp.zerosubjects.trials import Answer
from annotator.nlp.zerosubjects.verbs import overruling


def suspects(text: RunningText, answers: Iterable[Answer]) -> list[Case]:
    """The likely errors, surest first. A verb that a person has checked is never listed."""
    found = []
    for answer in answers:
        verb, chance = answer.verb, answer.chance
        if overruling(text.sentences[verb.sentence].words[verb.place]) is not None:
            continue
        if verb.is_zero and chance <= THRESHOLDS["recall"]:
            found.append(Case(verb.sentence, verb.place, "a subject is missing", 1 - chance))
        elif not verb.is_zero and chance > THRESHOLDS["precision"]:
            found.append(Case(verb.sentence, verb.place, "a subject too many", chance))
    return sorted(found, key=lambda suspect: -suspect.confidence)


def suspect_table(text: RunningText, found: Iterable[Case]) -> Table:
    rows = []
    for suspect in found:
        sentence = text.sentences[suspect.sentence]
        verb = sentence.words[suspect.place]
        place = f"{text.name}:{sentence.line_of(verb.id)}"
        around = " ".join(words_around(sentence, suspect.place)).strip()
        cells = (verb.form, suspect.verdict, round(100 * suspect.confidence, 2), around)
        rows.append(Row(place, [Cell(value) for value in cells]))
    columns = ("Verb", "Perhaps", "Confidence", "Text")
    note = "Verbs whose tree the high-precision or the high-recall mode contradicts, surest first."
    return Table("suspects", "Likely errors", note, "Place", columns, rows, closed=columns)
