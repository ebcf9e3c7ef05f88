import contextlib
import json
import shutil
import signal
from pathlib import Path

import pytest

from actors.endings import Cause, Ended
from arena.runs.folders import locked
from tests.support import toy_games
from tests.support.commands import invoke, settings
from tests.support.killing import started
from tests.support.mutating import with_value
from tests.support.provider import Fault
from tests.support.toy import SteppedToy
from tests.support.toy_games import REPLIES, REPLY_USD, Trap, journals, model, write_config

REFUSED = Fault(status=401)  # a failure of the provider's that the model client does not retry


@pytest.fixture
def config(tmp_path, server):
    def write(name="press-1", kind="toy", run=(), **series):
        series = {"episodes": 2, "learning": False} | series
        return write_config(tmp_path, kind, run, model=model(server, name), series=series)

    return write


def play(config, *options):
    return invoke("series", config, "--out", config.parent / "runs", "--json", *options)


def state_of(done):
    return json.loads(Path(done.json["series_dir"], "series.json").read_bytes())


def attempts(done):
    return [(r["episode"], r["attempt"], r["outcome"]) for r in state_of(done)["results"]]


def test_each_episode_of_a_learning_series_starts_from_the_last_ones_playbook(config, provider):
    done = play(config(learning=True, episodes=3))

    folder, state = Path(done.json["series_dir"]), state_of(done)
    assert (done.returncode, state["format"], state["status"]) == (0, 1, "completed")
    playbooks = [(folder / f"playbook-after-episode-{n}.md").read_text() for n in (1, 2, 3)]
    assert [text.split(".")[0] for text in playbooks] == ["Lesson 1", "Lesson 2", "Lesson 3"]
    first, second, third = (r.raw.decode() for r in provider.requests if not r.replies)
    assert "Lesson" not in first and playbooks[0] in second and playbooks[1] in third
    assert all(f"playbook_{verb}" in first for verb in ("read", "write", "edit"))
    assert [str(folder / r["folder"]) for r in state["results"]] == [
        episode["run_dir"] for episode in done.json["episodes"]
    ]
    assert done.json["cost_usd"] == pytest.approx(3 * REPLIES * REPLY_USD)
    assert done.json["after_play_cost_usd"] == pytest.approx(3 * REPLY_USD)


def test_independent_episodes_share_nothing(config, provider):
    done = play(config())

    assert [episode["score"] for episode in done.json["episodes"]] == [3, 3]
    assert not any(b"playbook" in request.raw for request in provider.requests)
    assert not list(Path(done.json["series_dir"]).glob("playbook*"))


def test_a_models_failure_counts_and_is_never_run_again(config, provider):
    done = play(config("mute"))
    paid = provider.count
    again = invoke("resume", done.json["series_dir"], "--json")

    assert attempts(done) == [(1, 1, "model_failure"), (2, 1, "model_failure")]
    assert (done.returncode, again.returncode, provider.count) == (0, 0, paid)
    assert again.json == done.json


def test_an_infrastructure_failure_is_resumed_without_paying_twice(config, provider):
    provider.faults = {2: REFUSED}
    done = play(config())

    assert attempts(done) == [(1, 1, "valid"), (2, 1, "valid")]
    assert provider.count == 2 * REPLIES + 1


def test_a_second_failure_pauses_the_series_until_it_is_resumed(config, provider):
    provider.faults = {2: REFUSED, 3: REFUSED}
    done = play(config())

    assert (done.returncode, attempts(done)) == (3, [(1, 1, "infrastructure")])
    assert state_of(done)["status"] == "paused" and state_of(done)["stopped"]
    assert f"arena resume {done.json['series_dir']}" in done.stderr
    assert invoke("resume", done.json["series_dir"]).returncode == 0
    assert (state_of(done)["stopped"], provider.count) == (None, 2 * REPLIES + 2)


def test_a_game_that_is_gone_gets_a_new_attempt_and_both_are_kept(config, provider):
    provider.faults = {2: REFUSED}
    done = play(config(kind="lone"))

    assert attempts(done) == [(1, 1, "infrastructure"), (1, 2, "valid"), (2, 1, "valid")]
    assert len(journals(Path(done.json["series_dir"]))) == 3
    assert done.json["cost_usd"] == pytest.approx((2 + 2 * REPLIES) * REPLY_USD)


def test_a_game_that_goes_before_its_first_turn_gets_a_new_attempt_too(
    config, provider, monkeypatch
):
    class SlowToPause(SteppedToy):
        """As the retail game is, so it has run some ticks before the model is first asked."""

        def toggle(self, delay=0.0):
            self.running_ms += 0 if self.paused else 50
            super().toggle(delay)

    monkeypatch.setattr(toy_games, "SteppedToy", SlowToPause)
    provider.faults = {1: REFUSED}
    done = play(config(kind="lone", episodes=1))

    assert attempts(done) == [(1, 1, "infrastructure"), (1, 2, "valid")]


def test_a_game_that_was_only_out_of_reach_is_not_paid_for_again(config, provider, monkeypatch):
    toy, screen_is_locked = SteppedToy(), True

    def open_lone(folder, moment):
        if provider.count and screen_is_locked:
            raise Ended(Cause.GAME_LOST, "The screen is locked.")
        return contextlib.nullcontext(toy)

    monkeypatch.setattr(toy_games, "open_lone", open_lone)
    provider.faults = {2: REFUSED}
    done = play(config(kind="lone", episodes=1))
    screen_is_locked = False

    assert (done.returncode, invoke("resume", done.json["series_dir"]).returncode) == (3, 0)
    assert attempts(done) == [(1, 1, "valid"), (1, 2, "infrastructure")]
    assert provider.count == REPLIES + 1


def test_a_game_that_goes_every_time_is_not_played_for_ever(config, provider):
    provider.faults = lambda number, request: REFUSED if len(request.replies) == 2 else None
    done = play(config(kind="lone"))

    assert attempts(done) == [(1, 1, "infrastructure"), (1, 2, "infrastructure")]


def test_no_episode_starts_before_the_playbook_is_rewritten(config, provider):
    provider.faults = dict.fromkeys((REPLIES, REPLIES + 1), REFUSED)
    done = play(config(learning=True))
    assert (done.returncode, attempts(done)) == (3, [(1, 1, "valid")])

    assert invoke("resume", done.json["series_dir"]).returncode == 0
    assert b"Lesson 1" in provider.requests[REPLIES + 3].raw


def test_an_unfinished_interview_holds_nothing_up_and_can_be_finished(config, provider):
    provider.faults = {REPLIES: REFUSED}
    done = play(config(run={"interview": True}))
    assert done.returncode == 0 and "An interview is unfinished" in done.stderr

    again = invoke("resume", done.json["series_dir"])
    assert "is unfinished" not in again.stderr and provider.count == 2 * (REPLIES + 1) + 1


def test_a_raised_cap_holds_for_the_later_episodes_too(config):
    done = play(config(run={"max_cost_usd": 0.15}))
    assert done.returncode == 3 and "--set run.max_cost_usd=1" in done.stderr

    assert invoke("resume", done.json["series_dir"], *settings(run__max_cost_usd=1)).returncode == 0


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_a_series_that_is_cut_off_loses_only_the_request_in_flight(config, provider, tmp_path, how):
    provider.faults = trap = Trap(lambda number, request: number == REPLIES + 3)
    with started(["series", config(learning=True), "--out", tmp_path / "runs"]) as process:
        trap.wait(process)
        process.send_signal(how)
        process.communicate()
    (folder,) = (tmp_path / "runs").iterdir()
    done = invoke("resume", folder, "--json")

    assert process.returncode == (3 if how == signal.SIGINT else -how)
    assert attempts(done) == [(1, 1, "valid"), (2, 1, "valid")]
    assert provider.count == 2 * (REPLIES + 1) + 1


def test_a_kill_just_after_the_last_result_leaves_nothing_owed(config):
    folder = Path(play(config(kind="lone", episodes=1)).json["series_dir"])
    (journal,) = journals(folder)
    journal.write_bytes(b"".join(journal.read_bytes().splitlines(keepends=True)[:-1]))

    done = invoke("resume", folder)
    assert done.returncode == 0 and "is unfinished" not in done.stderr


def test_a_missing_key_is_refused_before_anything_is_made(config, tmp_path):
    done = play(config(), *settings(model__api_key_env="NO_SUCH_KEY"))

    assert done.returncode == 2 and "NO_SUCH_KEY" in done.stderr
    assert not (tmp_path / "runs").exists()


@pytest.fixture
def paused(config, provider):
    provider.faults = dict.fromkeys((0, 1), REFUSED)
    return Path(play(config()).json["series_dir"])


@pytest.mark.parametrize("change", ["model.id=press-2", "game.seed=4", "series.episodes=9"])
def test_a_series_cannot_change_what_decides_play(paused, change):
    done = invoke("resume", paused, "--set", change)
    assert done.returncode == 2 and "cannot change" in done.stderr


def test_a_series_cannot_go_on_under_other_rules(paused):
    state = json.loads((paused / "series.json").read_bytes())
    state["settings"]["version"]["fingerprint"] = "0" * 64
    (paused / "series.json").write_text(json.dumps(state))

    done = invoke("resume", paused)
    assert done.returncode == 2 and "other rules" in done.stderr


def test_one_process_plays_a_series_at_a_time(paused):
    with locked(paused):
        done = invoke("resume", paused)
    assert done.returncode == 2 and "Another process" in done.stderr


def test_a_strangers_series_does_not_choose_the_address(paused, server, tmp_path, monkeypatch):
    monkeypatch.setenv("ARENA_CACHE_DIR", str(tmp_path / "another user's cache"))
    copy = shutil.copytree(paused, tmp_path / "download")
    refused = invoke("resume", copy)
    assert (refused.returncode, server.provider.count) == (2, 2)

    assert invoke("resume", copy, *settings(model__base_url=server.base_url())).returncode == 0


def test_a_run_in_a_series_is_not_trusted_beyond_the_series_config(paused, server):
    (journal,) = journals(paused)
    address = server.base_url().encode()
    journal.write_bytes(journal.read_bytes().replace(address, address + b"/other"))

    done = invoke("resume", paused)
    assert done.returncode == 3 and "model.base_url" in done.stderr
    assert (server.provider.count, server.provider.refusals) == (2, [])


def test_an_attempt_that_nothing_can_be_derived_from_is_named(paused):
    journal = journals(paused)[0]
    first, rest = journal.read_bytes().split(b"\n", 1)
    wrong = with_value(json.loads(first), ("event", "ticksPerSecond"), 0)
    journal.write_bytes(json.dumps(wrong).encode() + b"\n" + rest)
    done = invoke("resume", paused)
    assert done.returncode == 2 and f"{journal} is damaged" in done.stderr


@pytest.mark.parametrize("text", ["", "[]", '{"format": 1}', '{"format": 9}'])
def test_a_damaged_state_file_is_named(paused, text):
    (paused / "series.json").write_text(text)
    done = invoke("resume", paused)
    assert done.returncode == 2 and str(paused) in done.stderr
