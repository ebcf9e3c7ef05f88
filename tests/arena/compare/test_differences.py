import attrs
import numpy as np
import pytest

from actors.endings import Outcome
from arena.compare.differences import comparisons
from arena.compare.games import Played, Terms

TERMS = Terms("town", "arena-1.0", "stepped", "the town scale")


def played(player, seed, value, **changes):
    game = Played(
        terms=TERMS,
        player=player,
        settings={},
        map="oasis",
        seed=None if seed is None else str(seed),
        draw=f"{player} {value}",
        outcome=Outcome.VALID,
        value=value,
    )
    return attrs.evolve(game, **changes)


def difference(games):
    (comparison,) = comparisons(games)
    (found,) = comparison.differences
    return found


def test_only_shared_seeds_count_and_the_leader_on_them_comes_first():
    games = [played("a", 0, 10), played("a", 1, 50), played("a", 2, 900)]
    found = difference([*games, played("b", 0, 14), played("b", 1, 56)])

    assert (found.first, found.estimate.mean, found.shared, found.left_out) == ("b", 5, 2, 1)


def test_repeats_of_one_seed_do_not_make_an_interval():
    games = [
        played(p, 0, base + repeat) for p, base in (("a", 50), ("b", 9)) for repeat in range(9)
    ]
    assert difference(games).estimate.interval is None


def test_with_repeated_seeds_that_suit_one_model_the_interval_still_covers():
    random, covered, trials = np.random.default_rng(0), 0, 600
    for _ in range(trials):
        games = [
            played(player, seed, skill + luck + fit + random.normal(0, 2))
            for seed, luck in enumerate(random.normal(0, 20, 4))
            for player, skill, fit in (("a", 3, random.normal(0, 8)), ("b", 0, random.normal(0, 8)))
            for _ in range(1 + seed)
        ]
        found = difference(games)
        low, high = found.estimate.interval
        covered += low <= (3 if found.first == "a" else -3) <= high
    assert covered / trials == pytest.approx(0.95, abs=0.027)


def test_a_game_without_seeds_is_compared_by_map_and_a_learning_series_is_one_draw():
    ours = [played("a", None, value) for value in (60, 62, 64)]
    apart = [played("b", None, value) for value in (20, 22)]
    series = [attrs.evolve(game, draw="one series") for game in apart]

    found = difference(ours + apart)
    assert (found.paired, found.estimate.mean, found.more_episodes) == (False, 41, 0)
    assert difference(ours + series).estimate.interval is None


@pytest.mark.parametrize("part", ["game", "version", "clock", "measure"])
def test_games_on_other_terms_are_never_compared(part):
    other = attrs.evolve(TERMS, **{part: "another"})
    found = comparisons([played("a", 0, 1), played("b", 0, 2, terms=other)])
    assert [comparison.differences for comparison in found] == [[], []]


def test_one_model_under_two_settings_is_two_players():
    found = difference([played("m", 0, 2, settings={"reasoning": "high"}), played("m", 0, 1)])
    assert (found.first, found.second) == ("m (reasoning high)", "m (reasoning unset)")
