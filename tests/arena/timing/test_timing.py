import json
import time

import trio

from actors import events
from actors.events import Stamp
from actors.journal.files import Entry
from arena.timing.instruments import instruments
from arena.timing.report import pauses
from arena.timing.stalls import STALLS, StallWatch
from arena.timing.trace import TRACE, Trace
from tests.support.commands import CONFIG, invoke, settings
from tests.support.episodes import BEGIN, PRESS, play, saying
from tests.support.toy import Toy, toy_game


def tracks(folder):
    """Those that have something on them."""
    trace = json.loads((folder / TRACE).read_bytes())
    names = {item["tid"]: item["args"]["name"] for item in trace if item["name"] == "thread_name"}
    return {names[item["tid"]] for item in trace if item["ph"] == "X"}, trace


async def test_a_late_pause_heads_the_list(mock_time):
    toy = Toy(pause_delays=[0, 0, 0, 0, 0, 0, 0.5])
    played = await play(toy_game(toy), saying(BEGIN, PRESS, PRESS, PRESS))
    worst, second, *_ = pauses(Entry(0, event) for event in played.events)
    assert (worst["after_turn"], worst["ticks"], worst["presses"]) == (2, 20, 1)
    assert 500 <= worst["ms"] <= 520
    assert second["ticks"] == 0


async def test_the_task_that_holds_the_event_loop_is_named_and_traced(tmp_path):
    async def hog():
        await trio.sleep(0.01)
        time.sleep(0.6)
        await trio.lowlevel.checkpoint()

    with instruments(tmp_path, trace=True) as probes:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(hog, name="hog")
        names, trace = tracks(tmp_path)  # whole already, as a kill would find it
    assert probes.longest_step()["task"] == "hog"
    assert names == {"other tasks"}
    assert any(item["name"] == "hog" and item["dur"] >= 600_000 for item in trace)


def test_the_main_task_is_called_that_whatever_its_function(tmp_path):
    async def some_function():
        with instruments(tmp_path, trace=False) as probes:
            time.sleep(0.05)
            await trio.lowlevel.checkpoint()
        return probes.longest_step()["task"]

    assert trio.run(some_function) == "main"


async def test_a_pause_is_drawn_where_it_happened_though_the_journal_hears_late(tmp_path):
    async def clock():
        time.sleep(0.02)

    with instruments(tmp_path, trace=True) as probes:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(clock, name="clock")
        time.sleep(0.05)
        for watch in probes.watchers:
            watch(Entry(0, events.PauseConfirmed(Stamp(0, 0), (), Stamp(20, 0), at=None)))
    ends = {item["name"]: item["ts"] + item["dur"] for item in tracks(tmp_path)[1] if "dur" in item}
    assert ends["pause"] == ends["step"]


def test_a_trace_is_bounded_and_spans_attempts(tmp_path):
    for attempt in ("first", *["later"] * 200):
        trace = Trace(tmp_path, most_bytes=20_000)
        trace.watch(Entry(0, events.ToolStart("id", attempt, {})))
        trace.watch(Entry(0, events.ToolEnd(type("Result", (), {"is_error": False}), None, None)))
        trace.close()
    assert 19_000 < (tmp_path / TRACE).stat().st_size <= 20_000
    assert {"first", "later"} <= {item["name"] for item in tracks(tmp_path)[1]}


def test_a_traced_episode_has_a_track_for_each_actor_and_says_where_its_time_went(tmp_path):
    options = settings(game__seconds=30, run__video="false")
    folder = invoke("episode", CONFIG, *options, "--trace", "--json", "--out", tmp_path).json[
        "run_dir"
    ]
    names, trace = tracks(tmp_path / folder)
    assert {"clock", "reader", "recorder", "player", "model", "journal"} <= names
    assert {"pauses", "requests", "tools"} <= names
    assert any(item["ph"] == "C" for item in trace)
    timing = invoke("timing", folder, "--json").json
    assert list(timing["seconds"]) == ["model", "retries", "game", "tools", "harness"]
    assert timing["seconds"]["game"] > 0 == timing["ticks_lost"]
    assert timing["worst_pauses"][0]["ms"] > 0


async def test_a_run_without_progress_logs_every_tasks_stack(tmp_path):
    async def stuck_on_something():
        await trio.sleep_forever()

    log = tmp_path / STALLS
    async with trio.open_nursery() as nursery:
        nursery.start_soon(stuck_on_something)
        await trio.testing.wait_all_tasks_blocked()
        with StallWatch(tmp_path, seconds=0.05):
            while not log.exists() or "most recent call first" not in log.read_text():
                time.sleep(0.01)  # the event loop itself is what is stuck
        nursery.cancel_scope.cancel()
    assert "in stuck_on_something" in log.read_text()
