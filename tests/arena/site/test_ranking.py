import itertools

import pytest
from scipy import stats

from actors.endings import Outcome
from arena.compare.games import Terms
from arena.site.ranking import ROUNDS, boards_of
from arena.site.values import FORK, Card

NUMBERS = itertools.count()


def game(player, value, map="oasis", seed="0", version=(1, 0, 0), **changes):
    minor = "arena-{}.{}".format(*version) if version else "trial abc"
    measure = changes.pop("measure", "" if value is None else "the town scale")
    fields = {
        "terms": Terms("town", minor, changes.pop("clock", "stepped"), measure),
        "settings": {},
        "draw": str(next(NUMBERS)),
        "outcome": Outcome.MODEL_FAILURE if value is None else Outcome.VALID,
        "original": False,
        "kind": "model",
        "on_scale": measure.endswith("scale"),
        "started_at": 0,
        "turns": 1,
        "cost_usd": 1.0,
        "list_prices": False,
        **dict.fromkeys(("barred", "series", "episode")),
    }
    named = {"player": player, "map": map, "title": map, "page": "", "version_name": minor}
    return Card(value=value, seed=seed, version=version, **named, **fields | changes)


def standings(board):
    return [(row.rank, row.player, row.overall and row.overall.mean) for row in board.rows]


def test_a_result_is_the_mean_of_map_means_and_needs_every_map():
    a = [game("a", 10), game("a", 30, seed="1"), game("a", 80, "desert")]
    (board,) = boards_of([*a, game("b", 99)])
    assert standings(board) == [(1, "a", 50), (None, "b", None)]


def test_repeats_of_a_seed_are_one_draw():
    (board,) = boards_of([game("a", 10), game("a", 20)])
    assert board.rows[0].overall.interval is None
    (board,) = boards_of([game("a", 10), game("a", 20), game("a", 45, seed="1")])
    expected = stats.ttest_1samp([15, 45], 0).confidence_interval()
    assert board.rows[0].overall.interval == pytest.approx(expected)


def test_only_a_players_newest_patch_on_a_map_counts():
    old, new = game("a", 90, version=(1, 0, 2)), game("a", 20, version=(1, 0, 10))
    (board,) = boards_of([old, new, game("b", 30)])
    assert standings(board) == [(1, "b", 30), (2, "a", 20)]


def test_each_map_is_taken_on_its_own_round():
    games = [game("a", 90), game("a", 10, version=(1, 1, 0)), game("a", 30, "desert")]
    rounds, newer, older = boards_of(games)
    assert rounds.terms.version == ROUNDS
    assert rounds.maps == [("desert", "arena-1.0"), ("oasis", "arena-1.1")]
    assert [board.rows[0].overall.mean for board in (rounds, newer, older)] == [20, 10, 60]


@pytest.mark.parametrize(
    "other",
    [
        {"clock": "paused"},
        {"measure": "the other scale"},
        {"original": True},
        {"version": (2, 0, 0)},
    ],
)
def test_games_on_other_terms_never_share_a_board(other):
    assert [len(board.rows) for board in boards_of([game("a", 1), game("b", 2, **other)])] == [1, 1]


def test_only_models_are_ranked_and_equals_share_a_rank():
    others = [game(kind, 50 - n, kind=kind) for n, kind in enumerate(("script", "agent", "human"))]
    (board,) = boards_of([*others, game("a", 5), game("b", 5), game("c", 4)])
    assert [row.rank for row in board.rows] == [None, None, None, 1, 1, 3]


def test_a_trial_is_shown_without_ranks_and_a_fork_not_at_all():
    (board,) = boards_of([game("a", 5, version=None), game("b", 9, version=None, barred=FORK)])
    assert board.trial
    assert standings(board) == [(None, "a", 5)]


def test_a_failure_is_counted_beside_the_mean_and_a_stop_nowhere():
    (board,) = boards_of([game("a", 8), game("a", None), game("a", None, outcome=Outcome.STOPPED)])
    (row,) = board.rows
    assert (row.overall.mean, row.scored, row.failures, len(row.games)) == (8, 1, 1, 2)


def test_results_off_the_scale_are_never_averaged_over_maps():
    games = [game("a", 3, map, measure="milestones after 60 game seconds") for map in ("x", "y")]
    assert [len(board.maps) for board in boards_of(games)] == [1, 1]


def test_one_unknown_cost_makes_the_mean_unknown():
    (board,) = boards_of([game("a", 1), game("a", 1, cost_usd=None)])
    assert board.rows[0].cost_usd is None


def test_a_board_says_when_models_played_different_seeds():
    assert boards_of([game("a", 1), game("b", 1, seed="7")])[0].uneven
    assert not boards_of([game("a", 1), game("b", 1)])[0].uneven
