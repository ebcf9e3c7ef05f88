"""Whole runs, by the command line."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support import commands
from tests.support.programs import ROOT
from tests.support.provider import Fault, Provider, ScriptBrain, serving
from tests.support.retro import efp

OUT_OF_CREDIT = Fault(status=402, message="Insufficient credits.")


def arena(*arguments, status=0, **environment):
    done = commands.arena(*arguments, "--json", **environment)
    assert done.returncode == status, done.stderr
    return json.loads(done.stdout or "{}") | {"stderr": done.stderr}


def episode(folder, game, *, model=None, video=False, status=0):
    tables = {"game": game, "model": model or {}, "run": {"video": video}}
    changes = [
        f"--set={table}.{key}={json.dumps(value, default=str)}"
        for table, values in tables.items()
        for key, value in values.items()
    ]
    return arena("episode", ROOT / "examples/efp.toml", *changes, "--out", folder, status=status)


def model_at(server, **more):
    return {"api": "openai-chat", "id": "m", "base_url": server.base_url("openai-chat"), **more}


def results(run):
    return json.loads(Path(run["run_dir"], "results.json").read_bytes())


class Plays:
    """These calls, one a turn; then it waits."""

    def __init__(self, *calls):
        self._calls = iter(calls)

    def play(self, news):
        return [next(self._calls, ("wait", {"ms": 60_000}))]


def test_a_stepped_run_resumes_by_replay_to_the_same_end_and_verifies(tmp_path):
    calls = [
        ("press", {"key": "right+up", "hold": 30}),
        ("look", {}),
        ("move", {"direction": "up"}),
    ]
    game = efp() | {"seconds": 8}
    with serving(Provider(ScriptBrain(Plays(*calls)))) as server:
        whole = episode(tmp_path, game, model=model_at(server), video=True)
    provider = Provider(ScriptBrain(Plays(*calls)), faults={3: OUT_OF_CREDIT})
    with serving(provider) as server:
        stopped = episode(tmp_path, game, model=model_at(server, images=False), status=3)
        resumed = arena("resume", stopped["run_dir"])
    assert not any(request.images for request in provider.requests)
    assert (resumed["ticks"], resumed["score"], resumed["level"]) == (480, None, 2)
    assert resumed["state_hash"] == whole["state_hash"]
    assert arena("verify", resumed["run_dir"])["verified"]

    found = results(resumed)
    assert found["milestones"]["level_2"] and not found["milestones"]["level_3"]
    assert found["behaviour"]["keys"] == {"right+up": 1, "up": 1}
    assert (found["behaviour"]["actions"], found["behaviour"]["looks"]) == (2, 1)


@pytest.mark.parametrize("clock", ["stepped", pytest.param("free", marks=pytest.mark.realtime)])
def test_a_run_that_cannot_replay_resumes_from_its_last_action_and_is_checked(
    mock, clock, tmp_path
):
    poke = ("press", {"key": "p", "settle": 0})
    provider = Provider(ScriptBrain(Plays(poke, poke, ("press", {"key": "c"}), poke)))
    game = mock | {"clock": clock, "seconds": 5}
    with serving(provider) as server:
        crashed = episode(tmp_path, game, model=model_at(server), status=3)
        assert (crashed["outcome"], crashed["cause"]) == ("infrastructure", "game_lost")

        state = next(tmp_path.glob("*/game.state"))
        good = state.read_bytes()
        state.write_bytes(good[:-9])
        assert "damaged" in arena("resume", crashed["run_dir"], status=3)["reason"]
        state.write_bytes(good)
        resumed = arena("resume", crashed["run_dir"])
    found = results(resumed)
    assert (resumed["outcome"], found["values"]["poked"]) == ("valid", 3)
    assert found["reached_at_tick"]["twice"] <= crashed["ticks"]
    assert arena("verify", resumed["run_dir"])["status"] == "checked"
    recorded = json.loads(state.with_name("run.json").read_bytes())["clock"]
    assert recorded == {"stepped": "stepped", "free": "never_paused"}[clock]
    assert ("and paused" in provider.requests[0].last_text) == (clock == "stepped")


def test_a_missing_core_starts_nothing(tmp_path):
    refused = episode(tmp_path / "runs", {"core": "no_such"}, status=2)
    assert "no_such_libretro" in refused["stderr"] and not (tmp_path / "runs").exists()


def test_the_example_plug_in_installs_plays_and_verifies(tmp_path):
    example, site = ROOT / "examples/catch", tmp_path / "site"
    install = ["install", "--quiet", "--no-index", "--no-build-isolation", "--target", site]
    subprocess.run([sys.executable, "-m", "pip", *install, example], check=True)
    run = arena("episode", example / "catch.toml", "--out", tmp_path, PYTHONPATH=str(site))
    assert (run["score"], run["scale"], run["turns"]) == (100, "catch", 20)
    assert arena("verify", run["run_dir"], PYTHONPATH=str(site))["verified"]
