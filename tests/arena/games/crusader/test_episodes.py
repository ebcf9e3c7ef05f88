"""Whole episodes against the stand-in, on the mock clock: the game's life, and every fault."""

import errno
import json
import shutil

import pytest
import trio

from actors import events
from actors.endings import BadInput, Cause, Outcome
from arena.games.crusader import attach, claims
from tests.standin.desktop import game_on
from tests.support.episodes import BEGIN, Played, calls, play, saying
from tests.support.mutating import WRONG, places_in, with_value
from tests.support.provider import Provider
from tools.inputs import LEFT, Button, Key, Move

START = "Oasis by the Sea benchmark start"
WAIT = calls(("wait_and_observe", {"seconds": 10}))
LONG_WAIT = calls(("wait_and_observe", {"seconds": 300}))
HOVEL = calls(("place_near", {"building": "Hovel", "anchor": "keep"}))


async def episode(desktop, *answers, then=WAIT, meanwhile=None, folder=None, **settings):
    """`meanwhile` is given what has been played so far, and a scope that stops the run."""
    script = saying(*answers, then=then)

    def brain(request):
        if desktop.alive() and not desktop.catch_up().town.paused:
            desktop.trespasses.append("a request while the game ran")
        return script(request)

    played, game = Played(Provider(brain)), game_on(desktop, **{"seconds": 30} | settings)
    async with trio.open_nursery() as nursery:
        with trio.CancelScope() as run:
            if meanwhile:
                nursery.start_soon(meanwhile, played, run)
            await play(game, brain, folder, played=played)
        nursery.cancel_scope.cancel()
    return played


async def in_play(desktop, played, seconds=2):
    while not played.all(events.ToolStart):
        await trio.sleep(0.05)
    await trio.sleep(seconds)
    assert not desktop.catch_up().town.paused


def with_fault(desktop, **faults):
    async def meanwhile(played, _):
        await in_play(desktop, played)
        for name, value in faults.items():
            setattr(desktop if hasattr(desktop, name) else desktop.game.faults, name, value)
        desktop.inputs.clear()

    return meanwhile


def remarks(played):
    return " ".join(remark.text for remark in played.all(events.Remark))


def assert_lost(played, words):
    assert played.ending.cause is Cause.GAME_LOST and played.result is None, played.ending
    assert words in played.ending.detail


@pytest.mark.parametrize("width", [1920, 2560, 1280])
async def test_the_game_is_launched_loaded_played_saved_and_closed(mock_time, desktop, width):
    desktop.width, desktop.height = width, width * 9 // 16
    before = desktop.installed.saved()
    played = await episode(desktop, BEGIN, WAIT, HOVEL)
    assert played.ending.outcome is Outcome.VALID
    assert 900 <= played.result.at.tick <= 906
    saves = desktop.installed.saved()
    own = json.loads(saves.pop("arena oasis 001.sav"))
    assert (own["net_worth"], own["buildings"]) == (played.result.stats["net_worth"], 7)
    assert saves == before and not desktop.alive() and not desktop.game.held


async def test_the_machine_is_kept_awake_for_as_long_as_the_game_is_open(mock_time, desktop):
    async with game_on(desktop).open(None, None):
        assert desktop.kept_awake
    assert not desktop.kept_awake


async def test_a_whole_game_from_the_benchmarks_start_is_scored_on_its_scale(mock_time, desktop):
    played = await episode(desktop, BEGIN, then=LONG_WAIT, seconds=None, fast_waits=True)
    assert played.result.score.scale == "crusader-bench"
    assert played.result.stats["net_worth"] == 1220 and played.result.score.total == 0
    assert 60_000 <= played.result.at.tick <= 60_006
    assert played.result.at.ms < 0.6 * 1_500_000  # what it takes at speed 40


async def test_after_a_fast_wait_the_game_is_back_at_its_pace(mock_time, desktop):
    speeds = []

    async def watch(played, _):
        await in_play(desktop, played, 12)
        speeds.append(desktop.game.speed)
        while not played.all(events.ToolEnd):
            await trio.sleep(0.02)
        speeds.append(desktop.game.speed)

    wait = calls(("wait_and_observe", {"seconds": 60}))
    played = await episode(desktop, BEGIN, wait, meanwhile=watch, seconds=70, fast_waits=True)
    assert speeds == [90, 40] and played.all(events.ToolEnd)[0].at.tick <= 1810


async def test_a_save_with_a_head_start_is_called_unscored_before_any_request(mock_time, desktop):
    desktop.installed.add_save("Mine", "oasis", facts={"gold": 9000})
    played = await episode(desktop, BEGIN, save="mine", seconds=5)
    kinds = [type(event) for event in played.events]
    assert kinds.index(events.ScaleChosen) < kinds.index(events.PreparationMessage)
    assert "9,000 gold, not 1,000" in played.all(events.ScaleChosen)[0].unscored


async def test_a_save_made_at_another_speed_is_brought_to_forty(mock_time, desktop):
    desktop.installed.add_save(START, "oasis", speed=75)
    played = await episode(desktop, BEGIN, seconds=5)
    assert played.ending.outcome is Outcome.VALID and desktop.game.speed == 40


@pytest.mark.parametrize(
    "settings, words",
    [
        ({"save": "Oasis by the See"}, f'Did you mean "{START}"'),
        ({"save": "The Sinkhole start"}, 'is on the map "The Sinkhole"'),
        ({"build_file": None}, "This build of the game is not known"),
    ],
)
async def test_the_wrong_save_or_build_costs_no_request(mock_time, desktop, settings, words):
    played = await episode(desktop, **settings)
    assert_lost(played, words)
    assert not played.all(events.PreparationMessage) and not desktop.alive()


async def test_a_save_that_a_search_would_confuse_with_another_is_refused(mock_time, desktop):
    desktop.installed.add_save(f"Copy of {START}", "oasis")
    assert_lost(await episode(desktop), "also finds the save")


async def test_a_bad_build_file_is_refused_before_anything_starts(mock_time, desktop):
    file = desktop.installed.build_file
    file.write_text(
        file.read_text(encoding="utf-8").replace("logic =", "logik ="), encoding="utf-8"
    )
    with pytest.raises(BadInput, match='Did you mean "logic"'):
        game_on(desktop)


async def test_a_game_at_its_main_menu_is_used_as_it_is(mock_time, desktop):
    desktop.launch()
    desktop.game.screen = "main"
    played = await episode(desktop, BEGIN, seconds=5)
    assert played.ending.outcome is Outcome.VALID and desktop.launches == 1


@pytest.mark.parametrize(
    "multiplayer, words", [(False, "not at its main menu"), (True, "multiplayer")]
)
async def test_a_map_that_the_user_is_playing_is_left_alone(mock_time, desktop, multiplayer, words):
    desktop.start_map()
    desktop.game.faults.multiplayer = multiplayer
    await trio.sleep(1)
    assert_lost(await episode(desktop), words)
    assert desktop.alive() and desktop.inputs == []


async def test_two_runs_never_share_the_game(mock_time, desktop):
    with attach.sole_use():
        assert_lost(await episode(desktop), "Another run")
    assert desktop.launches == 0


async def test_a_window_of_another_shape_gets_no_input(mock_time, desktop):
    desktop.height = 1200
    assert_lost(await episode(desktop), "1920 x 1200, which is not 16:9")
    assert desktop.inputs == []


@pytest.mark.parametrize("fault", [{"lost_pauses": 2}, {"late_pauses": 1}])
async def test_a_pause_that_is_lost_or_late_is_still_confirmed_before_the_request(
    mock_time, desktop, fault
):
    played = await episode(desktop, BEGIN, meanwhile=with_fault(desktop, **fault), seconds=60)
    assert played.ending.outcome is Outcome.VALID
    assert max(len(pause.pressed) for pause in played.all(events.PauseConfirmed)) >= 2


async def test_a_game_that_will_not_pause_ends_the_attempt_and_the_user_is_told(mock_time, desktop):
    played = await episode(
        desktop, BEGIN, meanwhile=with_fault(desktop, lost_pauses=99), seconds=99
    )
    assert_lost(played, "did not pause")
    assert "may still be running" in remarks(played)


async def test_a_short_stall_of_the_readings_is_waited_out(mock_time, desktop):
    async def stall(played, _):
        await in_play(desktop, played)
        desktop.game.faults.stalled = True
        await trio.sleep(4)
        desktop.catch_up().faults.stalled = False

    played = await episode(desktop, BEGIN, meanwhile=stall)
    assert played.ending.outcome is Outcome.VALID
    assert any(told.notice.gap_ms for told in played.all(events.Notified))


async def test_readings_that_never_come_back_give_no_score(mock_time, desktop):
    played = await episode(desktop, BEGIN, meanwhile=with_fault(desktop, stalled=True))
    assert_lost(played, "stopped publishing")
    assert "may still be running" in remarks(played)


async def test_focus_that_goes_is_taken_back_and_the_lost_ticks_are_recorded(mock_time, desktop):
    played = await episode(desktop, BEGIN, meanwhile=with_fault(desktop, focused=False), seconds=60)
    assert played.ending.outcome is Outcome.VALID
    (lost,) = played.all(events.TicksLost)
    assert 0 < lost.ticks <= 18 and lost.reason == "another window has the focus"
    assert desktop.inputs[:2] == [Key("k", True), Key("k", False)]  # the user's pause key


async def test_more_than_a_hundredth_of_the_budget_out_of_reach_is_infrastructure(
    mock_time, desktop
):
    played = await episode(desktop, BEGIN, meanwhile=covering(desktop, 2), seconds=60)
    assert_lost(played, "over 1% of the budget")
    assert 75 <= played.all(events.TicksLost)[0].ticks <= 95 and desktop.game.town.paused


@pytest.mark.parametrize(
    "fault, words",
    [
        ({"covered": True}, "Mail covers the game"),
        ({"focused": False, "gives_focus": False}, "focus"),
    ],
)
async def test_nothing_is_sent_to_a_window_that_stays_out_of_reach(
    mock_time, desktop, fault, words
):
    played = await episode(desktop, BEGIN, meanwhile=with_fault(desktop, **fault), seconds=300)
    assert_lost(played, words)
    assert desktop.inputs == [] and "may still be running" in remarks(played)


async def test_a_paused_game_waits_for_its_window_at_no_cost_and_says_why(mock_time, desktop):
    async def cover(played, _):
        while not (desktop.game and desktop.game.town and desktop.game.town.paused):
            await trio.sleep(0.005)
        desktop.covered = True
        await trio.sleep(25)
        desktop.covered = False

    played = await episode(desktop, BEGIN, meanwhile=cover, seconds=300, then=LONG_WAIT)
    assert played.ending.outcome is Outcome.VALID
    assert sum(lost.ticks for lost in played.all(events.TicksLost)) == 0
    assert any("Mail covers" in shown.waiting_for for shown in played.all(events.Progress))


@pytest.mark.parametrize("fault", [{"multiplayer": True}, {"network_mode": 1}])
async def test_a_game_that_turns_multiplayer_is_sent_nothing_more(mock_time, desktop, fault):
    played = await episode(desktop, BEGIN, meanwhile=with_fault(desktop, **fault))
    assert_lost(played, "multiplayer")
    assert desktop.inputs == [] and desktop.alive() and "may still be running" in remarks(played)


async def test_a_game_that_dies_gives_no_score(mock_time, desktop):
    played = await episode(desktop, BEGIN, meanwhile=with_fault(desktop, dead=True))
    assert played.ending.cause is Cause.GAME_LOST and played.result is None


async def test_another_save_loaded_in_mid_game_gives_no_score(mock_time, desktop):
    async def reload(played, _):
        await in_play(desktop, played)
        desktop.game.load(desktop.installed.saves / f"{START}.sav")

    assert_lost(await episode(desktop, BEGIN, meanwhile=reload), "Another map or save")


@pytest.mark.parametrize("mib_a_minute, ends", [(300, True), (60, False)])
async def test_a_stalled_collector_ends_the_attempt_and_the_game(
    mock_time, desktop, mib_a_minute, ends
):
    desktop.leak_mib_a_minute = mib_a_minute
    played = await episode(desktop, BEGIN, then=LONG_WAIT, seconds=270)
    assert ("garbage collector has stalled" in played.ending.detail) == ends
    assert (played.result is None) == ends and not desktop.alive()


async def test_in_the_options_menu_no_click_is_sent_and_the_menu_is_closed(mock_time, desktop):
    async with game_on(desktop).open(None, None) as device:
        desktop.game.screen = "options"
        await trio.sleep(0.1)
        desktop.inputs.clear()
        for event in (Move(958, 298), Button(LEFT, True), Button(LEFT, False), Key("h", True)):
            await device.send(event)
        assert desktop.inputs == []
        assert "options menu" in (await device.read()).reason
        assert (await device.read()).tick and desktop.game.screen == "play"


async def test_a_slip_in_the_save_dialog_leaves_the_start_save_as_it_was(
    mock_time, desktop, caplog
):
    before = desktop.installed.saved()
    played = await episode(desktop, BEGIN, meanwhile=with_fault(desktop, deaf_name_field=True))
    assert played.ending.outcome is Outcome.VALID and desktop.installed.saved() == before
    assert "put back" in caplog.text and "could not be saved" in caplog.text


async def test_a_start_save_that_cannot_be_protected_is_not_played(mock_time, desktop, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(shutil, "copy2", full)
    played = await episode(desktop)
    assert played.ending.cause is Cause.DISK and "spare copy" in played.ending.detail
    assert not played.all(events.PreparationMessage) and not desktop.alive()


async def test_an_earlier_result_is_not_overwritten(mock_time, desktop):
    desktop.installed.add_save("Arena Oasis 001", "oasis")
    before = desktop.installed.saved()
    await episode(desktop, BEGIN, seconds=5)
    assert desktop.installed.saved().items() - before.items() == {
        ("arena oasis 002.sav", desktop.installed.saved()["arena oasis 002.sav"])
    }


async def stopped(desktop, folder):
    async def stop(played, run):
        while not (played.all(events.ToolStart) and desktop.game.held):
            await trio.sleep(0.01)
        run.cancel()

    await episode(desktop, BEGIN, HOVEL, meanwhile=stop, folder=folder)


async def test_a_stopped_run_leaves_the_game_paused_and_is_resumed_there(
    mock_time, desktop, tmp_path
):
    await stopped(desktop, tmp_path)
    assert desktop.alive() and desktop.catch_up().town.paused and not desktop.game.held
    await trio.sleep(600)
    played = await episode(desktop, folder=tmp_path)
    assert played.ending.outcome is Outcome.VALID and desktop.launches == 1
    assert 900 <= played.result.at.tick <= 906 and not desktop.alive()


def covering(desktop, seconds, *, then_stop=False):
    async def cover(played, run):
        await in_play(desktop, played)
        desktop.covered = True
        await trio.sleep(seconds)
        desktop.covered = False
        if then_stop:
            await trio.sleep(3)
            run.cancel()

    return cover


async def test_a_game_that_lost_too_many_ticks_cannot_be_resumed_to_a_score(
    mock_time, desktop, tmp_path
):
    first = await episode(desktop, BEGIN, meanwhile=covering(desktop, 2), folder=tmp_path)
    assert_lost(first, "over 1%")
    assert_lost(await episode(desktop, folder=tmp_path), "been closed")


async def test_lost_ticks_add_up_over_attempts(mock_time, desktop, tmp_path):
    meanwhile = covering(desktop, 1.5, then_stop=True)
    first = await episode(desktop, BEGIN, meanwhile=meanwhile, folder=tmp_path, seconds=300)
    second = await episode(desktop, meanwhile=covering(desktop, 1.5), folder=tmp_path, seconds=300)
    (before,), (after,) = first.all(events.TicksLost), second.all(events.TicksLost)
    assert max(before.ticks, after.ticks) < 90  # each is within the limit
    assert_lost(second, "over 1%")


async def test_a_run_stopped_before_play_began_takes_up_its_game_too(mock_time, desktop, tmp_path):
    with pytest.raises(KeyError):
        async with game_on(desktop).open(tmp_path, None) as device:
            await device.press("p")
            await trio.sleep(1)
            await device.read()
            raise KeyError
    played = await episode(desktop, BEGIN, folder=tmp_path, seconds=5)
    assert played.ending.outcome is Outcome.VALID and desktop.launches == 1


@pytest.mark.parametrize("since, words", [("played", "has run on"), ("restarted", "been closed")])
async def test_a_game_that_is_not_as_it_was_left_is_not_resumed(
    mock_time, desktop, tmp_path, since, words
):
    await stopped(desktop, tmp_path)
    if since == "restarted":
        desktop.start_map()
    for _ in range(2):
        desktop.catch_up().send(Key("k", True))
        await trio.sleep(1)
    assert_lost(await episode(desktop, folder=tmp_path), words)
    assert desktop.alive()


async def lost_while_covered(desktop, folder):
    meanwhile = with_fault(desktop, covered=True)
    played = await episode(desktop, BEGIN, meanwhile=meanwhile, folder=folder, seconds=300)
    assert_lost(played, "Mail covers")
    desktop.covered = False
    await trio.sleep(1)


async def test_a_lost_game_that_has_run_on_makes_way_for_the_retry(mock_time, desktop, tmp_path):
    await lost_while_covered(desktop, tmp_path)
    assert_lost(await episode(desktop, folder=tmp_path, seconds=300), "has run on")
    played = await episode(desktop, BEGIN, seconds=5)
    assert played.ending.outcome is Outcome.VALID and desktop.launches == 2


@pytest.mark.parametrize("since", ["Arena exited", "another save", "multiplayer"])
async def test_a_lost_game_that_somebody_may_be_playing_is_left_open(
    mock_time, desktop, tmp_path, monkeypatch, since
):
    await lost_while_covered(desktop, tmp_path)
    if since == "Arena exited":
        monkeypatch.setattr(claims, "_this_arena", lambda: (1, 2.5))
    elif since == "another save":
        desktop.game.load(desktop.installed.saves / "The Sinkhole start.sav")
    desktop.game.faults.multiplayer = since == "multiplayer"
    assert (await episode(desktop, folder=tmp_path, seconds=300)).ending.cause is Cause.GAME_LOST
    words = "multiplayer" if since == "multiplayer" else "Close it or quit to that menu"
    assert_lost(await episode(desktop), words)
    assert desktop.alive()


async def test_a_damaged_claim_gives_no_traceback(mock_time, desktop, tmp_path):
    await stopped(desktop, tmp_path)
    good = json.loads((tmp_path / claims.FILE).read_bytes())
    assert claims.find(tmp_path, desktop).first_tick == good["first_tick"]
    for damaged in (
        *WRONG[1:],
        *(with_value(good, at, x) for at in places_in(good) for x in WRONG),
    ):
        (tmp_path / claims.FILE).write_text(json.dumps(damaged), encoding="utf-8")
        found = claims.find(tmp_path, desktop)
        assert found is None or isinstance(found.first_tick, int)
