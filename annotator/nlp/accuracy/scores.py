"""The headline scores with their intervals, overall and by a sentence comment."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from annotator.nlp.errors import InputError
from annotator.nlp.tables.table import Cell, Chart, Evidence, Row, Table, count
from annotator.nlp.treebank.running_text import Indices, RunningText
from annotator.nlp.treebank.scoring import GRAPH_METRIC, Judgement, f_score
from annotator.nlp.treebank.significance import intervals
from annotator.nlp.treebank.tree import Tree

MEANINGS = {
    "LAS": "head and relation right",
    "UAS": "head right",
    "LA": "relation right",
    "CLAS": "LAS of content words",
    "MLAS": "CLAS, with tags, features and function words right",
    "BLEX": "CLAS, with the lemma right",
    "UPOS": "part of speech right",
    "XPOS": "the treebank's own tag right",
    "UFeats": "features right",
    "Lemmas": "lemma right",
}
_GRAPH_MEANING = {GRAPH_METRIC: "enhanced arcs right; a word is right if all its arcs are"}
MAX_GROUPS = 200
_FEW_GROUPS = 12
_NO_VALUE = "(none)"
_INTERVALS = "The ranges are 95% intervals, from a bootstrap over sentences."


def score_tables(judgement: Judgement, group_by: str | None = None) -> list[Table]:
    """Without `group_by`, each comment that sorts the sentences into a few groups gets a table."""
    keys = [group_by] if group_by else grouping_comments(judgement.gold.sentences, _FEW_GROUPS)[:3]
    return [_overall(judgement), *(_by_comment(judgement, key) for key in keys)]


def score_cells(
    judgement: Judgement, metrics: Sequence[str], sentences: Indices | None = None
) -> list[Cell]:
    """Each metric with its interval, over all the gold sentences or some of them."""
    gold = judgement.gold
    chosen = np.arange(len(gold.sentences)) if sentences is None else sentences
    inside = np.isin(gold.sentence_of, chosen)
    tallies = [judgement.tally(metric)[chosen] for metric in metrics]
    cells = []
    for metric, tally, interval in zip(metrics, tallies, intervals(tallies), strict=True):
        words = np.flatnonzero(inside & judgement.counted(metric))
        evidence = Evidence(gold, words, words[~judgement.right[metric][words]])
        value = f_score(*tally.sum(axis=0)) if len(words) else None
        cells.append(Cell(value, interval if len(chosen) > 1 and len(words) else None, evidence))
    return cells


def grouping_comments(sentences: Sequence[Tree], most: int = MAX_GROUPS) -> list[str]:
    """The keys of the `# key = value` comments whose values are shared by several sentences."""
    values = defaultdict(list)
    for sentence in sentences:
        for line in sentence.comments:
            key, equals, value = line[1:].partition("=")
            if equals:
                values[key.strip()].append(value.strip())
    return [
        key
        for key, found in values.items()
        if key not in ("text", "sent_id") and 1 < len(set(found)) <= min(most, len(found) // 2)
    ]


def sentence_groups(text: RunningText, key: str) -> dict[str, Indices]:
    """Sentences by the value of a comment. `newdoc id` holds until the next document."""
    groups = defaultdict(list)
    value = _NO_VALUE
    for index, sentence in enumerate(text.sentences):
        value = sentence.comment(key) or (value if key.startswith("newdoc") else _NO_VALUE)
        groups[value].append(index)
    return {name: np.array(groups[name]) for name in sorted(groups) if set(groups) != {_NO_VALUE}}


def _overall(judgement: Judgement) -> Table:
    rows = []
    meanings = MEANINGS | (_GRAPH_MEANING if judgement.has_graphs else {})
    for metric, cell in zip(meanings, score_cells(judgement, list(meanings)), strict=True):
        words = np.flatnonzero(judgement.counted(metric))
        right = words[judgement.right[metric][words]]
        cells = [cell, count(judgement.gold, right), count(judgement.gold, words)]
        rows.append(Row(metric, cells, note=meanings[metric]))
    columns = ["Score", "Right", "Words"]
    return Table("scores", "Scores", _INTERVALS, "Measure", columns, rows, Chart("dots", ["Score"]))


def _by_comment(judgement: Judgement, key: str) -> Table:
    gold = judgement.gold
    groups = sentence_groups(gold, key)
    if not groups:
        known = ", ".join(grouping_comments(gold.sentences)) or "none"
        raise InputError(f"No sentence has a comment “# {key} = …”. Comments to group by: {known}.")
    if len(groups) > MAX_GROUPS:
        raise InputError(f"“{key}” has {len(groups):,} values; at most {MAX_GROUPS} can be shown.")
    rows = []
    for name, sentences in groups.items():
        words = np.flatnonzero(np.isin(gold.sentence_of, sentences) & judgement.scored)
        cells = score_cells(judgement, list(MEANINGS), sentences)
        rows.append(Row(name, [count(gold, words), *cells]))
    chart = Chart("dots", ["LAS", "UAS", "LA"])
    return Table(f"by-{key}", f"By {key}", _INTERVALS, key, ["Words", *MEANINGS], rows, chart)
