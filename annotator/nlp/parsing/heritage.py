"""The labels that a model inherits from the starter, which fade as its own data shows its own."""

import math
from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, replace
from typing import TypeVar

from annotator.nlp.parsing.labels import OPEN, Tags, attribute_of, base_of, parts_of

Label = TypeVar("Label")

_FADED_AFTER = 5000  # annotated words, by when the data has shown every label that it needs
_OTHER_SCHEME_SHARE = 0.15  # of the words, whose label is not UD's
_LEAST_CHANCE = 0.1  # that the data would have lacked a label so far, if it did use it


@dataclass(frozen=True)
class Heritage:
    language: str | None  # one of the starter's own, or None
    features: int  # how many of the vocabulary's first features are the starter's
    relations: dict[str, int]  # with their counts in the starter's data; none outside UD
    tags: dict[Tags, int]
    far: bool = False  # whether the data's language or scheme is far from what the starter knows

    def outside_ud(self) -> "Heritage":
        return replace(self, relations={}, tags={})

    def relations_beside(self, own: Mapping[str, int]) -> dict[str, int]:
        """The inherited relations that may still be proposed, given the data's own counts."""
        return _surviving(self.relations, own, base_of, lambda relation: [relation])

    def tags_beside(self, own: Mapping[Tags, int], *, with_features: bool) -> dict[Tags, int]:
        tagged = {tags: count for tags, count in own.items() if tags.upos}
        inherited: Counter[Tags] = Counter()
        for tags, count in self.tags.items():
            inherited[tags if with_features else tags._replace(feats=OPEN)] += count
        return _surviving(inherited, tagged, lambda tags: tags.upos, _traits)


def _traits(tags: Tags) -> list[Hashable]:
    """Each feature, and which attributes there are."""
    parts = parts_of(tags.feats)
    return [(tags.upos, trait) for trait in (*parts, tuple(map(attribute_of, parts)))]


def _surviving(
    inherited: Mapping[Label, int],
    own: Mapping[Label, int],
    group_of: Callable[[Label], str],
    traits_of: Callable[[Label], list[Hashable]],
) -> dict[Label, int]:
    """A label goes once the data should have shown one of its traits, and has not.

    If half of the starter's `acl` are `acl:relcl`, four plain `acl` and no other put it out.
    """
    groups, traits = _totals(inherited, group_of, traits_of)
    own_groups, own_traits = _totals(own, group_of, traits_of)
    foreign = sum(count for group, count in own_groups.items() if group not in groups)
    if own_groups.total() >= _FADED_AFTER or foreign > _OTHER_SCHEME_SHARE * own_groups.total():
        return {}

    def plausible(trait: Hashable, group: str) -> bool:
        lacking = math.pow(1 - traits[trait] / groups[group], own_groups[group])
        return trait in own_traits or lacking >= _LEAST_CHANCE

    return {
        label: count
        for label, count in inherited.items()
        if all(plausible(trait, group_of(label)) for trait in traits_of(label))
    }


def _totals(
    counts: Mapping[Label, int],
    group_of: Callable[[Label], str],
    traits_of: Callable[[Label], list[Hashable]],
) -> tuple[Counter[str], Counter[Hashable]]:
    groups: Counter[str] = Counter()
    traits: Counter[Hashable] = Counter()
    for label, count in counts.items():
        groups[group_of(label)] += count
        for trait in traits_of(label):
            traits[trait] += count
    return groups, traits
