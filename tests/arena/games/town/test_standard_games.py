"""If one of these fails after a change that was meant, see tests/support/standard_games.py."""

import json
import lzma
import subprocess
import sys
from pathlib import Path

import attrs
import pytest

from actors.journal.codec import decode_input
from actors.journal.files import REPLAY
from arena.games.town import anchors, maps
from arena.games.town.interface import Town
from scorer.score import CRUSADER_BENCH_ANCHORS
from tests.support.commands import CONFIG, arena, invoke
from tests.support.seat import town
from tests.support.standard_games import inputs_file
from tools.crusader.facts.maps import MAPS

every_map = pytest.mark.parametrize("name", MAPS)


def recorded_inputs(name):
    return lzma.decompress(inputs_file(name).read_bytes())


@every_map
def test_the_recorded_inputs_alone_give_the_scales_reference_game(name):
    game, now = Town(maps.generate(name, 0)), 0
    for line in map(json.loads, recorded_inputs(name).splitlines()):
        now += game.advance(line["ms"] - now, 10**9)
        assert game.reading().tick == line["tick"]
        if "hash" in line:
            assert game.state_hash() == line["hash"]
        else:
            game.send(decode_input(line))
    final, anchor = game.reading(), anchors.standard_games()[name]
    assert final.tick == MAPS[name].seconds * 30
    assert (final.net_worth, final.population) == (anchor.net_worth, anchor.population)
    assert final.popularity == anchor.popularity


@every_map
def test_the_reference_is_hard_to_beat(name):
    ours, persons = anchors.standard_games()[name], CRUSADER_BENCH_ANCHORS[name]
    assert ours.idle_net_worth == persons.idle_net_worth
    gain = ours.net_worth - ours.idle_net_worth
    assert gain >= 0.6 * (persons.reference_net_worth - persons.idle_net_worth)
    assert ours.population >= 150
    assert ours.popularity >= 90


@every_map
def test_doing_nothing_scores_nothing(name, tmp_path):
    options = ("--set", f"game.map={name}", "--set", "model.id=idle", "--set", "run.video=false")
    idle = invoke("episode", CONFIG, *options, "--json", "--out", tmp_path).json
    assert (idle["outcome"], idle["score"], idle["scale"]) == ("valid", 0, "town")
    assert idle["net_worth"] == CRUSADER_BENCH_ANCHORS[name].idle_net_worth
    assert (idle["population"], idle["popularity"]) == (4, 0)
    rows = json.loads(Path(idle["run_dir"], "timeline.json").read_bytes())["rows"]
    assert len(rows) == (46 if name == "sinkhole" else 35)


def test_the_shipped_config_plays_the_standard_game_even_under_load(tmp_path):
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as load:
        try:
            done = arena("episode", CONFIG, "--json", "--out", tmp_path, PYTHONHASHSEED="77")
        finally:
            load.kill()
    printed = done.json
    assert (done.returncode, printed["outcome"], printed["ticks"]) == (0, "valid", 60_000)
    assert printed["score"] == pytest.approx(90 + printed["popularity"] / 10)
    assert "reference (a script)" in done.stderr
    assert Path(printed["run_dir"], REPLAY).read_bytes() == recorded_inputs("oasis")
    assert "a script" in Path(printed["run_dir"], "interview.md").read_text(encoding="utf-8")


async def test_another_layouts_anchors_are_played_once(tmp_path, monkeypatch):
    monkeypatch.setenv("ARENA_CACHE_DIR", str(tmp_path))
    game = town(seed=5, seconds=600)
    first = await anchors.reference_game(game, "oasis", 5)
    assert first.net_worth > first.idle_net_worth
    assert await anchors.reference_game(attrs.evolve(game, scripts={}), "oasis", 5) == first
