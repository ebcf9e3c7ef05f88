import pytest

from arena.games.town.anchors import standard_games
from tests.support.commands import invoke


def score(scale, map_name, net_worth, population, popularity):
    figures = ("--net-worth", net_worth, "--population", population, "--popularity", popularity)
    return invoke("score", "--scale", scale, "--map", map_name, *figures, "--json")


def test_figures_are_scored_with_their_three_parts():
    printed = score("crusader-bench", "Oasis", 10_000, 100, 80).json
    assert printed["score"] == pytest.approx(51.246, abs=0.001)
    assert printed["parts"] == pytest.approx(
        {"net_worth": 38.397, "population": 4.848, "popularity": 8}, abs=0.001
    )


def test_towns_scale_runs_from_its_own_idle_to_its_own_reference():
    reference = standard_games()["desert"]
    assert score("town", "desert", 5192, 4, 0).json["score"] == 0
    assert (
        score("town", "desert", reference.net_worth, reference.population, 100).json["score"] == 100
    )


def test_a_game_off_the_maps_budget_has_no_score(short_game):
    done = invoke("score", short_game["run_dir"], "--json")
    assert (done.returncode, done.json["score"], short_game["scale"]) == (0, None, None)
    assert "2,000 seconds" in done.json["reason"]


def test_wrong_figures_are_refused():
    assert score("crusader-bench", "oasis", 1, 1, 101).returncode == 2
    assert 'Did you mean "oasis"?' in score("town", "oasys", 1, 1, 1).stderr
    assert invoke("score", "--map", "oasis").returncode == 2
