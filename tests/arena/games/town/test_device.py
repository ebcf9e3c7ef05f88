import os
import subprocess
import sys

import numpy as np
import pytest
import trio

from actors.game import SteppedDevice
from arena.games.town.art.land import marks
from arena.games.town.art.pen import sprites
from arena.games.town.device import QUIET_SECONDS, TownDevice
from scorer.reading import Tile
from tests.support.hands import NEVER, Hands
from tests.support.seat import seated, town
from tools.controls import Probe
from tools.crusader.facts.tiles import Area, Survey
from tools.inputs import Key

PLAY_UNSEEN = """
import sys, trio
from arena.games.town.device import TownDevice
from tests.support.hands import Hands
from tools.crusader.facts.catalogue import WOODCUTTER

hands = Hands()
hands.build(WOODCUTTER)
hands.wait(60_000)
device = TownDevice(hands.town)
trio.run(device.read)
print(trio.run(device.state_hash), "pygame" in sys.modules)
"""


@pytest.fixture
def hands():
    return Hands()


@pytest.fixture
def device(hands):
    return TownDevice(hands.town)


async def test_it_is_stepped_and_paused_by_key(device):
    assert isinstance(device, SteppedDevice)
    assert await device.advance(1000, last_tick=10) == 250
    await device.send(Key("p", True))
    await device.advance(1000, NEVER)
    sample = await device.read()
    assert (sample.tick, sample.reading.tick, sample.paused) == (10, 10, True)


async def test_it_answers_a_survey_and_no_other_question(hands, device):
    area = Area.around(hands.home, 4)
    assert (await device.probe(Survey(area))).area == area
    assert (await device.probe(Survey())).area == hands.start.tiles.area
    assert (await device.probe(Survey(Area.around(Tile(3, 3), 2)))).ground.size == 0
    assert await device.probe(Probe()) is None


async def test_a_grab_has_the_width_asked_for_and_changes_nothing(device):
    before = await device.state_hash()
    assert (await device.grab(None)).shape == (1080, 1920, 4)
    assert (await device.grab(640)).shape == (360, 640, 4)
    assert await device.state_hash() == before


@pytest.fixture
def drawn(monkeypatch):
    """Each sprite and each brush of the ground, as it is drawn."""
    seen = []
    for module, name in (sprites, "rasterise"), (marks, "dab"):
        real = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *args, real=real: seen.append(1) or real(*args))
    return seen


async def test_after_a_wait_the_widest_view_is_the_same_and_draws_nothing_new(mock_time, drawn):
    async def widest_view(wait_seconds):
        async with seated(town(), draw=True) as seat:
            await seat.call("observe")
            await trio.sleep(wait_seconds)
            for _ in range(4):
                await seat.device.send(Key("z", True))
                await seat.device.send(Key("z", False))
            await seat.device.advance(300, NEVER)
            drawn.clear()
            return await seat.device.grab(1280), await seat.device.state_hash(), len(drawn)

    (cold, cold_hash, cold_count), (warm, warm_hash, count) = [await widest_view(s) for s in (0, 1)]
    assert np.array_equal(cold, warm)
    assert cold_hash == warm_hash
    assert count <= 1 < 100 < cold_count  # the campfire is not drawn ahead


async def test_nothing_is_drawn_ahead_while_the_game_is_busy(mock_time, nursery, device, drawn):
    nursery.start_soon(device.use_spare_time)
    await device.grab(320)
    drawn.clear()
    for _ in range(50):
        await trio.sleep(QUIET_SECONDS / 2)
        await device.read()
    assert not drawn
    await trio.sleep(1)
    assert drawn


async def test_drawing_ahead_does_not_delay_each_step_of_other_work(nursery, device, drawn):
    nursery.start_soon(device.use_spare_time)
    await device.grab(320)
    drawn.clear()
    while not drawn:
        await trio.lowlevel.checkpoint()
    delayed = 0
    for _ in range(100):
        before = len(drawn)
        await trio.lowlevel.checkpoint()
        delayed += len(drawn) > before
    assert delayed < 50


async def test_the_picture_follows_a_scroll_of_less_than_a_tile(hands, device):
    hands.press("p")
    before = await device.grab(None)
    hands.press("right", "down", hold=8)
    after = await device.grab(None)
    assert hands.centre == hands.home
    assert np.mean(after[100:300, 500:900] == before[108:308, 508:908]) > 0.95


def test_a_game_that_is_never_drawn_loads_no_pygame_and_hashes_the_same_in_any_process(
    pytestconfig,
):
    def play(hash_seed):
        return subprocess.check_output(
            [sys.executable, "-c", PLAY_UNSEEN],
            cwd=pytestconfig.rootpath,
            env=os.environ | {"PYTHONHASHSEED": hash_seed},
            text=True,
        ).split()

    first = play("1")
    assert first == play("2")
    assert first[1] == "False"
