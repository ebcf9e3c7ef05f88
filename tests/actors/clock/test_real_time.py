"""A free-running game, on the mock clock."""

import pytest
import trio

from actors import events
from actors.endings import Cause, Ended, Outcome
from actors.permits import NeverPaused
from tests.support.episodes import BEGIN, PRESS, play, saying
from tests.support.provider import Fault, Provider
from tests.support.seat import seated
from tests.support.toy import SteppedToy, Toy, toy_game


def of(kind, seat):
    return [event for event in seat.events if isinstance(event, kind)]


async def ending_of(awaitable):
    with pytest.raises(Ended) as raised:
        await awaitable
    return raised.value.ending


async def test_ten_minutes_of_thinking_cost_no_game_time(mock_time):
    async with seated(toy_game(Toy(first_tick=343))) as seat:
        await trio.sleep(600)
        await seat.controls.pause()
        assert (seat.device.tick, seat.controls.now.tick) == (343, 0)


@pytest.mark.parametrize("lag", [0, 0.03, 0.1])
async def test_the_budget_is_passed_by_no_more_than_the_pause_keys_own_lag(mock_time, lag):
    toy = Toy(pause_delays=[lag] * 100)
    played = await play(toy_game(toy), saying(BEGIN))
    assert played.ending.outcome is Outcome.VALID
    assert 0 <= played.result.at.tick - 3000 <= lag * 40 + 1
    assert toy.paused


async def test_a_lost_pause_press_is_made_again(mock_time):
    async with seated(toy_game(Toy(pause_delays=[0, 0, None]))) as seat:
        await seat.controls.run()
        await seat.controls.pause()
        assert seat.device.paused
        await seat.controls.hold(0)
        assert len(of(events.PauseConfirmed, seat)[-1].pressed) == 2


async def test_a_late_pause_press_is_waited_for_and_not_repeated(mock_time):
    async with seated(toy_game(Toy(pause_delays=[2.5]))) as seat:
        await trio.sleep(10)
        assert (seat.device.paused, seat.device.pause_presses) == (True, 1)


async def test_a_press_that_lands_after_its_repeat_does_not_leave_the_game_running(mock_time):
    async with seated(toy_game(Toy(pause_delays=[4, 0]))) as seat:
        paused_at = seat.device.tick
        await trio.sleep(10)
        assert (seat.device.paused, seat.device.tick) == (True, paused_at)


async def test_a_game_that_will_not_pause_is_never_asked_about(mock_time):
    played = await play(toy_game(Toy(pause_delays=[None] * 9)), saying(BEGIN))
    assert (played.ending.cause, played.provider.count) == (Cause.GAME_LOST, 0)
    assert "may still be running" in played.all(events.Remark)[0].text


async def test_the_pause_key_is_never_pressed_blind(mock_time):
    async with seated(toy_game(Toy())) as seat:
        await seat.controls.run()
        presses, seat.device.readable = seat.device.pause_presses, False
        assert "the toy is hidden" in (await ending_of(seat.controls.pause())).detail
        assert seat.device.pause_presses == presses


async def test_a_game_resumed_by_hand_is_paused_again_and_the_ticks_are_recorded(mock_time):
    async with seated(toy_game(Toy())) as seat:
        seat.device.toggle(0.1)
        await trio.sleep(60)
        assert seat.device.paused
        assert 0 < sum(lost.ticks for lost in of(events.TicksLost, seat)) == seat.device.tick < 10


async def test_losing_over_a_hundredth_of_the_budget_ends_the_attempt(mock_time):
    async with seated(toy_game(Toy(pause_delays=[0, 2]))) as seat:
        seat.device.toggle()
        await trio.sleep(60)
        assert "over 1%" in (await ending_of(seat.controls.run())).detail


async def test_a_game_paused_by_hand_during_a_wait_is_resumed(mock_time):
    async with seated(toy_game(Toy())) as seat:
        seat.device.toggle(1)
        await seat.call("wait", seconds=20)
        assert 600 <= seat.controls.now.tick <= 605


async def test_another_map_ends_the_attempt(mock_time):
    async with seated(toy_game(Toy())) as seat:
        seat.device.world = 2
        assert (await ending_of(seat.call("press"))).cause is Cause.GAME_LOST


async def test_an_unreadable_game_gives_no_reading_and_then_a_notice_of_the_gap(mock_time):
    async with seated(toy_game(Toy())) as seat:
        await seat.controls.run()
        seat.device.readable = False
        assert await seat.controls.read() is None
        await seat.controls.hold(1000)
        seat.device.readable = True
        assert await seat.controls.read() is not None
        assert [notice.gap_ms for notice in seat.controls.notices] == [2500]


async def test_a_message_is_noticed_once_each_time_that_it_appears(mock_time):
    async with seated(toy_game(Toy())) as seat:
        for shown in (["A"], ["A", "B"], ["B"], ["A", "B"]):
            seat.device.messages = tuple(shown)
            await seat.controls.hold(300)
        assert [notice.text for notice in seat.controls.notices] == ["A", "B", "A"]


async def test_a_stop_in_the_middle_of_a_press_releases_the_key_and_pauses(mock_time):
    toy = Toy()
    with trio.move_on_after(5):
        async with seated(toy_game(toy)) as seat:
            await seat.call("press", hold_ms=60_000)
    assert (toy.presses, toy.held, toy.paused) == (1, set(), True)


async def test_a_permit_that_went_back_to_the_clock_asks_no_model(mock_time):
    from actors.model.asking import Ask, Purpose

    async with seated(toy_game(Toy())) as seat:
        permit = await seat.controls.pause()
        await seat.controls.run()
        with pytest.raises(RuntimeError, match="may be running"):
            Ask(permit, Purpose.GAMEPLAY, (), seat.desk.notes)


async def test_a_game_that_never_pauses_runs_on_but_is_read_at_its_budget(mock_time):
    game = toy_game(Toy(), pauses=False)
    async with seated(game) as seat:
        assert await seat.controls.pause() == NeverPaused()
    provider = Provider(saying(BEGIN, then=PRESS), faults={1: Fault("slow", seconds=200)})
    played = await play(toy_game(Toy(), pauses=False), provider)
    assert (played.ending.outcome, played.result.at.tick) == (Outcome.VALID, 3000)
    assert played.result.stats == {"presses": 0}


@pytest.mark.parametrize("toy", [Toy, SteppedToy])
async def test_a_wait_in_a_game_that_stays_unreadable_ends_the_attempt(mock_time, toy):
    async with seated(toy_game(toy())) as seat:
        await seat.controls.run()
        seat.device.readable = False
        assert "no progress" in (await ending_of(seat.controls.wait(60))).detail
