"""The key tools, through the real actors and a core's process."""

import io

import jsonschema
import pytest
from PIL import Image

from tests.support.retro import retro
from tests.support.seat import data_of, seated
from tools.content import Picture, Text
from tools.declaration import declare
from tools.inputs import Tap
from tools.keys.actions import KEY_TOOLS

# Key, changed, frames of settling, and the blue marks that the finished picture has.
SCENES = [("z", False, 30, 0), ("l", True, 30, 20), ("t", True, 42, 10), ("f", True, 72, 30)]


async def marks(seat):
    return int(((await seat.device.grab(None))[0, :, 0] == 255).sum())


async def test_each_kind_of_reaction_is_waited_for_to_the_frame(mock):
    async with seated(retro(**mock)) as seat:
        for key, changed, frames, finished in SCENES:
            before = seat.controls.now.tick
            result = await seat.call("press", key=key)
            assert (result["changed"], result["settled_frames"]) == (changed, frames), key
            assert result["ticks"] == seat.controls.now.tick == before + 12 + frames
            assert await marks(seat) == finished
        assert (await seat.call("press", key="a"))["settled_frames"] == 12


@pytest.mark.realtime
async def test_a_free_game_holds_a_key_to_the_frame_and_is_seen_to_the_end(mock):
    async with seated(retro(**mock, clock="free")) as seat:
        assert (await seat.call("press", key="k", hold=7, times=2, react=0))["action"] == "k x2"
        assert seat.controls.stats["held"] == 14
        await seat.device.reset()
        await seat.call("press", key="t")
        assert await marks(seat) == 10


async def test_a_tap_ends_on_time_however_late_its_release_comes(mock):
    async with seated(retro(**mock)) as seat:
        await seat.controls.send((Tap("k", True, 7),))
        await seat.controls.wait(50)
        assert seat.controls.stats["held"] == 7


async def test_an_action_takes_just_the_frames_that_it_asks_for(mock):
    async with seated(retro(**mock)) as seat:
        for tool, arguments, label, frames in [
            ("press", {"key": " K ", "times": 3, "hold": 4, "gap": 5, "settle": 0}, "k x3", 28),
            ("press_sequence", {"keys": ["Alt+k", "esc"], "settle": 7}, "alt+k esc", 37),
            ("move", {"direction": "NE", "steps": 2, "gap": 0, "image": False}, "ne x2", 54),
            ("wait", {"ms": 500}, "500ms", 30),
            ("wait", {"frames": 1500, "image": False}, "1500 frames", 1500),
        ]:
            before = seat.controls.now.tick
            assert (await seat.call(tool, **arguments))["action"] == label
            assert seat.controls.now.tick - before == frames
        assert seat.controls.stats["held"] == 3 * 4 + 10


async def test_a_refused_action_presses_nothing_and_costs_nothing(mock):
    async with seated(retro(**mock)) as seat:
        for tool, arguments, problem in [
            ("press_sequence", {"keys": ["k", "entre"]}, 'unknown key "entre"'),
            ("press_sequence", {"keys": []}, "at least 1"),
            ("press", {"key": "k", "times": 3, "hold": 928}, "2802 frames"),
            ("press", {"key": "k", "hold": 1201}, "at most 1,200"),
            ("press", {"key": "k", "times": True}, "whole number"),
            ("move", {"direction": "k"}, "not a direction"),
            ("wait", {"ms": 60_001}, "at most 60,000"),
        ]:
            assert problem in (await seat.call(tool, **arguments))["error"]
        assert (seat.controls.now.tick, seat.controls.stats["held"]) == (0, 0)


async def test_a_result_has_the_picture_and_nothing_read_from_memory(mock):
    async with seated(retro(**mock, scale=2), draw=True) as seat:
        played = await seat.turn(
            ("press", {"key": "p", "times": 2}),
            ("press", {"key": "p", "image": False}),
            ("look", {}),
            ("guide", {}),
        )
        assert seat.controls.stats["milestones"] == 1
    pictures = [[p for p in result.content if isinstance(p, Picture)] for result in played.results]
    assert [len(found) for found in pictures] == [1, 0, 1, 0]
    image = Image.open(io.BytesIO(pictures[0][0].data))
    assert (image.format, image.size) == ("PNG", (128, 80))
    assert image.convert("RGB").getpixel((9, 9)) == (255, 255, 0)
    told = " ".join(p.text for r in played.results for p in r.content if isinstance(p, Text))
    assert "poke" not in told.lower() and "milestone" not in told.lower()
    assert data_of(played.results[0])["frame"] == data_of(played.results[2])["frame"]


def test_the_tools_have_their_published_names_and_sound_schemas():
    declared = [declare(tool) for tool in KEY_TOOLS]
    names = [d.name for d in declared]
    assert names == ["look", "guide", "press", "press_sequence", "move", "wait"]
    for one in declared:
        jsonschema.Draft202012Validator.check_schema(one.parameters)
