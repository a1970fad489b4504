"""A decision tree, written as an ordered list of rules that a person can read."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from annotator.nlp.classifiers.features import FeatureIndex, Features

_LEAF = -1  # scikit-learn's child of a leaf
_MAX_DEPTH = 60


class Rule(NamedTuple):
    """One rule of an ordered list.

    The first whose conditions all hold decides; the last has none.
    """

    conditions: tuple[str, ...]
    label: str
    right: int  # of the training examples that it decided
    decided: int

    @classmethod
    def from_json(cls, stored: Sequence[Any]) -> "Rule":
        conditions, label, right, decided = stored
        return cls(tuple(conditions), label, right, decided)

    @property
    def wording(self) -> str:
        return " and ".join(self.conditions) or "otherwise"


def learn_rules(
    rows: Iterable[Features], labels: Sequence[str], *, most: int = 50, worth: float = 1.0
) -> list[Rule]:
    """At most `most` rules, each of which mends more than `worth` training errors on average."""
    from sklearn.tree import DecisionTreeClassifier

    names, targets = np.unique(labels, return_inverse=True)
    if len(names) == 1:
        return [Rule((), labels[0], len(labels), len(labels))]
    index, matrix = FeatureIndex.learn(rows)
    learner = DecisionTreeClassifier(
        min_samples_leaf=2, max_leaf_nodes=most, max_depth=_MAX_DEPTH, random_state=0
    )
    tree = learner.fit(matrix.tocsc(), targets).tree_

    def pruned(node: int, conditions: tuple[str, ...]) -> list[Rule]:
        shares, size = tree.value[node, 0], int(tree.n_node_samples[node])
        leaf = Rule(conditions, str(names[shares.argmax()]), round(shares.max() * size), size)
        if tree.children_left[node] == _LEAF:
            return [leaf]
        # The branch where the feature holds comes first, so the other needs no "not".
        holds = pruned(tree.children_right[node], (*conditions, index.names[tree.feature[node]]))
        rules = holds + pruned(tree.children_left[node], conditions)
        mended = sum(rule.right for rule in rules) - leaf.right
        return rules if mended > worth * (len(rules) - 1) else [leaf]

    return _without_repeats(pruned(0, ()))


def deciding_rule(rules: Sequence[Rule], features: Collection[str]) -> Rule:
    return next(rule for rule in rules if all(name in features for name in rule.conditions))


def _without_repeats(rules: list[Rule]) -> list[Rule]:
    """Drops each rule whose successor is more general and gives the same answer."""
    kept: list[Rule] = []
    for rule in rules:
        while kept and _covers(rule, kept[-1]):
            narrow = kept.pop()
            rule = rule._replace(
                right=rule.right + narrow.right, decided=rule.decided + narrow.decided
            )
        kept.append(rule)
    return kept


def _covers(wide: Rule, narrow: Rule) -> bool:
    return wide.label == narrow.label and set(wide.conditions) <= set(narrow.conditions)
