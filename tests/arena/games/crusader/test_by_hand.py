"""A person's game of the retail game's stand-in, in its own window."""

import contextlib
import json

import attrs
import pytest
import trio

from actors.endings import BadInput, Ended, Outcome
from actors.events import ByHand, FinalObservation, OffPace, Remark, ScaleChosen
from actors.journal.codec import encode
from actors.journal.files import EVENTS, read_entries, to_line
from actors.past import opening
from arena.reference import persons_game
from arena.runs.playing import past_of
from arena.web.host import Mode
from tests.standin import machines
from tests.standin.desktop import game_on
from tests.standin.machines import eventually
from tests.support.serving import hosted
from tools.inputs import Key

PAUSE = "k"  # as the stand-in's user has bound it


@contextlib.asynccontextmanager
async def in_their_hands(desktop, folder):
    """Seven seconds of a game that is on the scale. It is paused, and begun or resumed."""
    game = attrs.evolve(game_on(desktop), budget_ticks=280)
    if not (folder / EVENTS).exists():
        first = encode(opening(game, "test", "human", config={"game": {"map": "oasis"}}))
        (folder / EVENTS).write_bytes(to_line({"at": 0, "event": first}))
    past = past_of(folder, list(read_entries(folder)))
    async with hosted(game, Mode.HUMAN, past, folder=folder) as table:
        notes = len(table.all(ByHand))
        while len(table.all(ByHand)) == notes:
            await trio.sleep(0.1)
        await trio.sleep(0.1)
        desktop.inputs.clear()
        yield table


async def they_press(desktop, *keys, then=0):
    for key in keys:
        desktop.catch_up().send(Key(key, True))
        desktop.game.send(Key(key, False))
    await trio.sleep(then)


async def played_out(table):
    while table.ending is None:
        await trio.sleep(1)
    assert table.ending.outcome is Outcome.VALID
    return table.all(FinalObservation)[0]


def ticks_off_pace(table):
    return sum(stretch.ticks for stretch in table.all(OffPace))


@pytest.mark.parametrize(("keys", "back", "speed"), [("=", "-", 45), ("------", "=", 10)])
async def test_a_speed_that_they_change_is_put_back_and_a_slip_costs_no_score(
    mock_time, desktop, tmp_path, keys, back, speed
):
    async with in_their_hands(desktop, tmp_path) as table:
        await they_press(desktop, PAUSE, then=2)
        await they_press(desktop, *keys, then=0.2 * len(keys) + 0.1)
        assert desktop.catch_up().speed == 40 and not desktop.game.town.paused
        await trio.sleep(2)
        assert desktop.inputs == [Key(back, True), Key(back, False)] * len(keys)
        assert (await played_out(table)).score is not None
    assert 0 < ticks_off_pace(table) <= 8 * len(keys) + 4
    assert [f"changed to {speed}," in remark.text for remark in table.all(Remark)] == [True]


async def test_a_speed_that_is_changed_in_a_pause_costs_no_tick(mock_time, desktop, tmp_path):
    async with in_their_hands(desktop, tmp_path) as table:
        await they_press(desktop, *"=" * 10, then=3)
        assert desktop.catch_up().speed == 40 and desktop.game.town.paused
        await they_press(desktop, PAUSE, then=1)
    assert ticks_off_pace(table) == 0


async def test_a_game_that_stays_at_another_speed_has_no_score_and_is_no_reference(
    mock_time, desktop, tmp_path
):
    async with in_their_hands(desktop, tmp_path) as table:
        desktop.game.faults.deaf_to = ("-",)
        await they_press(desktop, *"=" * 10, then=1)
        await they_press(desktop, PAUSE)
        result = await played_out(table)
    assert result.score is None and ticks_off_pace(table) == result.at.tick
    assert f"{result.at.tick} ticks ran at another speed" in table.all(ScaleChosen)[-1].unscored
    with pytest.raises(BadInput, match="ran at another speed"):
        persons_game(tmp_path, {"map": "oasis"})


async def test_a_stop_and_a_resume_wipe_out_no_tick_at_another_speed(mock_time, desktop, tmp_path):
    for _ in range(2):
        async with in_their_hands(desktop, tmp_path):
            desktop.game.faults.deaf_to = ("-",)
            await they_press(desktop, "=", PAUSE, then=2.5)
        desktop.game.faults.deaf_to = ()
    async with in_their_hands(desktop, tmp_path) as table:
        await they_press(desktop, PAUSE)
        assert (await played_out(table)).score is None
    assert 220 <= ticks_off_pace(table) <= 250


async def test_a_person_who_leaves_the_window_is_not_pulled_back(mock_time, desktop, tmp_path):
    async with in_their_hands(desktop, tmp_path) as table:
        await they_press(desktop, "=")
        desktop.focused = False
        await trio.sleep(2)
        with pytest.raises(Ended, match="not in front"):
            await table.host.window.device.grab(None)  # as for a watcher, or the video
        assert not desktop.focused and desktop.inputs == []
        desktop.focused = True
        await trio.sleep(0.5)
        assert desktop.catch_up().speed == 40


def recorded(root, kind):
    runs = root.glob("runs/[!.]*")
    return [e.event for run in runs for e in read_entries(run) if isinstance(e.event, kind)]


def press_for_real(display, keysym):
    from Xlib import XK, X  # imports only on Linux
    from Xlib.display import Display
    from Xlib.ext.xtest import fake_input

    desktop = Display(display)
    for edge in (X.KeyPress, X.KeyRelease):
        fake_input(desktop, edge, desktop.keysym_to_keycode(XK.string_to_keysym(keysym)), 100)
    desktop.sync()
    desktop.close()


@pytest.mark.realtime
def test_it_waits_for_the_person_then_runs_to_its_budget_and_is_recorded_as_human(tmp_path):
    with machines.xorg(1280) as display, machines.proton(tmp_path, display, 1280) as machine:
        process = machine.start("serve", machine.config("seconds = 10"), "--human", "--port", 0)
        try:
            eventually(lambda: len(recorded(tmp_path, ByHand)) >= 2)  # five seconds, still paused
            assert not recorded(tmp_path, FinalObservation)
            press_for_real(display, "minus")
            eventually(lambda: any("to 35" in said.text for said in recorded(tmp_path, Remark)))
            press_for_real(display, PAUSE)
            eventually(lambda: list(tmp_path.glob("runs/*/results.json")))
        finally:
            process.kill()
            process.communicate()
    (results,) = (json.loads(path.read_bytes()) for path in tmp_path.glob("runs/*/results.json"))
    assert (results["kind"], results["player"]) == ("human", "a person")
    assert results["game"]["ticks"] >= 300
    assert recorded(tmp_path, FinalObservation)[0].ending.outcome == "valid"
    assert sum(stretch.ticks for stretch in recorded(tmp_path, OffPace)) < 300  # it was put back
