"""Where attachments go wrong: by part of speech, and by the shape of the gold tree."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np

from annotator.nlp.accuracy.cells import ALL, accuracy, errors, parts_of_speech, scored_words
from annotator.nlp.accuracy.tree_shape import tree_shape
from annotator.nlp.tables.table import Cell, Chart, Row, Table, count, grouped, percent
from annotator.nlp.treebank.running_text import Indices
from annotator.nlp.treebank.scoring import Judgement

_METRICS = ("LAS", "UAS", "LA")
_COLUMNS = (
    "Words",
    "Head right",
    "Label right",
    "Both right",
    "Both wrong",
    *_METRICS,
    "Both wrong %",
)


def part_of_speech_tables(judgement: Judgement) -> list[Table]:
    groups = grouped(parts_of_speech(judgement.gold), scored_words(judgement))
    note = "How often words of each gold part of speech get the right head and relation."
    rows, chart = _rows(judgement, groups), Chart("bars", _METRICS)
    return [Table("words", "By part of speech", note, "Part of speech", _COLUMNS, rows, chart)]


def structure_tables(judgement: Judgement) -> list[Table]:
    gold = judgement.gold
    shape = tree_shape(gold)
    words = scored_words(judgement)
    crossing = shape.non_projective[words]
    breakdowns = [
        (
            "Arc length",
            "The distance in words from the gold head; neighbours are 1 apart.",
            _bins(shape.link_length, words, [0, 1, 2, 3, 5, 8, 13, 21], zero="root"),
        ),
        (
            "Sentence length",
            "The number of words in the gold sentence.",
            _bins(gold.lengths[gold.sentence_of], words, [1, 11, 21, 31, 41, 61]),
        ),
        (
            "Depth",
            "The number of gold arcs between a word and its root.",
            _bins(shape.depth, words, [0, 1, 2, 3, 4, 5, 6, 8], zero="root"),
        ),
        (
            "Projectivity",
            "A non-projective gold arc passes over a word that its head does not dominate.",
            {"projective": words[~crossing], "non-projective": words[crossing]},
        ),
    ]
    return [
        Table(
            name.lower().replace(" ", "-"),
            f"By {name.lower()}",
            note,
            name,
            _COLUMNS,
            _rows(judgement, groups),
            Chart("lines" if len(groups) > 2 else "bars", _METRICS),
        )
        for name, note, groups in breakdowns
    ]


def _bins(
    values: Indices, words: Indices, starts: Sequence[int], zero: str = "0"
) -> dict[str, Indices]:
    """The words in each range of values that has any. The last range has no end."""
    names = [
        f"{start}–{following - 1}" if following > start + 1 else str(start or zero)
        for start, following in pairwise(starts)
    ]
    places = np.searchsorted(starts, values[words], side="right") - 1
    bins = {name: words[places == i] for i, name in enumerate([*names, f"{starts[-1]} or more"])}
    return {name: members for name, members in bins.items() if len(members)}


def _rows(judgement: Judgement, groups: Mapping[str, Indices]) -> list[Row]:
    rows = [Row(name, _cells(judgement, words)) for name, words in groups.items()]
    return [*rows, Row(ALL, _cells(judgement, scored_words(judgement)), summary=True)]


def _cells(judgement: Judgement, words: Indices) -> list[Cell]:
    text, right = judgement.gold, judgement.right
    head, label = right["UAS"][words], right["LA"][words]
    both_wrong = errors(text, words[~head & ~label])
    return [
        *(
            count(text, chosen)
            for chosen in (words, words[head], words[label], words[head & label])
        ),
        both_wrong,
        *(accuracy(text, words, right[metric]) for metric in _METRICS),
        Cell(percent(int(np.sum(~head & ~label)), len(words)), evidence=both_wrong.evidence),
    ]
