import numpy as np
import pytest
from scipy import stats

from scorer.statistics import difference_of_maps, draws_to_settle, mean_of, mean_of_maps

TRIALS = 1500  # so a true coverage of 95% is seen to within 1.7 points, at three standard errors


def coverage(estimate, truth):
    random = np.random.default_rng(0)
    intervals = (estimate(random).interval for _ in range(TRIALS))
    return sum(low <= truth <= high for low, high in intervals) / TRIALS


def test_the_intervals_are_those_of_the_paired_t_test_and_of_welchs():
    first, second = [51.0, 62.5, 40.0, 77.0], [48.0, 50.0, 41.5, 60.0]
    paired = mean_of([a - b for a, b in zip(first, second, strict=True)])
    welch = stats.ttest_ind(first, second[:3], equal_var=False)

    assert paired.interval == pytest.approx(stats.ttest_rel(first, second).confidence_interval())
    assert difference_of_maps([first], [second[:3]]).interval == pytest.approx(
        welch.confidence_interval()
    )


@pytest.mark.parametrize("pairs", [2, 3, 9])
def test_the_paired_interval_covers_the_truth_95_times_in_100(pairs):
    assert coverage(lambda r: mean_of(r.normal(5, 8, pairs).tolist()), 5) == pytest.approx(
        0.95, abs=0.017
    )


def test_skewed_scores_cost_the_paired_interval_little():
    def estimate(random):
        return mean_of((random.gamma(4, 12, 9) - random.gamma(4, 10, 9)).tolist())

    assert coverage(estimate, 8) > 0.93


def test_a_models_interval_holds_with_unequal_maps():
    def maps(random):
        return [random.normal(*shape).tolist() for shape in ((20, 2, 3), (50, 12, 4), (80, 6, 8))]

    assert 0.93 < coverage(lambda r: mean_of_maps(maps(r)), 50) < 0.98
    assert 0.93 < coverage(lambda r: difference_of_maps(maps(r), maps(r)), 0) < 0.98


def test_each_map_weighs_the_same_and_one_game_gives_no_interval():
    estimate = mean_of_maps([[10, 20, 30], [60]])
    assert (estimate.mean, estimate.interval, draws_to_settle(estimate, 4)) == (40, None, None)


def test_the_draws_that_it_asks_for_settle_it_four_times_in_five():
    seen = [-5.0, 5.0, 15.0]  # a mean of 5, and a deviation of 10
    needed = len(seen) + draws_to_settle(mean_of(seen), len(seen))
    random = np.random.default_rng(0)
    settled = [mean_of(random.normal(5, 10, needed).tolist()).excludes_zero for _ in range(TRIALS)]

    assert needed == 34  # as the tables of power give for half a deviation
    assert np.mean(settled) == pytest.approx(0.8, abs=0.035)


@pytest.mark.parametrize(
    ("seen", "more"),
    [([9, 10, 11], 0), ([4] * 6, 0), ([4] * 5, None), ([0] * 6, None), ([-9, 9.001], None)],
)
def test_a_clear_difference_needs_no_more_and_none_cannot_be_settled(seen, more):
    assert draws_to_settle(mean_of(seen), len(seen)) == more


def test_the_last_digit_of_a_float_is_neither_a_spread_nor_a_difference():
    same_gap_twice = mean_of([0.1 + 0.2, 0.3])
    same_games = mean_of([0.3 - (0.1 + 0.2), 0, 0, 0, 0, 0])

    assert same_gap_twice.interval is None
    assert (str(same_games.mean), same_games.interval) == ("0.0", (0, 0))
    assert draws_to_settle(same_games, 6) is None
