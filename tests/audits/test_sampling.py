"""The draw, and the interval around an estimate."""

from collections import Counter

import numpy as np
import pytest

from annotator.nlp.audits.estimate import cluster_interval
from annotator.nlp.audits.sampling import draw
from annotator.nlp.errors import InputError


def test_three_consecutive_sentences_come_from_every_thousand():
    runs = draw(5000, 3, 1000, seed=4)
    start = min(runs)
    assert list(runs) == [start + 1000 * block + step for block in range(5) for step in range(3)]
    assert set(Counter(runs.values()).values()) == {3}
    assert runs == draw(5000, 3, 1000, seed=4) != draw(5000, 3, 1000, seed=5)


def test_the_first_and_last_sentences_have_the_same_chance_as_the_rest():
    times = Counter(index for seed in range(2000) for index in draw(25, 3, 10, seed))
    assert all(times[index] / 2000 == pytest.approx(0.3, abs=0.04) for index in range(25))


@pytest.mark.parametrize(
    ("population", "take", "every", "cause"),
    [(10, 3, 100_000, "drew none"), (10, 5, 2, "Take fewer"), (20_000, 1, 2, "at most 5,000")],
)
def test_a_useless_draw_is_refused(population, take, every, cause):
    with pytest.raises(InputError, match=cause):
        draw(population, take, every, seed=1)


def test_intervals_cover_the_truth_when_errors_come_in_clusters():
    random = np.random.default_rng(0)
    covered = 0
    for _ in range(400):
        sizes = random.integers(20, 120, size=20)
        low, high = cluster_interval(random.binomial(sizes, random.beta(17, 3, 20)), sizes, 0)
        covered += low <= 85 <= high
    assert 0.92 <= covered / 400 <= 0.98


def test_a_sample_without_errors_leaves_room_for_some_unless_it_is_the_whole_corpus():
    sizes = np.array([20] * 10)
    assert cluster_interval(sizes, sizes, 0) == (97.51, 100)  # 200 / (200 + 2.262²)
    assert cluster_interval(sizes, sizes, 1) == (100, 100)
