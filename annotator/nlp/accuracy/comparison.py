"""Two parses of the same sentences: what the second fixed and broke, and whether it matters."""

from collections.abc import Mapping

import numpy as np

from annotator.nlp.accuracy.cells import ALL, errors, parts_of_speech, scored_words
from annotator.nlp.accuracy.scores import MEANINGS, score_cells
from annotator.nlp.tables.table import Cell, Chart, Evidence, Row, Table, count, grouped
from annotator.nlp.treebank.running_text import Indices
from annotator.nlp.treebank.scoring import Judgement
from annotator.nlp.treebank.significance import difference

_CHANGES = ("Words", "Fixed", "Broken", "Net", "Both right", "Both wrong")


def comparison_tables(first: Judgement, second: Judgement) -> list[Table]:
    words = scored_words(first)
    by_relation = grouped(first.relations(first.gold), words)
    by_tag = grouped(parts_of_speech(first.gold), words)
    return [
        _scores(first, second),
        _changes(first, second, "Relation", by_relation),
        _changes(first, second, "Part of speech", by_tag),
    ]


def verdict(first: Judgement, second: Judgement) -> str:
    names = first.system.name, second.system.name
    result = difference(first.tally("LAS"), second.tally("LAS"))
    if not result.points:
        return f"{names[0]} and {names[1]} have the same LAS"
    direction = "above" if result.points > 0 else "below"
    weight = "is significant" if result.significant else "could be chance"
    return (
        f"{names[1]} is {abs(result.points):.2f} LAS points {direction} {names[0]}, which {weight}"
    )


def _scores(first: Judgement, second: Judgement) -> Table:
    metrics = list(MEANINGS)
    sides = zip(metrics, score_cells(first, metrics), score_cells(second, metrics), strict=True)
    rows = []
    for metric, before, after in sides:
        result = difference(first.tally(metric), second.tally(metric))
        _, fixed, broken, net, *_ = _change_cells(
            first, second, metric, np.flatnonzero(first.counted(metric))
        )
        cells = [
            before,
            after,
            Cell(result.points, result.interval, net.evidence),
            Cell(result.p_value, evidence=net.evidence, decimals=3),
            Cell("yes" if result.significant else "no"),
        ]
        rows.append(Row(metric, [*cells, fixed, broken]))
    note = (
        f"First is {first.system.name} and second is {second.system.name}. The ranges are 95% "
        "intervals, and the test is a two-sided paired bootstrap over sentences."
    )
    columns = ["First", "Second", "Difference", "p", "Significant", "Fixed", "Broken"]
    chart = Chart("dots", ["Difference"], "points")
    return Table("difference", verdict(first, second), note, "Measure", columns, rows, chart)


def _changes(
    first: Judgement, second: Judgement, heading: str, groups: Mapping[str, Indices]
) -> Table:
    rows = [Row(name, _change_cells(first, second, "LAS", words)) for name, words in groups.items()]
    rows.append(Row(ALL, _change_cells(first, second, "LAS", scored_words(first)), summary=True))
    name = heading.lower()
    return Table(
        f"changes-by-{name.replace(' ', '-')}",
        f"Changes by {name}",
        "Fixed: only the second has both head and relation right. Broken: only the first has.",
        heading,
        _CHANGES,
        rows,
        Chart("bars", ["Fixed", "Broken"], "words"),
    )


def _change_cells(first: Judgement, second: Judgement, metric: str, words: Indices) -> list[Cell]:
    text = first.gold
    before, after = first.right[metric][words], second.right[metric][words]
    fixed, broken = words[~before & after], words[before & ~after]
    return [
        count(text, words),
        count(text, fixed),
        errors(text, broken),
        Cell(len(fixed) - len(broken), evidence=Evidence(text, words[before != after], broken)),
        count(text, words[before & after]),
        errors(text, words[~before & ~after]),
    ]
