"""What matches can be clustered by, besides a distance or a block that they may satisfy."""

from dataclasses import dataclass

from annotator.nlp.search.request import Block, Distance, Feature


@dataclass(frozen=True)
class FirstPresent:
    """`X.upos`, or `X.ExtPos/upos`."""

    features: tuple[Feature, ...]

    @property
    def names(self) -> tuple[str, ...]:
        return self.features[0].names


@dataclass(frozen=True)
class WordOrder:
    """`V#S#O`."""

    names: tuple[str, ...]


@dataclass(frozen=True)
class Relation:
    """`X -> Y`, or `X <-> Y`."""

    either_way: bool
    names: tuple[str, str]


Key = FirstPresent | WordOrder | Relation | Distance | Block
