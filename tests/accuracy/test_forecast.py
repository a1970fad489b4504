import numpy as np
import pytest

from annotator.nlp.accuracy.forecast import Point, forecast


def true_score(words):
    return 95 - 20 * (1 + words / 2000) ** -0.5


def noisy_curve(seed, noise=0.25):
    random = np.random.default_rng(seed)
    return [Point(w, true_score(w) + random.normal(0, noise)) for w in range(0, 10_001, 1000)]


def test_the_forecast_finds_the_words_that_one_more_point_takes():
    # 20 * (1 + w / 2000) ** -0.5 falls from 8.165 to 7.165 at w = 13,583.
    result = forecast(noisy_curve(0, noise=0))
    low, middle, high = result.words_per_point
    assert low < 3583 < high
    assert middle == pytest.approx(3583, rel=0.2)
    assert result.message.startswith(f"About {middle:,} more words for one more LAS point")


def test_the_band_holds_the_true_curve_most_of_the_time():
    estimates = [forecast(noisy_curve(seed), at=[20_000]).curve[0] for seed in range(25)]
    assert sum(e.low <= true_score(20_000) <= e.high for e in estimates) >= 19
    assert max(e.high - e.low for e in estimates) < 2.5


@pytest.mark.parametrize(
    "scores", [[70, 75, 78, 80], [80, 80.3, 79.8, 80.2, 79.9, 80.1], [85, 84, 83, 82, 81], [9] * 6]
)
def test_few_flat_or_falling_points_get_no_forecast(scores):
    result = forecast([Point(1000 * i, score) for i, score in enumerate(scores)])
    assert result.message.startswith("No forecast")
    assert not result.curve


def test_a_plateau_is_not_given_a_number_of_words():
    scores = [70, 79.5, 79.9, 80, 80, 80.1, 80, 80, 80.1, 80]
    result = forecast([Point(1000 * i, score) for i, score in enumerate(scores)])
    assert result.words_per_point is None
    assert "levelling off" in result.message
