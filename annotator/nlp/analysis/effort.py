"""How much work correcting takes, period by period."""

from collections.abc import Mapping, Sequence
from statistics import median
from typing import NamedTuple

import numpy as np

from annotator.nlp.analysis.table import Cell, Chart, Row, Table, percent
from annotator.nlp.treebank.scoring import Judgement

_CORRECTIONS, _TIME = "Corrections per 100 words", "Seconds per sentence"
_STRETCHES = 10


class Effort(NamedTuple):
    """What one sentence took."""

    words: int
    corrections: int
    seconds: float | None  # None where nobody timed it


def effort_tables(periods: Mapping[str, Sequence[Effort]], heading: str) -> list[Table]:
    """The second table, of time, is there only if some sentence was timed."""
    periods = {**periods, "All": [effort for period in periods.values() for effort in period]}
    note = "A correction is a word whose head or relation a person changed in the proposed tree."
    columns = ["Sentences", "Words", "Corrections", _CORRECTIONS]
    rows = [Row(name, _corrections(period), name == "All") for name, period in periods.items()]
    chart = Chart("lines", [_CORRECTIONS], "per 100 words")
    tables = [Table("corrections", "Corrections", note, heading, columns, rows, chart)]
    if any(effort.seconds is not None for effort in periods["All"]):
        note = "Time in the editor, without idle spells. Seconds per sentence is the median."
        columns = ["Timed sentences", "Minutes", _TIME]
        rows = [Row(name, _time(period), name == "All") for name, period in periods.items()]
        chart = Chart("lines", [_TIME], "seconds")
        tables.append(Table("time", "Active time", note, heading, columns, rows, chart, 1))
    return tables


def effort_in_file(judgement: Judgement) -> list[Table]:
    """For a corrected file and the parse that it started from, by tenths in the file's order."""
    tally = judgement.tally("LAS").tolist()
    periods = {
        f"{stretch[0] + 1}–{stretch[-1] + 1}": [
            Effort(tally[i][1], tally[i][1] - tally[i][0], None) for i in stretch
        ]
        for stretch in np.array_split(np.arange(len(tally)), min(len(tally), _STRETCHES))
    }
    return effort_tables(periods, "Sentences in order")


def _corrections(period: Sequence[Effort]) -> list[Cell]:
    words = sum(effort.words for effort in period)
    corrections = sum(effort.corrections for effort in period)
    return [Cell(len(period)), Cell(words), Cell(corrections), Cell(percent(corrections, words))]


def _time(period: Sequence[Effort]) -> list[Cell]:
    seconds = [effort.seconds for effort in period if effort.seconds is not None]
    typical = round(float(median(seconds)), 1) if seconds else None
    return [Cell(len(seconds)), Cell(round(sum(seconds) / 60, 1)), Cell(typical)]
