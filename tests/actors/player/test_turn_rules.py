import pytest

from actors import events
from actors.endings import Cause, Outcome
from tests.support.episodes import BEGIN, PRESS, SILENT, calls, play, saying, text_of
from tests.support.provider import Answer
from tests.support.seat import seated
from tests.support.toy import toy_game
from tools.content import Picture

READ = ("notebook_read", {})
CUT_OFF = Answer("Long thoughts", (("press", {}),), cut_off=True)


def shown(played):
    if not played.observation:
        return None
    return "screenshot" if any(isinstance(p, Picture) for p in played.observation) else "text"


@pytest.mark.parametrize(
    ("reply", "ticks", "then"),
    [
        ([READ], 0, None),
        ([("press", {})], 240, "text"),  # the minimum turn
        ([("press", {"by_pixel": True})], 240, "screenshot"),
        ([("press", {"hold_ms": 5000})], 200 + 150, "text"),  # the default wait, after the action
        ([("press", {}), ("wait", {"seconds": 2})], 240, "text"),
        ([("press", {}), ("wait", {"seconds": 10})], 4 + 300, None),
        ([("wait", {"seconds": 10}), ("press", {})], 300 + 4 + 150, "text"),
        ([], 240, "screenshot"),
    ],
)
async def test_the_end_of_a_turn_follows_the_table(mock_time, reply, ticks, then):
    async with seated(toy_game()) as seat:
        played = await seat.turn(*reply)
        assert (seat.device.tick, shown(played)) == (ticks, then)


async def test_reading_tools_run_paused_until_another_tool_comes(mock_time):
    async with seated(toy_game()) as seat:
        await seat.turn(READ, READ)
        assert seat.device.paused
        await seat.turn(READ, ("press", {}))
        assert not seat.device.paused


async def test_game_time_passes_from_the_twelfth_reply_that_only_reads(mock_time):
    async with seated(toy_game()) as seat:
        for _ in range(11):
            await seat.turn(READ)
        assert seat.device.tick == 0
        for turn in (1, 2):
            assert shown(await seat.turn(READ)) == "text"
            assert seat.device.tick == 240 * turn


async def test_the_ninth_action_of_a_reply_is_refused(mock_time):
    async with seated(toy_game()) as seat:
        played = await seat.turn(*[("press", {})] * 9, READ)
        assert [result.is_error for result in played.results] == [False] * 8 + [True, False]
        assert seat.device.presses == 8


async def test_the_last_result_of_a_reply_always_tells_the_time(mock_time):
    async with seated(toy_game()) as seat:
        first, last = (await seat.turn(READ, READ)).results
        assert "time left" not in text_of(first)
        assert text_of(last).endswith("Game time left: 1 min 40 s")


@pytest.mark.parametrize(
    ("call", "says"),
    [
        (("pres", {}), 'Did you mean "press"?'),
        (("press", '{"hold_ms": '), "not a JSON object"),
        (("press", [1]), "must be an object"),
        (("press", {"hold": 1}), 'Did you mean "hold_ms"?'),
        (("wait", {}), "seconds is required"),
        (("wait", {"seconds": 301}), "at most 300"),
        (("wait", {"seconds": True}), "must be a number"),
    ],
)
async def test_a_malformed_call_is_an_error_that_says_how_to_mend_it(mock_time, call, says):
    async with seated(toy_game()) as seat:
        (result,) = (await seat.turn(call)).results
        assert result.is_error
        assert says in text_of(result)
        assert seat.device.tick == 0


async def test_the_budget_cuts_a_call_short_and_every_call_gets_a_result(mock_time):
    reply = calls(("wait", {"seconds": 300}), ("press", {}))
    played = await play(toy_game(), saying(BEGIN, reply))
    assert (played.ending.outcome, played.result.at.tick) == (Outcome.VALID, 3000)
    assert played.result.stats == {"presses": 0}
    assert len(played.results) == 2


async def test_four_replies_without_a_call_are_the_models_failure(mock_time):
    played = await play(toy_game(), saying(BEGIN, then=SILENT))
    assert played.ending.cause is Cause.NO_TOOL_CALLS
    assert (played.result.at.tick, played.result.score) == (3 * 240, None)


async def test_a_call_ends_a_run_of_silent_replies(mock_time):
    played = await play(toy_game(), saying(BEGIN, *[SILENT] * 3, PRESS, *[SILENT] * 3))
    assert played.ending.outcome is Outcome.VALID


async def test_a_fourth_silent_reply_with_five_seconds_left_plays_the_budget_out(mock_time):
    played = await play(toy_game(seconds=29), saying(BEGIN, then=SILENT))
    assert (played.ending.outcome, played.result.at.tick) == (Outcome.VALID, 29 * 30)
    assert len(played.all(events.TurnStart)) == 4
    assert played.result.score is not None


async def test_a_reply_cut_off_inside_its_calls_is_dropped_and_asked_again(mock_time):
    played = await play(toy_game(), saying(BEGIN, CUT_OFF, CUT_OFF, PRESS, CUT_OFF))
    assert (played.ending.outcome, played.result.stats) == (Outcome.VALID, {"presses": 1})
    assert "output limit" in played.provider.requests[2].last_text
    assert b"Long thoughts" not in played.provider.requests[-1].raw


async def test_the_third_cut_off_reply_in_a_turn_is_the_models_failure(mock_time):
    played = await play(toy_game(), saying(BEGIN, then=CUT_OFF))
    assert (played.ending.cause, played.result.stats) == (Cause.CUT_OFF, {"presses": 0})
    assert played.provider.count == 4


async def test_preparation_is_asked_again_twice_at_most(mock_time):
    eager = Answer("BEGIN", (("press", {}),))
    played = await play(toy_game(), saying(SILENT, eager, Answer("**BEGIN**")))
    assert (played.ending.outcome, played.result.stats) == (Outcome.VALID, {"presses": 0})
    played = await play(toy_game(), saying(then=SILENT))
    assert (played.ending.cause, played.provider.count) == (Cause.NO_BEGIN, 3)
