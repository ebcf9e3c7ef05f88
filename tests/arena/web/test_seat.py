"""Outside play on the mock clock: the queue, a person's pace, and the record of both."""

import attrs
import pytest
import trio

from actors import events
from actors.endings import Cause
from actors.episode import Episode, replay
from actors.game import Keys
from actors.past import Past
from arena.web.host import Mode
from arena.web.play import person, screenshots, seat
from arena.web.refusal import Refusal
from tests.support.serving import hosted
from tests.support.toy import Toy, toy_game
from tools.content import Picture
from tools.inputs import Key

pytestmark = pytest.mark.usefixtures("no_threads")
PRESS, WAIT_OUT = ("press", {}), ("wait", {"seconds": 300})


async def difference(game, recorded):
    """The inputs are not kept here, so the events alone are compared."""
    found = await replay(Episode(game=game, past=Past(recorded), source=None))
    return None if found and "replay.jsonl ends" in found else found


async def tap(table, name, seconds=0.1):
    table.host.seat.person.send("page", Key(name, True))
    await trio.sleep(seconds)
    table.host.seat.person.send("page", Key(name, False))
    await trio.sleep(0.1)


async def refusal_of(awaitable):
    with pytest.raises(Refusal) as caught:
        await awaitable
    return caught.value


@pytest.mark.parametrize("device", [None, Toy], ids=["stepped", "real time"])
async def test_an_hour_between_calls_costs_no_game_time(autojump_clock, device):
    async with hosted(toy_game(device and device()), Mode.AGENT) as table:
        await table.turn(PRESS)
        before = table.tick
        await trio.sleep(3600 if device is None else 60)
        assert table.tick == before >= 8 * 30


async def test_calls_sent_together_share_one_turn_and_its_eight_actions(autojump_clock):
    async with hosted(toy_game(), Mode.AGENT) as table:
        played = (await table.turn(*[PRESS] * 9)).played
    assert [result.is_error for result in played.results] == [False] * 8 + [True]
    assert len(table.all(events.TurnStart)) == 1


async def test_a_malformed_call_is_refused_before_it_costs_anything(autojump_clock):
    async with hosted(toy_game(), Mode.AGENT) as table:
        misspelt = await refusal_of(table.turn(PRESS, ("pres", {})))
        mistyped = await refusal_of(table.turn(("wait", {"seconds": "ten"})))
        assert table.tick == 0
    assert (misspelt.status, misspelt.body["hint"]) == (404, 'Did you mean "press"?')
    assert mistyped.status == 400 and "seconds must be a number" in str(mistyped)
    assert not table.all(events.CallsReceived)


async def test_clients_are_served_in_the_order_in_which_they_asked(autojump_clock):
    names = [f"client{number}" for number in range(3)]
    async with hosted(toy_game(Toy()), Mode.AGENT) as table, trio.open_nursery() as nursery:
        for name in names:
            nursery.start_soon(lambda name=name: table.turn(PRESS, caller=name))
            await trio.sleep(0.01)
    assert [entry["src"] for entry in table.host.activity.entries] == names


@pytest.mark.parametrize(("mode", "pauses"), [(Mode.FREE, 1), (Mode.AGENT, 4)])
async def test_turns_that_wait_in_line_share_a_pause_only_in_free_play(
    autojump_clock, mode, pauses
):
    toy = Toy()
    async with hosted(toy_game(toy), mode) as table:
        await table.turn(PRESS)
        before = len(table.all(events.PauseConfirmed))
        async with trio.open_nursery() as nursery:
            for _ in range(4):
                nursery.start_soon(table.turn, PRESS)
        assert toy.paused and toy.presses == 5
        await trio.sleep(1)
        assert len(table.all(events.PauseConfirmed)) - before == pauses


async def test_the_game_is_paused_for_a_save_in_the_line_and_after_a_client_that_left(
    autojump_clock,
):
    async def note_pause(outsider):
        paused.append(toy.paused)

    async def give_up():
        with trio.move_on_after(1):
            await table.turn(PRESS)

    toy, paused = Toy(), []
    async with hosted(toy_game(toy), Mode.FREE) as table:
        for second in (lambda: table.host.between_turns(note_pause), give_up):
            async with trio.open_nursery() as nursery:
                nursery.start_soon(table.turn, PRESS)
                await trio.sleep(0.1)
                nursery.start_soon(second)
        assert paused == [True] and toy.paused


async def test_a_screenshot_is_taken_in_its_turn_and_encoded_while_the_next_is_played(
    autojump_clock, monkeypatch
):
    async def slowly(pixels, form):
        await trio.sleep(1)
        return Picture.of(pixels.tobytes(), f"image/{form}")

    async def press_and_look():
        played = (await table.turn(PRESS, ("wait", {"seconds": 8}))).played
        seen.update(part.data for part in played.results[1].content if isinstance(part, Picture))

    monkeypatch.setattr(screenshots, "picture_of", slowly)
    seen = set()
    async with hosted(toy_game(), Mode.FREE) as table:
        began = trio.current_time()
        async with trio.open_nursery() as nursery:
            for _ in range(8):
                nursery.start_soon(press_and_look)
        assert (len(seen), trio.current_time() - began) == (8, 1)


async def test_a_call_that_waits_too_long_is_told_so_and_never_runs(autojump_clock):
    async with hosted(toy_game(Toy()), Mode.AGENT) as table:
        async with trio.open_nursery() as nursery:
            nursery.start_soon(table.turn, ("wait", {"seconds": 60}))
            await trio.sleep(1)
            refusal = await refusal_of(table.turn(PRESS))
        await trio.sleep(10)
        assert (refusal.status, refusal.body["error"]) == (503, "busy")
        assert table.host.window.device.presses == 0


async def test_a_full_queue_refuses_at_once(autojump_clock):
    async with hosted(toy_game(Toy()), Mode.AGENT) as table, trio.open_nursery() as nursery:
        for _ in range(seat.MOST_QUEUED):
            nursery.start_soon(table.turn, PRESS)
        await trio.sleep(1)
        with trio.fail_after(0.001):
            assert (await refusal_of(table.turn(PRESS))).status == 503
        nursery.cancel_scope.cancel()


async def test_a_turn_is_finished_though_its_caller_has_gone(autojump_clock):
    async with hosted(toy_game(Toy()), Mode.AGENT) as table:
        with trio.move_on_after(1):
            await table.turn(("press", {"hold_ms": 2000}), PRESS)
        await trio.sleep(20)
        device = table.host.window.device
        assert (device.presses, device.held, device.paused) == (2, set(), True)


async def test_the_last_call_is_answered_and_later_ones_are_told_that_it_is_over(autojump_clock):
    async with hosted(toy_game(), Mode.AGENT) as table:
        assert (await table.turn(PRESS, WAIT_OUT, PRESS)).played is None
        assert (await refusal_of(table.turn(PRESS))).status == 410
    assert table.all(events.FinalObservation)[0].score.total == 1
    assert await difference(toy_game(), table.events) is None


async def test_a_game_that_never_pauses_ends_on_time_with_nobody_calling(autojump_clock):
    async with hosted(toy_game(Toy(), seconds=10, pauses=False), Mode.AGENT) as table:
        await trio.sleep(9)
    assert table.ending.cause is Cause.GAME_TIME


async def test_the_wall_limit_stops_an_agent_without_a_score(autojump_clock):
    async with hosted(toy_game(), Mode.AGENT, wall_seconds=60) as table:
        await trio.sleep(61)
        await table.turn(PRESS)
        assert (await refusal_of(table.turn(PRESS))).status == 410
    assert table.ending.cause is Cause.WALL_LIMIT


async def test_an_agents_run_resumes_from_any_line_of_its_record(autojump_clock):
    async with hosted(toy_game(), Mode.AGENT) as whole:
        await whole.turn(PRESS, PRESS)
    for length in range(1, len(whole.events)):
        kept = whole.events[:length]
        async with hosted(toy_game(), Mode.AGENT, Past(kept)) as table:
            await table.turn(PRESS, WAIT_OUT)
        received = any(isinstance(event, events.CallsReceived) for event in kept)
        assert table.all(events.FinalObservation)[0].stats == {"presses": 1 + 2 * received}
        assert await difference(toy_game(), table.events) is None


async def test_an_agent_rejoins_a_game_that_cannot_be_replayed(autojump_clock):
    game = toy_game(Toy())
    async with hosted(game, Mode.AGENT) as first:
        await first.turn(PRESS)
    async with hosted(game, Mode.AGENT, Past(first.events)) as table:
        await table.turn(PRESS, WAIT_OUT)
    assert [start.turn for start in table.all(events.TurnStart)] == [1, 2]
    assert table.all(events.FinalObservation)[0].stats == {"presses": 2}


async def test_a_persons_game_waits_for_them_then_keeps_real_time_and_pauses_at_their_word(
    autojump_clock,
):
    async with hosted(toy_game(), Mode.HUMAN) as table:
        await trio.sleep(60)
        assert table.tick == 0
        await tap(table, "p")  # it says "paused", so this is what they will try
        await trio.sleep(9.8)
        assert table.tick == pytest.approx(400, abs=2)
        await tap(table, "p")
        paused_at = table.tick
        await trio.sleep(40)
        assert table.tick == paused_at
        await tap(table, "p")
        assert table.tick > paused_at


async def test_a_persons_game_resumes_with_their_keys_let_go_and_replays_to_its_score(
    autojump_clock,
):
    game = toy_game(seconds=10)
    async with hosted(game, Mode.HUMAN) as first:
        for name in "apap":
            await tap(first, name)
        first.host.seat.person.send("page", Key("a", True))
        await trio.sleep(1)
    async with hosted(game, Mode.HUMAN, Past(first.events)) as table:
        device = table.host.window.device
        assert (device.presses, device.held, device.paused) == (3, set(), True)
        await tap(table, "a")
        await trio.sleep(10)
    assert table.all(events.FinalObservation)[0].score.total == 4
    assert await difference(game, table.events) is None
    pressed = next(event for event in table.all(events.ByHand) if event.inputs)
    assert "presses" in await difference(game, [e for e in table.events if e is not pressed])
    late = [attrs.evolve(e, ms=10**15) if e is pressed else e for e in table.events]
    assert "jumps" in await difference(game, late)


async def test_in_a_window_of_its_own_the_person_works_the_pause_and_is_stopped_on_time(
    autojump_clock,
):
    device = Toy()
    game = attrs.evolve(toy_game(device, seconds=10), admits=None)
    async with hosted(game, Mode.HUMAN) as table:
        await trio.sleep(40)
        assert device.tick == 0
        assert not table.host.seat.person.send("page", Key("a", True))
        for seconds in (2, 40, 10):
            device.toggle()
            await trio.sleep(seconds)
    assert table.ending.cause is Cause.GAME_TIME
    assert device.paused and device.tick == pytest.approx(300, abs=4)


async def test_a_persons_scored_game_takes_no_calls(autojump_clock):
    async with hosted(toy_game(), Mode.HUMAN) as table:
        assert (await refusal_of(table.turn(PRESS))).status == 403


async def test_an_agents_turn_leaves_a_person_playing_or_paused_as_they_were(autojump_clock):
    async with hosted(toy_game(), Mode.FREE) as table:
        await tap(table, "a")
        for paused in (False, True):
            await table.turn(PRESS)
            before = table.tick
            await trio.sleep(1)
            assert (table.tick == before) is paused
            await tap(table, "p")


async def test_only_so_many_keys_can_be_down_at_once(autojump_clock):
    async with hosted(toy_game(), Mode.FREE) as table:
        for number in range(100):
            table.host.seat.person.send("page", Key(f"key{number}", True))
        await trio.sleep(1)
        assert len(table.host.window.device.held) == person.MOST_HELD


async def test_the_shortest_tap_lasts_ten_frames_in_a_game_of_keys(autojump_clock):
    game = attrs.evolve(toy_game(), keys=Keys(("a",), {}, {}))
    async with hosted(game, Mode.FREE) as table:
        await tap(table, "a", seconds=0)
        await trio.sleep(1)
    down, up = (event.ms for event in table.all(events.ByHand) if event.inputs)
    assert 250 <= up - down < 300
