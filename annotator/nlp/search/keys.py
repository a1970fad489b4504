"""The keys by which matches can be clustered."""

import math
from dataclasses import dataclass

from annotator.nlp.search.request import Block, Feature, Term, number


@dataclass(frozen=True)
class WordOrder:
    """`V#S#O`."""

    names: tuple[str, ...]


@dataclass(frozen=True)
class Relation:
    """`X -> Y`, or `X <-> Y`."""

    either_way: bool
    names: tuple[str, str]


@dataclass(frozen=True)
class Intervals:
    """`X.Duration[gap=100, min=0, max=500]`."""

    feature: Feature
    gap: float
    least: float = -math.inf
    most: float = math.inf

    def name_for(self, value: str) -> str | None:
        if not math.isfinite(amount := number(value)):
            return None
        if amount < self.least:
            return f"]-∞, {self.least:g}["
        if amount >= self.most:
            return f"[{self.most:g}, +∞["
        origin = next((end for end in (self.least, self.most) if math.isfinite(end)), 0)
        start = origin + (amount - origin) // self.gap * self.gap
        return f"[{start:g}, {min(start + self.gap, self.most):g}["


@dataclass(frozen=True)
class Combination:
    """`(X.Gender, X.Number)`."""

    keys: tuple["Key", ...]


Key = Term | WordOrder | Relation | Intervals | Combination | Block
