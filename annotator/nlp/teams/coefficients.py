"""Observed agreement, Cohen's κ and Krippendorff's α, on nominal values coded as numbers."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from annotator.nlp.treebank.running_text import Indices

MISSING = -1


@dataclass(frozen=True)
class Agreement:
    """A coefficient is None where it is undefined: with no items, or only one value in use."""

    compared: int  # an item counts once for each pair of annotators who gave it a value
    observed: float | None  # a percentage
    kappa: float | None
    alpha: float | None


def agreement(codes: Indices) -> Agreement:
    """`codes` has a row per item and a column per annotator, with MISSING in the gaps."""
    pairs = [
        both
        for pair in combinations(range(codes.shape[1]), 2)
        if len(both := codes[:, pair][(codes[:, pair] != MISSING).all(axis=1)])
    ]
    compared = sum(len(both) for both in pairs)
    if not compared:
        return Agreement(0, None, None, None)
    agreed = sum(int(np.sum(both[:, 0] == both[:, 1])) for both in pairs)
    kappas = [(kappa, len(both)) for both in pairs if (kappa := _kappa(both)) is not None]
    weight = sum(size for _, size in kappas)
    mean_kappa = sum(kappa * size for kappa, size in kappas) / weight if weight else None
    observed = round(100 * agreed / compared, 2)
    return Agreement(compared, observed, _rounded(mean_kappa), _rounded(_alpha(codes)))


def _kappa(both: Indices) -> float | None:
    """Chance is what two people would reach who kept their own habits and ignored the text."""
    size = int(both.max()) + 1
    first, second = (np.bincount(column, minlength=size) for column in both.T)
    by_chance = int(first @ second) / len(both) ** 2
    observed = float(np.mean(both[:, 0] == both[:, 1]))
    return (observed - by_chance) / (1 - by_chance) if by_chance < 1 else None


def _alpha(codes: Indices) -> float | None:
    """One less the disagreement within items over that among all the values given."""
    codes = codes[(codes != MISSING).sum(axis=1) > 1]
    given = codes != MISSING
    differing = np.zeros(len(codes))
    for first, second in combinations(range(codes.shape[1]), 2):
        differing += given[:, first] & given[:, second] & (codes[:, first] != codes[:, second])
    within = float(np.sum(2 * differing / (given.sum(axis=1) - 1)))
    uses = np.bincount(codes[given])
    total = int(uses.sum())
    among = (total**2 - int(uses @ uses)) / (total - 1)
    return 1 - within / among if among else None


def _rounded(coefficient: float | None) -> float | None:
    return None if coefficient is None else round(coefficient, 4)
