"""Runs rules over a text. Matches stay arrays, and become words only when someone reads them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from annotator.nlp.extraction.phrases import WordClasses, find_phrases
from annotator.nlp.extraction.rules import Rule
from annotator.nlp.extraction.text import Part, Text, starts
from annotator.nlp.search.budget import Budget, TooManyMatches
from annotator.nlp.search.column import Rows
from annotator.nlp.search.matching import Matcher
from annotator.nlp.treebank.running_text import Indices
from annotator.nlp.treebank.tree import dependents_by_head, words_below

COLUMNS = ("document", "sentence", "rule", "category", "text", "context")
GAP = " … "
_NO_WORD = -1  # the node above the root, or an empty node


@dataclass(frozen=True)
class Fact:
    sentence: int  # its place in the text
    tokens: Sequence[int]
    text: str
    captures: dict[str, str]


class Matches:
    """The matches of one rule, in the order of the text.

    A pattern with too many ways to match finds nothing and has a `fault`, so that other rules run.
    """

    def __init__(self, text: Text, rule: Rule, classes: WordClasses) -> None:
        self.text, self.rule, self.fault = text, rule, ""
        if rule.pattern:
            try:
                self._rows = _captured_words(text, rule)
            except TooManyMatches as error:
                self._rows, self.fault = np.zeros((0, len(rule.captures)), np.int64), str(error)
            self.first_tokens = text.token_of[_first_words(self._rows)]
        else:
            self._rows = find_phrases(text, rule.phrases, classes)
            self.first_tokens = self._rows[:, 0]
        self.sentences = text.sentence_of_token[self.first_tokens]

    def __len__(self) -> int:
        return len(self._rows)

    def fact(self, number: int) -> Fact:
        sentence, row = int(self.sentences[number]), self._rows[number].tolist()
        if not self.rule.pattern:
            spelled = self.text.spell(row[0], row[1] + 1).rstrip(" ")
            return Fact(sentence, range(row[0], row[1] + 1), spelled, {})
        captured = {
            capture.name: _subtree(self.text, word) if capture.subtree else {word}
            for capture, word in zip(self.rule.captures, row, strict=True)
            if word != _NO_WORD
        }
        words = set[int]().union(*captured.values())
        tokens = self.text.token_of[sorted(words)].tolist()
        captures = {name: _spelled(self.text, each) for name, each in captured.items()}
        return Fact(sentence, tokens, _spelled(self.text, words), captures)


def in_text_order(found: Sequence[Matches]) -> Indices:
    """For each match of any rule, a row with the rule's number and the match's."""
    counts = [len(matches) for matches in found]
    rules = np.repeat(np.arange(len(found)), counts)
    numbers = np.arange(len(rules)) - starts(counts)[rules]
    tokens = np.concatenate([rules[:0], *(matches.first_tokens for matches in found)])
    return np.stack([rules, numbers], axis=1)[np.argsort(tokens, kind="stable")]


def capture_columns(names: Iterable[str]) -> dict[str, str]:
    """A column heading for each capture, renamed if the table has that heading already."""
    taken = (*COLUMNS, "status")
    return {name: f"{name} (captured)" if name in taken else name for name in names}


def _captured_words(text: Text, rule: Rule) -> Indices:
    """Matches that differ only in nodes that are not captured make one row."""
    assert rule.pattern
    budget = Budget()
    offsets = starts([len(part.words) for part in text.parts])
    found = [np.zeros((0, len(rule.captures)), dtype=np.int64)]
    for part, offset in zip(text.parts, offsets, strict=False):
        nodes = Matcher(part.index, budget).find(rule.pattern, part.chosen).nodes
        columns = [_as_words(part, nodes[capture.name], offset) for capture in rule.captures]
        found.append(np.unique(np.stack(columns, axis=1), axis=0))
    rows = np.concatenate(found)
    rows = rows[(rows != _NO_WORD).any(axis=1)]
    return rows[np.argsort(_first_words(rows), kind="stable")]


def _as_words(part: Part, nodes: Rows, offset: int) -> Indices:
    numbers = np.full(part.index.size, _NO_WORD)
    numbers[part.words] = offset + np.arange(len(part.words))
    return numbers[nodes]


def _first_words(rows: Indices) -> Indices:
    return rows.min(axis=1, where=rows != _NO_WORD, initial=np.iinfo(np.int64).max)


def _subtree(text: Text, top: int) -> set[int]:
    """The words of a subtree, without punctuation at its start and end."""
    first, end = text.sentence_starts[text.sentence_of[top] :][:2].tolist()
    cells = (text.head.values[code] for code in text.head.codes[first:end].tolist())
    heads = (first + int(cell) - 1 if cell.isdecimal() and cell != "0" else None for cell in cells)
    found = [top, *words_below(dependents_by_head(heads, first), top)]
    inner = [word for word in found if word == top or not text.is_punctuation[word]]
    low, high = min(inner), max(inner)
    return {word for word in found if low <= word <= high}


def _spelled(text: Text, words: Iterable[int]) -> str:
    """The words as the text spells them, with an ellipsis for a gap.

    A multiword token stays whole.
    """
    tokens = sorted(set(text.token_of[list(words)].tolist()))
    runs = ([t for _, t in run] for _, run in groupby(enumerate(tokens), lambda p: p[1] - p[0]))
    return GAP.join(text.spell(run[0], run[-1] + 1).rstrip(" ") for run in runs)
