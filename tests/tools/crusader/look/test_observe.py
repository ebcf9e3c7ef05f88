import pytest

from tests.support.castle import castle
from tools.content import Picture
from tools.controls import Moment, Notice


async def test_observe_waits_out_the_minimum_turn_and_says_so():
    async with castle() as town:
        seen = await town.call("observe")
        assert (seen["waitedGameSeconds"], town.reading.tick) == (8, 240)
        assert (seen["width"], seen["stats"]["date"]) == (1280, "July 1194")


@pytest.mark.parametrize(("seconds", "ticks"), [(0, 240), (20.5, 615)])
async def test_a_wait_lasts_what_was_asked_but_no_less_than_a_turn(seconds, ticks):
    async with castle() as town:
        played = await town.turn(("wait_and_observe", {"seconds": seconds, "screenshot": False}))
        assert town.reading.tick == ticks
        assert not any(isinstance(part, Picture) for part in played.results[0].content)


async def test_until_ends_a_wait_but_not_before_the_minimum_turn():
    async with castle(people=1) as town:
        met = await town.wait(300, until={"amount": "wood", "at_least": 1})
        assert (met["met"], met["waitedGameSeconds"]) == (True, 8)
        met = await town.wait(300, until={"amount": "population", "at_least": 8})
        assert (met["value"], met["waitedGameSeconds"] < 60) == (8, True)
        unmet = await town.wait(20, until={"amount": "iron", "at_least": 1})
        assert (unmet["met"], unmet["waitedGameSeconds"]) == (False, 20)


async def test_a_long_time_without_a_change_is_pointed_out():
    async with castle() as town:
        assert "note" not in await town.wait(170)
        assert "190 game seconds" in (await town.wait(20))["note"]
        await town.call("set_tax", level=4)
        assert "note" not in await town.wait(10)


async def test_old_messages_and_gaps_in_the_readings_are_counted():
    async with castle() as town:
        notices = town.seat.controls.notices
        notices += Notice(1, Moment(0, 0), "Old"), Notice(2, Moment(0, 0), "A gap", gap_ms=3000)
        seen = await town.wait(200)
        assert (seen["game_events"], seen["game_events_dropped"]) == ([], 1)
        assert seen["reader_unavailable_seconds"] == 3


@pytest.mark.parametrize("tool", ["status", "get_inventory", "map_overview"])
async def test_an_unreadable_game_is_unavailable_and_never_zeros(tool):
    async with castle() as town:
        await town.use("observe")
        town.device.blind = True
        await town.seat.controls.hold(2000)
        assert (await town.use(tool))["status"] == "unavailable"
        (text,) = await town.desk.look(screenshot=False)
        assert '"stats":{"status":"unavailable"}' in text.text
