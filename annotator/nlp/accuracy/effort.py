"""How much work correcting takes, period by period."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from statistics import median
from typing import NamedTuple, TypeVar

from annotator.nlp.tables.table import Cell, Chart, Row, Table, percent
from annotator.nlp.treebank.scoring import Judgement

CORRECTIONS, TIME = "Corrections per 100 words", "Seconds per sentence"
ALL_PERIODS = "All"
_STRETCHES = 10

Item = TypeVar("Item")


class Effort(NamedTuple):
    """What one sentence took."""

    words: int
    corrections: int
    seconds: float | None  # None where nobody timed it


def effort_tables(periods: Mapping[str, Sequence[Effort]], heading: str) -> list[Table]:
    """The second table, of time, is there only if some sentence was timed."""
    everything = [effort for period in periods.values() for effort in period]
    named = [*periods.items(), (ALL_PERIODS, everything)]
    note = "A correction is a word whose head or relation a person changed in the proposed tree."
    columns = ["Sentences", "Words", "Corrections", CORRECTIONS]
    rows = [Row(name, correction_cells(period), name == ALL_PERIODS) for name, period in named]
    chart = Chart("lines", [CORRECTIONS], "per 100 words")
    tables = [Table("corrections", "Corrections", note, heading, columns, rows, chart)]
    if any(effort.seconds is not None for effort in everything):
        note = "Time in the editor, without idle spells. Seconds per sentence is the median."
        columns = ["Timed sentences", "Minutes", TIME]
        rows = [Row(name, time_cells(period), name == ALL_PERIODS) for name, period in named]
        chart = Chart("lines", [TIME], "seconds")
        tables.append(Table("time", "Active time", note, heading, columns, rows, chart, 1))
    return tables


def effort_in_file(judgement: Judgement) -> list[Table]:
    """For a corrected file and the parse that it started from, in the file's order."""
    efforts = [
        Effort(gold, gold - right, None) for right, gold, _ in judgement.tally("LAS").tolist()
    ]
    return effort_tables(in_stretches(efforts), "Sentences in order")


def in_stretches(items: Sequence[Item]) -> dict[str, Sequence[Item]]:
    """Up to ten runs of nearly equal length, named by their positions."""
    cuts = sorted({len(items) * step // _STRETCHES for step in range(_STRETCHES + 1)})
    return {
        f"{start + 1}–{end}" if end > start + 1 else str(end): items[start:end]
        for start, end in pairwise(cuts)
    }


def correction_cells(period: Sequence[Effort]) -> list[Cell]:
    words = sum(effort.words for effort in period)
    corrections = sum(effort.corrections for effort in period)
    return [Cell(len(period)), Cell(words), Cell(corrections), Cell(percent(corrections, words))]


def time_cells(period: Sequence[Effort]) -> list[Cell]:
    seconds = [effort.seconds for effort in period if effort.seconds is not None]
    typical = round(float(median(seconds)), 1) if seconds else None
    return [Cell(len(seconds)), Cell(round(sum(seconds) / 60, 1)), Cell(typical)]
