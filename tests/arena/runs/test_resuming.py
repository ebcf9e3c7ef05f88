import json
import random
import re
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import av
import pytest
import trio

from actors.journal.files import EVENTS, read_entries
from actors.model.events import Replied
from arena.runs.folders import locked
from arena.runs.playing import open_run
from tests.support.commands import ARENA, CONFIG, invoke, settings
from tests.support.killing import await_journal, killed_and_resumed, started
from tests.support.provider import Fault, Provider, ScriptBrain, serving
from tests.support.seat import town

SHORT = ("episode", CONFIG, *settings(game__seconds=120))
SAME = ("outcome", "state_hash", "net_worth", "ticks", "turns")


def outcome(printed):
    return {name: printed[name] for name in SAME}


def replies(folder):
    return [entry.event for entry in read_entries(Path(folder)) if isinstance(entry.event, Replied)]


def size(short_game):
    return (Path(short_game["run_dir"]) / EVENTS).stat().st_size


def frames(folder):
    with av.open(folder / "video.mp4") as video:
        return sum(1 for _ in video.decode(video=0))


def cut_short(run):
    lines = (run / EVENTS).read_bytes().splitlines(keepends=True)
    (run / EVENTS).write_bytes(b"".join(lines[: len(lines) // 2]))


@pytest.fixture
def model():
    """Options for a priced model that plays as `reference` does, and its provider."""
    provider = Provider(ScriptBrain(town().scripts["reference"]()))
    with serving(provider) as server:
        options = settings(
            run__video="false",
            model__api="openai-chat",
            model__id="stand-in",
            model__base_url=server.base_url("openai-chat"),
            model__prices="{input=10, output=10}",
        )
        yield options, provider


def test_killed_again_and_again_a_run_ends_as_the_unbroken_one(short_game, tmp_path):
    done, landed = killed_and_resumed(SHORT, tmp_path, size(short_game), 4, random.Random(0))
    assert landed >= 3
    assert outcome(done.json) == outcome(short_game)
    assert len(replies(done.json["run_dir"])) == len(replies(short_game["run_dir"]))
    assert invoke("verify", done.json["run_dir"]).returncode == 0
    assert frames(Path(done.json["run_dir"])) > 60


def test_ctrl_c_leaves_a_whole_record_and_a_playable_video(short_game, tmp_path):
    with started([*SHORT, "--json", "--out", tmp_path]) as process:
        await_journal(process, tmp_path, size(short_game) * 0.7)
        process.send_signal(signal.SIGINT)
        process.send_signal(signal.SIGINT)
        stdout, stderr = process.communicate()
    printed = json.loads(stdout)
    folder = Path(printed["run_dir"])
    assert (process.returncode, printed["outcome"], printed["score"]) == (3, "stopped", None)
    assert f"arena resume {folder}" in stderr
    assert "Traceback" not in stderr
    assert json.loads((folder / "run.json").read_bytes())["status"] == "stopped"
    before = frames(folder)
    assert outcome(invoke("resume", folder, "--json").json) == outcome(short_game)
    assert 0 < before < frames(folder)


def test_the_cost_cap_stops_a_run_that_goes_on_once_it_is_raised(model, tmp_path):
    options, provider = model
    unbroken = invoke(*SHORT, *options, "--json", "--out", tmp_path).json
    provider.requests.clear()
    first = invoke(*SHORT, *options, "--set", "run.max_cost_usd=0.3", "--json", "--out", tmp_path)
    folder, asked = first.json["run_dir"], provider.count
    assert (first.returncode, first.json["cause"]) == (3, "cost_cap")
    assert "--set run.max_cost_usd=" in first.stderr
    assert (invoke("resume", folder).returncode, provider.count) == (3, asked)
    last = invoke("resume", folder, "--set", "run.max_cost_usd=inf", "--json").json
    assert outcome(last) == outcome(unbroken)
    assert last["tokens"] == sum(request.tokens + 50 for request in provider.requests[:-1])
    assert last["cost_usd"] == pytest.approx(last["tokens"] / 100_000)
    assert (
        json.loads(Path(folder, "run.json").read_bytes())["config"]["run"]["max_cost_usd"] == "inf"
    )


def test_the_wall_limit_spans_attempts(run):
    cut_short(run)
    stopped = invoke("resume", run, "--json", "--set", "run.wall_limit_minutes=0.001")
    assert (stopped.returncode, stopped.json["cause"]) == (3, "wall_limit")
    assert invoke("resume", run, "--json").json["turns"] == stopped.json["turns"]
    assert invoke("resume", run, "--set", "run.wall_limit_minutes=60").returncode == 0


@pytest.mark.parametrize("change", ["model.id=random", "game.seed=1", "game.seconds=200"])
def test_a_changed_model_or_rule_is_refused(run, change):
    cut_short(run)
    before = (run / EVENTS).read_bytes()
    done = invoke("resume", run, "--set", change)
    assert (done.returncode, f"cannot change {change.split('=')[0]}" in done.stderr) == (2, True)
    assert (run / EVENTS).read_bytes() == before


def test_a_run_from_other_rules_is_not_resumed(run):
    cut_short(run)
    first, rest = (run / EVENTS).read_bytes().split(b"\n", 1)
    line = json.loads(first)
    line["event"]["benchmark"] = {"version": "old", "fingerprint": "0" * 64}
    (run / EVENTS).write_bytes(json.dumps(line).encode() + b"\n" + rest)
    done = invoke("resume", run)
    assert (done.returncode, "other rules: old" in done.stderr) == (2, True)


def test_two_processes_cannot_take_one_folder(run):
    with locked(run):
        done = invoke("resume", run)
    assert (done.returncode, "Another process" in done.stderr) == (2, True)


def test_resuming_a_finished_run_only_reports_it(run, short_game):
    before = (run / EVENTS).read_bytes()
    (run / "episode.json").unlink()
    assert outcome(invoke("resume", run, "--json").json) == outcome(short_game)
    assert (run / EVENTS).read_bytes() == before
    for name in ("episode.json", "timeline.json", "logs.jsonl", "results.md"):
        original = Path(short_game["run_dir"], name).read_text(encoding="utf-8")
        renamed = original.replace(Path(short_game["run_dir"]).name, run.name)
        assert (run / name).read_text(encoding="utf-8") == renamed


def test_a_strangers_run_cannot_choose_where_a_key_goes(model, tmp_path, monkeypatch):
    options, provider = model
    monkeypatch.setenv("MY_KEY", "sk-0123456789")
    named = settings(model__api_key_env="MY_KEY")
    capped = invoke(
        *SHORT, *options, *named, "--set=run.max_cost_usd=0", "--json", "--out", tmp_path
    )
    monkeypatch.setenv("ARENA_CACHE_DIR", str(tmp_path / "another user"))
    resume = ("resume", capped.json["run_dir"], "--set", "run.max_cost_usd=50")
    refused = invoke(*resume)
    assert (refused.returncode, provider.count) == (2, 0)
    assert invoke(*resume, *refused.stderr.splitlines()[-1].split()).returncode == 0


@pytest.mark.parametrize("turn", [0, 3])
def test_a_fork_with_the_same_script_is_the_same_game(run, short_game, tmp_path, turn):
    fork = invoke("fork", run, "--turn", turn, "--json", "--out", tmp_path / "forks").json
    assert outcome(fork) == outcome(short_game)
    recorded = json.loads(Path(fork["run_dir"], "run.json").read_bytes())
    assert recorded["forkedFrom"]["turn"] == turn
    assert "No score: " in invoke("score", fork["run_dir"]).stdout
    assert invoke("verify", fork["run_dir"]).returncode == 0


def test_a_fork_goes_on_with_another_player_and_pays_only_for_its_own(run, model, tmp_path):
    options, provider = model
    provider.brain = ScriptBrain(town().scripts["idle"]())
    fork = invoke("fork", run, "--turn", 2, *options, "--json", "--out", tmp_path / "forks").json
    assert (fork["outcome"], fork["turns"], provider.refusals) == ("valid", 3, [])
    assert len(provider.requests[0].replies) == 1 + 2
    assert fork["tokens"] == provider.requests[0].tokens + 50
    assert invoke("verify", fork["run_dir"]).returncode == 0


@pytest.mark.parametrize(
    ("options", "says"),
    [(["--turn", 999], "has turns 0 to"), (["--turn", 1, "--set", "game.seed=1"], "cannot change")],
)
def test_a_fork_that_cannot_be_is_refused(run, tmp_path, options, says):
    done = invoke("fork", run, *options, "--out", tmp_path / "forks")
    assert (done.returncode, says in done.stderr) == (2, True)
    assert not (tmp_path / "forks").exists()


def advised(done):
    """The arguments of the command in the last line that a run printed."""
    return re.split("arena(?= resume| fork)", done.stderr.splitlines()[-1])[-1].split()


def test_the_advised_command_gets_past_a_cap_that_was_passed_by_far(model, tmp_path):
    options, provider = model
    dear = settings(game__seconds=1, run__max_cost_usd=1, model__prices="{input=1e4, output=1e4}")
    done, asked = invoke(*SHORT, *options, *dear, "--json", "--out", tmp_path), 0
    while "arena resume" in done.stderr:
        assert provider.count > asked
        asked = provider.count
        done = invoke(*advised(done), "--json")
    assert asked
    assert Path(done.json["run_dir"], "interview.md").read_bytes().count(b"## ") == 4


def test_a_run_that_needs_other_settings_is_told_how_to_fork(model, tmp_path):
    options, provider = model
    provider.faults = {3: Fault(status=400, message="Unsupported parameter.")}
    stopped = invoke(*SHORT, *options, "--set=game.seconds=20", "--json", "--out", tmp_path)
    assert advised(stopped)[:4] == ["fork", stopped.json["run_dir"], "--turn", "2"]


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_run_needs_nobody_to_read_its_output(tmp_path):
    command = shlex.join([*ARENA, *map(str, SHORT), "--out", str(tmp_path)])
    brief = "--set game.seconds=1 --set run.video=false"
    for nowhere in (">&- 2>&-", ">/dev/full 2>&1"):
        line = f"PYTHONUNBUFFERED= {command} {brief} {nowhere}"
        assert subprocess.run(["sh", "-c", line]).returncode == 0


async def test_a_stop_just_after_the_result_still_leaves_the_final_overview(run):
    cut_short(run)
    (run / "final-overview.jpg").unlink()
    with open_run(run) as opened, trio.CancelScope() as scope:
        await opened.play([lambda entry: opened.summary.result and scope.cancel()])
    assert scope.cancelled_caught
    assert (run / "final-overview.jpg").exists()
