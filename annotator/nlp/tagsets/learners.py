"""The two ways to choose a target tag: a linear model of its parts, and a decision tree."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from annotator.nlp.classifiers.features import FeatureIndex
from annotator.nlp.classifiers.linear import LinearClassifier, Scores, softmax
from annotator.nlp.classifiers.rules import Rule, deciding_rule, learn_rules
from annotator.nlp.progress import Progress
from annotator.nlp.tagsets.context import TAG_PART, Context
from annotator.nlp.tagsets.examples import Example, Examples
from annotator.nlp.tagsets.fitting import fit
from annotator.nlp.tagsets.lexicon import Lexicon
from annotator.nlp.tagsets.tagset import Notation

_WORDS_AT_ONCE = 1000
_TEMPERATURE = 3  # undoes the training's margin, so that confidences are near true chances

Word = tuple[Context, int]


class Choice(NamedTuple):
    tag: str
    confidence: float


@dataclass(frozen=True, eq=False)
class LinearLearner:
    target: Notation
    tags: list[str]  # every well-formed one
    parts: LinearClassifier

    @classmethod
    def train(cls, examples: Examples, progress: Progress) -> "LinearLearner":
        target, names = examples.target, examples.index.names
        seen = Counter(word.target for word in examples.words)
        numbers = {tag: number for number, tag in enumerate(seen)}
        parts = sorted({part for tag in seen for part in target.scored_parts(tag)})
        weights = fit(
            examples.matrix,
            np.array([name.startswith(TAG_PART) for name in names]),
            np.array([numbers[word.target] for word in examples.words]),
            _makeup(target, parts, list(seen)),
            progress,
        )
        used = np.flatnonzero(np.diff(weights.indptr))
        index = FeatureIndex([names[row] for row in used.tolist()])
        no_bias = np.zeros(len(parts), dtype=np.float32)
        classifier = LinearClassifier(parts, index, csr_array(weights[used]), no_bias)
        return cls(target, [*seen, *target.new_tags(seen)], classifier)

    def choose(self, words: Sequence[Word], lexicon: Lexicon) -> list[Choice]:
        choices = []
        for start in range(0, len(words), _WORDS_AT_ONCE):
            some = words[start : start + _WORDS_AT_ONCE]
            scores = self.parts.scores(context.features(place) for context, place in some)
            free = _best(self.tags, scores @ self._makeup)
            for (context, place), row, choice in zip(some, scores, free, strict=True):
                if listed := self.possible(lexicon.tags_of(context.words[place].form)):
                    makeup = _makeup(self.target, self.parts.labels, listed)
                    [choice] = _best(listed, row[None] @ makeup)
                choices.append(choice)
        return choices

    def possible(self, listed: Sequence[str]) -> list[str]:
        """The tags from a morphological analyser that are well formed in the target tagset."""
        return [tag for tag in listed if self.target.shape(tag) in self._shapes]

    @cached_property
    def _makeup(self) -> Scores:
        return _makeup(self.target, self.parts.labels, self.tags)

    @cached_property
    def _shapes(self) -> set[tuple[str, ...]]:
        return {self.target.shape(tag) for tag in self.tags}


@dataclass(frozen=True)
class TreeLearner:
    """The tree branches on the source tag first. Each branch is a list of rules."""

    rules: dict[str, list[Rule]]

    @classmethod
    def train(cls, words: Sequence[Example], progress: Progress) -> "TreeLearner":
        branches = defaultdict(list)
        for word in words:
            branches[word.source].append(word)
        rules: dict[str, list[Rule]] = {}
        for source, branch in sorted(branches.items(), key=lambda item: -len(item[1])):
            progress(len(rules) / len(branches))
            statements = (word.context.statements(word.place) for word in branch)
            rules[source] = learn_rules(statements, [word.target for word in branch], most=200)
        return cls(rules)

    def choose(self, words: Sequence[Word]) -> list[str | None]:
        """Chooses a target tag. There is no answer for a source tag that training never had."""
        return [self._choice(context, place) for context, place in words]

    def _choice(self, context: Context, place: int) -> str | None:
        rules = self.rules.get(context.tag(place))
        if rules is None:
            return None
        rule = deciding_rule(rules, set(context.statements(place)) if rules[1:] else ())
        return rule.label


def _makeup(target: Notation, parts: Sequence[str], tags: Sequence[str]) -> Scores:
    """A matrix that says which parts (rows) each tag (column) is made of."""
    rows = {part: row for row, part in enumerate(parts)}
    makeup = np.zeros((len(parts), len(tags)), dtype=np.float32)
    for column, tag in enumerate(tags):
        makeup[[rows[part] for part in target.scored_parts(tag) if part in rows], column] = 1
    return makeup


def _best(tags: Sequence[str], scores: Scores) -> list[Choice]:
    chances = softmax(scores / np.float32(_TEMPERATURE))
    best = zip(chances.argmax(axis=1).tolist(), chances.max(axis=1).tolist(), strict=True)
    return [Choice(tags[number], chance) for number, chance in best]
