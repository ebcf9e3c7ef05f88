import os
import subprocess
import sys

import numpy as np
import pytest

from actors.game import SteppedDevice
from arena.games.town.device import TownDevice
from scorer.reading import Tile
from tests.support.hands import NEVER, Hands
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
