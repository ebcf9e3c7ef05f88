import json

import pytest
import trio

from actors.endings import BadInput
from arena.games.town.interface import Town
from arena.games.town.saves import MOST_MS, SavingTown
from tests.support.hands import NEVER, Hands, standard_start
from tests.support.mutating import WRONG, places_in, with_value
from tools.crusader.facts.catalogue import GRANARY
from tools.inputs import LEFT, Button, Key, Move


def opened(name="sinkhole"):
    return SavingTown(lambda: Town(standard_start(name)))


async def play(device, *steps):
    """A number is a wait. The game is read after each step, as it is in an episode."""
    for step in steps:
        await (device.advance(step, NEVER) if isinstance(step, int) else device.send(step))
        await device.read()
    return device


async def scrolled(name="oasis"):
    return await play(opened(name), Move(900, 400), Key("left", True), 300, Key("left", False), 900)


async def reading(device):
    return (await device.read()).reading


async def test_a_load_brings_back_the_town_and_the_count_of_ticks_goes_on():
    device = await scrolled()
    state, saved = await device.save_state(), await reading(device)
    await play(device, Key("up", True), 5000)
    await device.load_state(state)
    assert await reading(device) == saved
    assert (await device.read()).tick == saved.tick + 200
    assert await device.save_state() == state


async def test_a_save_loads_though_the_pointer_rested_on_a_store_before_the_click():
    hands = Hands()
    pointing = Move(*hands.pixel(GRANARY.middle(hands.start.granary)))
    device = await play(opened(), pointing, 50, 60_000, Button(LEFT, True), 1000)
    other = opened()
    await other.load_state(await device.save_state())
    assert await reading(other) == await reading(device)
    assert (await reading(other)).panel.type == GRANARY.type


async def test_a_save_of_the_first_format_loads():
    device, other = await scrolled(), opened("oasis")
    first = json.loads(await device.save_state()) | {"format": 1, "hash": await device.state_hash()}
    await other.load_state(json.dumps(first).encode())
    assert await other.state_hash() == await device.state_hash()


async def test_a_save_of_another_map_is_refused():
    with pytest.raises(BadInput, match="another map"):
        await opened("desert").load_state(await (await scrolled()).save_state())


@pytest.mark.parametrize(
    "times", [(300, 0, 1200), (0, 1500, 1200), (-1, 0, 1), (0, 0, MOST_MS + 1)]
)
async def test_times_out_of_order_are_refused(times):
    device = await scrolled()
    save = json.loads(await device.save_state())
    save["inputs"][1]["ms"], save["inputs"][2]["ms"], save["ms"] = times
    with pytest.raises(BadInput, match="out of order"):
        await device.load_state(json.dumps(save).encode())


async def test_a_damaged_save_loads_or_is_refused_in_our_own_words_and_changes_nothing():
    device = await play(opened("oasis"), Move(900, 400), 30, Key("left", True), 30)
    sound = await device.save_state()
    save = json.loads(sound)
    damaged = [with_value(save, place, wrong) for place in places_in(save) for wrong in WRONG]
    refusals = set()
    for state in (b"", b"\xff\xfe\0", b"[" * 10**5, *(json.dumps(d).encode() for d in damaged)):
        try:
            await device.load_state(state)
        except BadInput as error:
            refusals.add(str(error))
            assert await device.save_state() == sound
        else:
            await device.load_state(await device.save_state())
            await device.load_state(sound)
    assert len(refusals) == 4


async def test_a_long_load_can_be_given_up():
    device, reached = await scrolled(), []

    class Watched(Town):
        def advance(self, ms, last_tick):
            reached.append(ms)
            trio.from_thread.run_sync(scope.cancel)
            return super().advance(ms, last_tick)

    day = json.loads(await device.save_state()) | {"inputs": [], "ms": MOST_MS}
    with trio.CancelScope() as scope:
        await SavingTown(lambda: Watched(standard_start("oasis"))).load_state(
            json.dumps(day).encode()
        )
    assert scope.cancelled_caught
    assert sum(reached) < MOST_MS / 100
