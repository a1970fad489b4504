import numpy as np
import pytest

from annotator.nlp.treebank.significance import difference, intervals, is_significantly_worse


def tally(correct, length=1):
    return np.array([[count, length, length] for count in correct])


def test_a_steady_loss_is_significant_and_a_gain_or_a_tie_is_not():
    rival = [8, 9, 7, 10] * 10
    worse = [count - 1 for count in rival]
    assert is_significantly_worse(worse, rival)
    assert not is_significantly_worse(rival, worse)
    assert not is_significantly_worse(rival, rival)
    assert not is_significantly_worse([], [])


def test_equally_good_parsers_are_called_worse_about_one_time_in_twenty():
    random = np.random.default_rng(1)
    trials = [is_significantly_worse(*random.binomial(20, 0.8, (2, 60))) for _ in range(200)]
    assert 2 <= sum(trials) <= 20


def test_an_interval_matches_the_normal_approximation():
    [(low, high)] = intervals([tally([1] * 800 + [0] * 200)])
    margin = 196 * (0.8 * 0.2 / 1000) ** 0.5
    assert (low, high) == pytest.approx((80 - margin, 80 + margin), abs=0.3)


def test_pairing_finds_a_small_gain_among_very_unequal_sentences():
    first = [1, 9, 4, 7] * 10
    result = difference(tally(first, 10), tally([count + 1 for count in first], 10))
    assert (result.points, result.interval, result.significant) == (10, (10, 10), True)


def test_identical_parses_do_not_differ():
    result = difference(tally([1, 0, 1]), tally([1, 0, 1]))
    assert (result.points, result.p_value, result.significant) == (0, 1, False)
