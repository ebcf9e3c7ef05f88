"""On a real scheduler and real workers, each with a folder and a key of its own."""

import signal
from pathlib import Path

import pytest

from tests.support import toy_games
from tests.support.commands import Done, invoke, settings
from tests.support.killing import started
from tests.support.sweeping import cluster, most_at_once, results, sweep, sweep_config
from tests.support.toy_games import REPLIES, REPLY_USD, Trap, journals, write_config

FIRST, SECOND = "key-of-the-first", "key-of-the-second"


def key_of(request):
    return request.headers["authorization"].removeprefix("Bearer ")


def test_a_sweep_that_loses_a_worker_equals_the_local_one(tmp_path, server, provider, monkeypatch):
    config = sweep_config(tmp_path, server, ["press-1", "press-2"], key="WORKER_KEY", seeds=[0, 1])
    with monkeypatch.context() as patch:
        patch.setenv("WORKER_KEY", "key-of-this-machine")
        local = sweep(config)
    provider.requests.clear()
    provider.faults = trap = Trap(lambda number, request: len(request.replies) == 2)

    one_thread = ["--nthreads", "1"]
    with cluster(tmp_path, {FIRST: one_thread, SECOND: one_thread}) as (address, workers):
        options = ["--out", tmp_path / "remote", "--json", *settings(sweep__scheduler=address)]
        with started(["sweep", config, *options]) as process:
            trap.wait(process)
            workers[key_of(trap.request)].kill()
            printed, words = process.communicate()
    remote = Done(process.returncode, printed, words)

    assert remote.returncode == 0 and "It will be resumed" in words, words
    assert results(remote) == results(local) and len(results(local)) == 4
    assert remote.json["cost_usd"] == local.json["cost_usd"]
    assert remote.json["estimated_cost_usd"] == pytest.approx(REPLY_USD)
    assert len(provider.requests) == 4 * REPLIES + 1
    assert set(map(key_of, provider.requests)) == {FIRST, SECOND}
    assert len(journals(tmp_path / "remote")) == 4
    for episode in remote.json["episodes"]:
        assert invoke("verify", episode["run_dir"]).returncode == 0
    files = (path for path in (tmp_path / "remote").rglob("*") if path.is_file())
    assert not any(b"key-of-the" in path.read_bytes() for path in files)


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    """Of a cluster in which only the second worker offers the game `lone`."""
    offering = ["--nthreads", "2", "--resources", "lone=2"]
    with pytest.MonkeyPatch.context() as patch:
        toy_games.install(tmp_path_factory.mktemp("site"), patch)
        workers = {FIRST: ["--nthreads", "2"], SECOND: offering}
        with cluster(tmp_path_factory.mktemp("cluster"), workers) as (address, _):
            yield address


def test_a_game_goes_only_where_it_is_offered_and_one_at_a_time(tmp_path, server, address):
    table = {"seeds": [0, 1], "workers": 4, "scheduler": address}
    done = sweep(sweep_config(tmp_path, server, kind="lone", key="WORKER_KEY", **table))

    assert (done.returncode, len(done.json["episodes"]), most_at_once(done)) == (0, 2, 1)
    assert set(map(key_of, server.provider.requests)) == {SECOND}


def test_what_no_worker_can_play_is_refused(tmp_path, server, address, monkeypatch):
    monkeypatch.setenv("OUR_KEY", "which stays on this machine")
    keyless = sweep(sweep_config(tmp_path, server, key="OUR_KEY", scheduler=address))
    gameless = sweep(sweep_config(tmp_path, server, kind="crusader", scheduler=address))

    assert keyless.returncode == 2 and "OUR_KEY is not set" in keyless.stderr
    assert gameless.returncode == 2 and '--resources "crusader=1"' in gameless.stderr
    assert not (tmp_path / "runs").exists()


def test_the_cap_and_ctrl_c_hold_on_a_cluster(tmp_path, server, provider, address):
    config = sweep_config(tmp_path, server, seeds=[0, 1], scheduler=address, max_cost_usd=0.25)
    folder = sweep(config).json["sweep_dir"]
    assert 3 <= provider.count <= 4

    provider.faults = trap = Trap(lambda number, request: True)
    with started(["resume", folder, *settings(sweep__max_cost_usd=9, sweep__workers=1)]) as process:
        trap.wait(process)
        process.send_signal(signal.SIGINT)
        process.communicate()
    done = invoke("resume", folder, "--json", *settings(sweep__scheduler='""', sweep__workers=2))

    assert (process.returncode, done.returncode, provider.count) == (3, 0, 2 * REPLIES + 1)
    assert done.json["estimated_cost_usd"] == pytest.approx(REPLY_USD)


def test_a_whole_town_run_comes_back_with_its_video(tmp_path, address):
    tables = {"model": {"id": "idle"}, "sweep": {"scheduler": address}}
    config = write_config(tmp_path, "town", {"video": True}, **tables)
    run = Path(sweep(config, *settings(game__seconds=2)).json["episodes"][0]["run_dir"])

    assert {"video.mp4", "results.json", "final-overview.jpg"} <= {p.name for p in run.iterdir()}
    assert not list(run.glob("video.*.mp4")) and not list(run.rglob("*.part"))
