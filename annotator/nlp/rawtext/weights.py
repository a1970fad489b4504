"""A linear model that learns where the rules go wrong, one example at a time.

It is AROW (Crammer, Kulesza and Dredze 2009) with a diagonal covariance. A weight moves less the
more evidence it has seen, so a few new sentences do not undo what thousands of old ones taught.
"""

import math
import random
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

EPOCHS = 4
_MAX_ANSWERS = 30_000  # a script without spaces raises a question at every letter
_CAUTION = 2.0  # how far one example is distrusted

Features = tuple[str, ...]


class Question(NamedTuple):
    """Whether to cut the text at some place."""

    guess: bool  # the rules' answer
    features: Features
    is_firm: bool = False  # it takes more evidence to overturn the guess


@dataclass
class Weights:
    means: dict[str, float] = field(default_factory=dict)
    variances: dict[str, float] = field(default_factory=dict)

    def copy(self) -> "Weights":
        return Weights(dict(self.means), dict(self.variances))

    def score(self, features: Features) -> float:
        means = self.means
        return sum([means[feature] for feature in features if feature in means])

    def answer(self, question: Question) -> bool:
        return self._leaning(question) > 0

    def learn_answers(self, examples: Iterable[tuple[Question, bool]]) -> None:
        for question, answer in shuffled_epochs(
            list(dict.fromkeys(islice(examples, _MAX_ANSWERS)))
        ):
            if answer:
                self._widen(self._leaning(question), question.features, ())
            else:
                self._widen(-self._leaning(question), (), question.features)

    def learn_choice(self, right: Features, wrong: Sequence[Features]) -> None:
        rival = max(wrong, key=self.score)
        self._widen(self.score(right) - self.score(rival), right, rival)

    def _leaning(self, question: Question) -> float:
        # The rules start with a whole margin, so nothing is learned while they are right.
        margin = 2 if question.is_firm else 1
        return (margin if question.guess else -margin) + self.score(question.features)

    def _widen(self, margin: float, right: Features, wrong: Features) -> None:
        if margin >= 1:
            return
        signs = {feature: 1 for feature in right if feature not in wrong}
        signs |= {feature: -1 for feature in wrong if feature not in right}
        variances = {feature: self.variances.get(feature, 1.0) for feature in signs}
        rate = 1 / (sum(variances.values()) + _CAUTION)
        for feature, variance in variances.items():
            step = signs[feature] * (1 - margin) * rate * variance
            self.means[feature] = self.means.get(feature, 0.0) + step
            self.variances[feature] = variance - rate * variance**2

    def to_json(self) -> dict[str, tuple[float, float]]:
        return {feature: (mean, self.variances[feature]) for feature, mean in self.means.items()}

    @classmethod
    def from_json(cls, stored: Any) -> "Weights":
        weights = cls()
        for feature, (mean, variance) in stored.items():
            if not (math.isfinite(mean) and 0 <= variance <= 1):
                raise ValueError(f"the weight of {feature!r} is out of range")
            weights.means[feature], weights.variances[feature] = mean, variance
        return weights


def shuffled_epochs(examples: list[Any]) -> Iterable[Any]:
    """The examples several times over, in an order that is the same on every run."""
    order = random.Random(0)
    for _ in range(EPOCHS):
        order.shuffle(examples)
        yield from examples
