import json
import math
import shutil
import signal
from pathlib import Path

import psutil
import pytest

from arena.series.folder import Folder
from arena.sweep import coordinator
from tests.support.commands import invoke, settings
from tests.support.killing import started
from tests.support.provider import Fault
from tests.support.sweeping import most_at_once, results, sweep, sweep_config
from tests.support.toy_games import REPLIES, REPLY_USD, Trap, journals, model, write_config


def test_every_model_plays_every_seed_and_a_failure_stops_no_other(tmp_path, server, provider):
    config = sweep_config(tmp_path, server, ["press-2", "mute"], maps=["hills"], seeds=[0, 5])
    done = sweep(config)

    assert done.returncode == 0
    assert [(e["model"], e["seed"], e["outcome"], e["score"]) for e in done.json["episodes"]] == [
        ("press-2", 0, "valid", 16),
        ("press-2", 5, "valid", 21),
        ("mute", 0, "model_failure", None),
        ("mute", 5, "model_failure", None),
    ]
    assert done.json["cost_usd"] == pytest.approx(provider.count * REPLY_USD)
    assert most_at_once(done) <= 2
    paid = provider.count
    assert invoke("resume", done.json["sweep_dir"], "--json").json == done.json
    assert provider.count == paid


def test_the_state_file_is_not_written_anew_for_each_episode(tmp_path, server, monkeypatch):
    statuses, write = [], Folder.write

    def noting(folder, state):
        statuses.append(state["status"])
        write(folder, state)

    monkeypatch.setattr(Folder, "write", noting)
    monkeypatch.setattr(coordinator, "SAVE_SECONDS", math.inf)
    sweep(sweep_config(tmp_path, server, seeds=[0, 1]))

    assert statuses == ["running", "running", "completed"]  # when it is made, begun and ended


def test_one_cap_holds_across_workers_and_resumes(tmp_path, server, provider):
    done = sweep(sweep_config(tmp_path, server, seeds=[0, 1, 2], max_cost_usd=0.25))
    folder, paid = done.json["sweep_dir"], provider.count

    assert done.returncode == 3 and "--set sweep.max_cost_usd=" in done.stderr
    assert 3 <= paid <= 4  # the one that passes the cap, and at most one of the other episode's
    assert done.json["cost_usd"] == pytest.approx(paid * REPLY_USD)
    assert (invoke("resume", folder).returncode, provider.count) == (3, paid)

    done = invoke("resume", folder, "--json", *settings(sweep__max_cost_usd=5))
    assert (done.returncode, provider.count) == (0, 3 * REPLIES)
    assert done.json["cost_usd"] == pytest.approx(3 * REPLIES * REPLY_USD)


def test_a_model_that_costs_nothing_plays_on_past_the_cap(tmp_path, server):
    free = {key: value for key, value in model(server).items() if key != "prices"}
    table = {"models": [model(server, "press-2"), free], "max_cost_usd": 0}
    done = sweep(write_config(tmp_path, sweep=table))

    assert [(e["model"], e["outcome"]) for e in done.json["episodes"]] == [("press-1", "valid")]
    assert (done.returncode, done.json["cost_usd"]) == (3, None)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_a_sweep_that_is_cut_off_loses_only_the_request_in_flight(tmp_path, server, provider, how):
    provider.faults = trap = Trap(lambda number, request: number == 2)
    config = sweep_config(tmp_path, server, seeds=[0, 1], workers=1)
    with started(["sweep", config, "--out", tmp_path / "runs"]) as process:
        trap.wait(process)
        (episode,) = psutil.Process(process.pid).children()
        process.send_signal(how)
        process.communicate()
    (folder,) = (tmp_path / "runs").iterdir()
    done = invoke("resume", folder, "--json")

    assert process.returncode == (3 if how == signal.SIGINT else -how)
    assert [(e["outcome"], e["score"]) for e in done.json["episodes"]] == [
        ("valid", 3),
        ("valid", 4),
    ]
    assert (provider.count, len(journals(folder))) == (2 * REPLIES + 1, 2)
    assert done.json["estimated_cost_usd"] == pytest.approx(REPLY_USD)
    assert not episode.is_running() or episode.status() == psutil.STATUS_ZOMBIE


def test_an_episode_whose_process_dies_is_resumed_at_once(tmp_path, server, provider):
    provider.faults = trap = Trap(lambda number, request: number == 2)
    with started(["sweep", sweep_config(tmp_path, server), "--out", tmp_path, "--json"]) as process:
        trap.wait(process)
        psutil.Process(process.pid).children()[0].kill()
        printed, words = process.communicate()

    assert process.returncode == 0 and "It will be resumed" in words
    assert json.loads(printed)["estimated_cost_usd"] == pytest.approx(REPLY_USD)
    assert provider.count == REPLIES + 1


def test_a_game_that_takes_the_machine_is_played_one_at_a_time(tmp_path, server):
    done = sweep(sweep_config(tmp_path, server, kind="lone", seeds=[0, 1]))

    assert [(e["map"], e["seed"], e["score"]) for e in done.json["episodes"]] == [
        (None, None, 3)
    ] * 2
    assert most_at_once(done) == 1


def test_no_episode_is_started_over_a_game_that_stands_paused(tmp_path, server):
    config = sweep_config(tmp_path, server, kind="lone", seeds=[0, 1])
    done = sweep(config, *settings(run__max_cost_usd=0.15))

    assert (done.returncode, len(done.json["episodes"])) == (3, 1)
    assert "--set run.max_cost_usd=1" in done.stderr


def test_seeds_can_be_added_but_not_dropped(tmp_path, server, provider):
    first = sweep(sweep_config(tmp_path, server, seeds=[0]))
    folder = first.json["sweep_dir"]
    dropped = invoke("resume", folder, *settings(sweep__seeds=[1]))
    changed = invoke("resume", folder, *settings(sweep__models__0__max_tokens=99))
    grown = invoke("resume", folder, "--json", *settings(sweep__seeds=[0, 1]))

    assert dropped.returncode == 2 and "drops press-1, plain, seed 0" in dropped.stderr
    assert changed.returncode == 2 and "model.max_tokens" in changed.stderr
    assert results(grown)[:1] == results(first) and provider.count == 2 * REPLIES


def test_a_sweep_of_one_model_takes_a_second(tmp_path, server, provider):
    first = sweep(write_config(tmp_path, model=model(server)))
    second = {f"sweep__models__1__{key}": value for key, value in model(server, "press-2").items()}
    second["sweep__models__1__prices"] = "{input = 0, output = 1}"
    grown = invoke("resume", first.json["sweep_dir"], "--json", *settings(**second))

    assert [episode["model"] for episode in grown.json["episodes"]] == ["press-1", "press-2"]
    assert results(grown)[:1] == results(first) and provider.count == 2 * REPLIES
    assert " compare " in grown.stderr and " compare " not in first.stderr


def test_a_setting_that_the_sweep_overrules_is_named(tmp_path, server):
    config = sweep_config(tmp_path, server, maps=["plain"], max_cost_usd=0)
    done = sweep(config, *settings(game__map="hills", game__seed=3, model__id="other"))
    again = invoke("resume", done.json["sweep_dir"], *settings(model__silence_seconds=9))

    assert [line for line in done.stderr.splitlines() if "changes nothing" in line] == [
        "--set game.map changes nothing here: this sweep plays sweep.maps.",
        "--set model.id changes nothing here: this sweep plays sweep.models.",
    ]
    assert "--set model.silence_seconds changes nothing" in again.stderr


def test_each_address_of_a_strangers_sweep_must_be_repeated(tmp_path, server, monkeypatch):
    config = sweep_config(tmp_path, server, ["press-1", "press-2"], max_cost_usd=0)
    copy = shutil.copytree(sweep(config).json["sweep_dir"], tmp_path / "download")
    monkeypatch.setenv("ARENA_CACHE_DIR", str(tmp_path / "another user's cache"))
    first = settings(sweep__models__0__base_url=server.base_url())
    second = settings(sweep__models__1__base_url=server.base_url())

    refused = invoke("resume", copy, *first)
    assert refused.returncode == 2 and " ".join(second) in refused.stderr
    assert invoke("resume", copy, *first, *second).returncode == 3  # at its cap again


def test_a_failing_provider_pauses_the_sweep_with_its_reason(tmp_path, server, provider):
    provider.faults = lambda number, request: Fault(status=401, message="No such account.")
    done = sweep(sweep_config(tmp_path, server))

    assert (done.returncode, provider.count) == (3, 2)
    assert "1 of 1 episodes" in done.stderr and "No such account." in done.stderr
    state = json.loads(Path(done.json["sweep_dir"], "sweep.json").read_bytes())
    assert (state["format"], state["status"]) == (1, "paused")


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"sweep__models__1__api_key_env": "NO_SUCH_KEY"}, "NO_SUCH_KEY is not set"),
        ({"sweep__models__1__id": "press-1"}, "the same as sweep.models.0"),
        ({"sweep__models__3__id": "press-3"}, "models has 2"),
        ({"sweep__maps": '["plain", "hils"]'}, 'Did you mean "hills"?'),
        ({"sweep__seeds": [0, -1]}, "must be at least 0"),
        ({"sweep__seeds": list(range(6000))}, "12,000 episodes"),
        ({"game__kind": "lone", "sweep__maps": '["plain"]'}, "has no maps"),
        ({"sweep__scheduler": "no scheme://"}, "sweep.scheduler"),
    ],
)
def test_refusals_come_before_anything_starts(tmp_path, server, provider, changes, words):
    done = sweep(sweep_config(tmp_path, server, ["press-1", "press-2"]), *settings(**changes))

    assert done.returncode == 2 and words in done.stderr
    assert not (tmp_path / "runs").exists() and not provider.count
