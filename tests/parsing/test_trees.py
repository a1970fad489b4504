"""The decoder and the arc probabilities, against every tree there is."""

from functools import cache
from itertools import product

import numpy as np
import pytest
import torch

from annotator.nlp.parsing.marginals import arc_marginals
from annotator.nlp.parsing.trees import best_tree


def reaches_root(heads):
    nodes = range(1, len(heads) + 1)
    for _ in heads:
        nodes = [heads[node - 1] for node in nodes if node]
    return not any(nodes)


@cache
def all_trees(words, several_roots):
    choices = product(range(words + 1), repeat=words)
    trees = [one for one in choices if reaches_root(one) and (several_roots or one.count(0) == 1)]
    return np.array(trees)


def totals(scores, trees):
    return scores[np.arange(1, len(scores)), trees].sum(axis=-1)


@pytest.mark.parametrize("several_roots", [False, True])
@pytest.mark.parametrize("ties", [False, True])
def test_the_decoder_finds_the_best_of_all_trees(several_roots, ties):
    random = np.random.default_rng(0)
    for words in [1, 2, 3, 4, 5] * 40:
        scores = random.normal(size=(words + 1, words + 1))
        scores = scores.round() if ties else scores
        trees = all_trees(words, several_roots)
        heads = best_tree(scores, several_roots=several_roots)
        assert heads in trees.tolist()
        assert totals(scores, heads) == pytest.approx(totals(scores, trees).max())


@pytest.mark.parametrize("several_roots", [False, True])
def test_the_decoder_finds_the_best_tree_that_holds_the_given_arcs(several_roots):
    random = np.random.default_rng(1)
    trees = all_trees(5, several_roots)
    for _ in range(100):
        scores = 20 * random.normal(size=(6, 6))
        source, pinned = random.choice(trees), random.choice(5, size=2, replace=False)
        fitting = trees[(trees[:, pinned] == source[pinned]).all(axis=1)]
        given = {word + 1: source[word] for word in pinned}
        heads = best_tree(scores, several_roots=several_roots, given=given)
        assert heads == fitting[totals(scores, fitting).argmax()].tolist()


def test_a_thousand_nested_cycles_still_give_a_tree():
    positions = np.arange(1001)
    scores = -np.abs(positions[:, None] - positions).astype(float)
    scores[:, 0] = -5000
    heads = best_tree(scores, several_roots=False)
    assert reaches_root(heads)
    assert totals(scores, heads) == -5000 - 999


@pytest.mark.parametrize("several_roots", [False, True])
def test_an_arc_is_as_likely_as_all_the_trees_that_hold_it(several_roots):
    sizes = [4, 1, 5, 2]
    scores = 3 * np.random.default_rng(2).normal(size=(len(sizes), 6, 6))
    lengths = torch.tensor(sizes) + 1
    marginals = arc_marginals(torch.tensor(scores), lengths, several_roots=several_roots)
    for words, table, found in zip(sizes, scores, marginals.numpy(), strict=True):
        trees = all_trees(words, several_roots)
        weights = np.exp(totals(table[: words + 1], trees))
        expected = np.zeros((6, 6))
        for tree, weight in zip(trees, weights / weights.sum(), strict=True):
            expected[np.arange(1, words + 1), tree] += weight
        assert found == pytest.approx(expected, abs=1e-4)


def test_certainty_of_a_cycle_still_gives_probabilities():
    scores = torch.zeros(1, 3, 3)
    scores[0, 1, 2] = scores[0, 2, 1] = 1000
    marginals = arc_marginals(scores, torch.tensor([3]), several_roots=False)
    assert marginals[0, 1:].flatten().tolist() == pytest.approx([0.5, 0, 0.5, 0.5, 0.5, 0])
