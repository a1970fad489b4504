"""How far people who annotated the same sentences agree on frames and their elements."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations

import numpy as np

from annotator.nlp.frames.extent import extents
from annotator.nlp.frames.layer import frames_of
from annotator.nlp.tables.table import Cell, Row, Table, percent
from annotator.nlp.teams.coefficients import MISSING, agreement
from annotator.nlp.treebank.tree import Tree

Item = dict[str, str]  # each annotator's label for one word, which is empty for none


def frame_agreement(passages: Iterable[Mapping[str, Tree]]) -> Table:
    """Agreement on frames. Each passage maps the annotators to their versions of one sentence."""
    triggers: list[Item] = []
    elements: list[Item] = []
    left_out = 0
    for versions in passages:
        if len({tuple(word.form for word in each.words) for each in versions.values()}) > 1:
            left_out += 1
        elif any(map(frames_of, versions.values())):
            triggers += _trigger_items(versions)
            elements += _element_items(versions)
    note = (
        "Word by word, in the sentences where someone marked a frame. Elements are compared in the "
        "frames that people agree on. Agreed % is how often a word that one person labelled has "
        "the same label from the other."
    )
    if left_out:
        note += f" Sentences left out because their words differ: {left_out}."
    rows = [_row("Frames", triggers), _row("Elements", elements)] if triggers else []
    columns = ["Labelled words", "Agreed %", "κ", "α"]
    return Table(
        "frames", "Agreement on frames", note, "Measure", columns, rows, decimals=3, closed=columns
    )


def _trigger_items(versions: Mapping[str, Tree]) -> list[Item]:
    items = [dict.fromkeys(versions, "") for _ in next(iter(versions.values())).words]
    for person, sentence in versions.items():
        for frame in frames_of(sentence):
            for word in frame.trigger:
                items[word - 1][person] += f" {frame.name}"
    return items


def _element_items(versions: Mapping[str, Tree]) -> Iterator[Item]:
    by_frame: dict[tuple[str, tuple[int, ...]], dict[str, list[str]]] = {}
    for person, sentence in versions.items():
        for frame in frames_of(sentence):
            labels = [""] * len(sentence.words)
            for name, words in extents(sentence, frame).items():
                for word in words:
                    labels[word - 1] += f" {name}"
            by_frame.setdefault((frame.name, frame.trigger), {})[person] = labels
    for by_person in by_frame.values():
        if len(by_person) > 1:
            columns = zip(*by_person.values(), strict=True)
            yield from (dict(zip(by_person, labels, strict=True)) for labels in columns)


def _row(title: str, items: list[Item]) -> Row:
    people = sorted({person for item in items for person in item})
    used = {label for item in items for label in item.values()}
    labels = {label: code for code, label in enumerate(used)}
    codes = [[labels[item[p]] if p in item else MISSING for p in people] for item in items]
    found = agreement(np.array(codes, dtype=np.int64).reshape(len(items), len(people)))
    pairs = [pair for item in items for pair in combinations(item.values(), 2)]
    given = sum(bool(first) + bool(second) for first, second in pairs)
    same = sum(2 for first, second in pairs if first and first == second)
    labelled = sum(any(item.values()) for item in items)
    return Row(title, [Cell(v) for v in (labelled, percent(same, given), found.kappa, found.alpha)])
