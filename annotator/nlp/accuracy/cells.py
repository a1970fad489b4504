"""Cells and tables that several analyses of a judged parse build in the same way."""

from collections.abc import Sequence

import numpy as np

from annotator.nlp.tables.table import NO_WORDS, Cell, Evidence, Row, count, grouped, percent
from annotator.nlp.treebank.running_text import Indices, Mask, RunningText
from annotator.nlp.treebank.scoring import Judgement

ALL = "All words"
MAX_LABELS = 60
_OTHER_LABELS = "(others)"
_NO_PARTNER = "(other tokens)"


def scored_words(judgement: Judgement) -> Indices:
    return np.flatnonzero(judgement.scored)


def accuracy(text: RunningText, words: Indices, right: Mask) -> Cell:
    wrong = words[~right[words]]
    return Cell(percent(len(words) - len(wrong), len(words)), evidence=Evidence(text, words, wrong))


def errors(text: RunningText, words: Indices) -> Cell:
    return Cell(len(words), evidence=Evidence(text, words, words))


def parts_of_speech(text: RunningText) -> list[str]:
    """UPOS, or the coarse tag of a CoNLL-X file. XPOS serves in a file that has nothing else."""
    tags = text.column("upos")
    return tags if set(tags) != {"_"} else text.column("xpos")


def predicted(judgement: Judgement, system_labels: Sequence[str]) -> list[str]:
    """For each gold word, the label of its system word."""
    return [system_labels[i] if i >= 0 else _NO_PARTNER for i in judgement.partners.tolist()]


def confusion(
    text: RunningText, words: Indices, gold: Sequence[str], system: Sequence[str]
) -> tuple[list[str], list[Row]]:
    """The columns and rows of a matrix of wrong words, gold labels down and predicted across."""
    gold, system = _commonest(gold, words), _commonest(system, words)
    rows, columns = grouped(gold, words), grouped(system, words)
    names = [*(name for name in rows if name in columns), *(n for n in columns if n not in rows)]
    pairs = grouped(zip(gold, system, strict=True), words)

    def cells(label: str) -> list[Cell]:
        found = [pairs.get((label, name), NO_WORDS) for name in names]
        return [errors(text, indices) for indices in (*found, rows[label])]

    totals = [*(errors(text, columns[name]) for name in names), count(text, words)]
    body = [Row(label, cells(label)) for label in rows]
    return [*names, "All errors"], [*body, Row("All errors", totals, summary=True)]


def _commonest(labels: Sequence[str], words: Indices) -> list[str]:
    """Rare labels share a name, so that a huge tagset cannot make a huge matrix."""
    kept = set(list(grouped(labels, words))[:MAX_LABELS])
    return [label if label in kept else _OTHER_LABELS for label in labels]
