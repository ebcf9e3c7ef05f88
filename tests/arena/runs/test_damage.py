"""Runs that were edited or damaged."""

import copy
import json
import math
import random
import shutil

import pytest

from actors.events import Notified
from actors.journal.files import EVENTS, REPLAY, JournalFiles, read_lines, to_line
from actors.journal.rehearsal import Rehearsal
from arena.config import config_from
from arena.series.folder import Folder
from arena.sweep.plan import cells_of
from tests.support.commands import invoke
from tests.support.mutating import WRONG, places_in, with_value
from tools.controls import Moment, Notice


def lines_of(run):
    return [line for _, line in read_lines(run / EVENTS)]


def rewrite(run, lines):
    (run / EVENTS).write_text("".join(json.dumps(line) + "\n" for line in lines), encoding="utf-8")


def last(lines, kind):
    return copy.deepcopy(next(line for line in reversed(lines) if line["event"]["type"] == kind))


def readers(out):
    """The commands that read a run without playing it, each with its options."""
    yield from (["score"], ["timing"], ["compare"])
    yield ["site", "--out", out / "site"]


def test_any_one_wrong_value_is_read_or_refused_in_words(run, tmp_path):
    lines = list({line["event"]["type"]: line for line in lines_of(run)}.values())
    places, rng = [place for place in places_in(lines) if len(place) <= 4], random.Random(0)
    for _ in range(60):
        rewrite(run, with_value(lines, rng.choice(places), rng.choice(WRONG)))
        for command, *options in readers(tmp_path):
            assert invoke(command, run, *options).returncode in (0, 2, 3)


def without_the_result(lines):
    return [line for line in lines if line["event"]["type"] != "final_observation"]


def with_a_step_of_no_known_status(lines):
    return with_value(lines, (0, "event", "notes", "plan"), [{"step": "Build", "status": 0.5}])


@pytest.mark.parametrize("damage", [without_the_result, with_a_step_of_no_known_status])
def test_a_journal_that_makes_no_sense_is_called_damage(run, tmp_path, damage):
    rewrite(run, damage(lines_of(run)))
    for command, *options in (*readers(tmp_path), ["resume"], ["verify"]):
        done = invoke(command, run, *options)
        assert "is damaged" in done.stdout + done.stderr, command


@pytest.mark.parametrize(
    ("place", "wrong"),
    [
        ((0, "event", "config", "model"), 0),
        ((0, "event", "ticksPerSecond"), 0),
        ((-1, "at"), 10**400),
        ((-1, "event", "longestStep"), {"x": None}),
    ],
    ids=["config", "rate", "time", "step"],
)
def test_a_value_that_nothing_can_be_derived_from_is_called_damage(run, place, wrong):
    rewrite(run, with_value(lines_of(run), place, wrong))
    for command, code in {"score": 2, "timing": 2, "resume": 2, "verify": 1}.items():
        done = invoke(command, run)
        assert (done.returncode, "is damaged" in done.stdout + done.stderr) == (code, True)
    assert "is damaged" in invoke("compare", run).stderr
    assert "is damaged" in invoke("publish", run, "--out", run.parent / "dataset").stderr


def test_a_call_that_is_nested_too_deeply_to_replay_is_called_damage(run, tmp_path):
    lines = lines_of(run)
    call = lines.index(last(lines, "tool_execution_start"))
    rewrite(run, with_value(lines, (call, "event", "args"), json.loads("[" * 600 + "]" * 600)))
    for command, *options in (["verify"], ["resume"], ["fork", "--turn=1", "--out", tmp_path]):
        done = invoke(command, run, *options)
        assert "is damaged" in done.stdout + done.stderr, command


def test_a_value_that_fits_no_column_of_a_dataset_is_called_damage(run, tmp_path):
    rewrite(run, with_value(lines_of(run), (0, "event", "series"), {"episode": "x"}))
    done = invoke("publish", run, "--out", tmp_path / "dataset")
    assert (done.returncode, "is damaged" in done.stderr) == (2, True)


def test_a_second_result_is_not_taken_for_the_one_that_was_replayed(run):
    lines = lines_of(run)
    forged = last(lines, "final_observation")
    forged["event"]["score"] = {"scale": "town", "parts": {"net_worth": 99.0}}
    rewrite(run, [*lines, forged])
    invoke("resume", run)  # would derive the other files again
    done = invoke("verify", run)
    assert (done.returncode, "only one result" in done.stdout) == (1, True)


def test_lines_after_the_result_change_no_figure(run, short_game):
    lines = lines_of(run)
    call, turn, end = (
        last(lines, k) for k in ("tool_execution_end", "turn_start", "attempt_ended")
    )
    call["event"]["result"]["details"]["stats"]["net_worth"] = 99_999
    turn["event"]["turn"], end["event"]["at"]["tick"] = 1, 60_000
    rewrite(run, [*lines, call, turn, end])
    assert invoke("resume", run, "--json").json == short_game | {"run_dir": str(run)}


def test_a_run_verifies_after_an_editor_has_saved_its_files(run):
    for name in (EVENTS, REPLAY, "episode.json", "results.json"):
        text = (run / name).read_text(encoding="utf-8")
        (run / name).write_text(text + "\n", encoding="utf-8-sig", newline="\r\n")
    assert invoke("verify", run).returncode == 0


def test_a_journal_cut_at_any_byte_keeps_its_whole_lines_and_can_be_added_to(tmp_path):
    first, second, added = {"n": 1}, {"text": "🏰\u2028\ud800"}, {"n": 3}
    whole = to_line(first) + to_line(second)
    for size in range(len(to_line(first)), len(whole) + 1):
        (tmp_path / EVENTS).write_bytes(whole[:size])
        kept = lines_of(tmp_path)
        assert kept == ([first, second] if size >= len(whole) - 1 else [first])
        files = JournalFiles(tmp_path)
        files.add_event(to_line(added), [])
        files.close()
        assert lines_of(tmp_path) == [*kept, added]


def test_a_missing_picture_is_named(run, tmp_path):
    lines = lines_of(run)
    rewrite(run, lines[: len(lines) // 2])
    shutil.rmtree(run / "images")
    done = invoke("fork", run, "--turn", 1, "--out", tmp_path / "forks")
    assert (done.returncode, str(run / "images") in done.stderr) == (2, True)
    stopped = invoke("resume", run, "--json").json
    assert (stopped["cause"], str(run / "images") in stopped["reason"]) == ("disk", True)


def test_a_game_message_just_before_a_kill_is_not_recorded_again():
    old, new = (Notified(Notice(cursor=n, at=Moment(n, n), text="No food.")) for n in (1, 2))
    rehearsal = Rehearsal([old])
    assert (rehearsal.meets(old), rehearsal.meets(new)) == (True, False)


def test_the_wait_for_a_request_that_was_given_up_is_the_models_time(run):
    lines = lines_of(run)
    asked, stopped = last(lines[:20], "inference_request_started"), last(lines, "clock_stopped")
    rewrite(run, [*lines[: lines.index(asked) + 1], stopped | {"at": asked["at"] + 200_000}])
    assert invoke("timing", run, "--json").json["seconds"]["model"] >= 200


@pytest.mark.parametrize("wrong", [10**400, math.inf], ids=["huge", "infinite"])
def test_a_sweeps_estimate_that_cannot_be_reckoned_with_is_called_damage(tmp_path, wrong):
    config = config_from({"model": {"id": "idle"}})
    folder = Folder.create("sweep", tmp_path, config)
    state = json.loads(folder.state_file.read_bytes())
    result = {"folder": cells_of(config)[0].name, "machine": None, "unrecorded_usd": wrong}
    folder.write(state | {"results": [result]})
    done = invoke("resume", folder.path)
    assert (done.returncode, "sweep.json is damaged" in done.stderr) == (2, True)
