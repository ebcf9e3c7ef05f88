import attrs
import pytest

from scorer.reading import Tile
from tests.support.castle import castle
from tools.crusader import kit
from tools.crusader.facts.tiles import apart
from tools.inputs import Button


@pytest.mark.parametrize("lag_ms", [0, 1400])
async def test_a_tile_several_minimaps_away_is_reached_with_the_game_paused(lag_ms):
    async with castle("desert", lag_ms=lag_ms) as town:
        tile = Tile(town.keep.x - 90, town.keep.y + 5)
        result = await town.call("go_to_tile", x=tile.x, y=tile.y)
        assert result["status"] == "arrived"
        assert result["targetPixel"] == pytest.approx(town.pixel(tile), abs=1)
        assert town.reading.tick == 240  # only the minimum turn


async def test_the_camera_stops_short_of_a_tile_off_the_map():
    async with castle() as town:
        assert (await town.call("go_to_tile", x=790, y=400))["status"] == "stopped_short"
        assert len(town.device.presses) <= 4


async def test_a_swallowed_minimap_click_is_made_again():
    async with castle() as town:
        town.device.loses = lambda e: e == Button(1, True) and len(town.device.presses) == 1
        assert (await town.call("go_to_tile", x=70, y=40))["status"] == "arrived"


async def test_without_a_camera_nothing_is_clicked():
    async with castle() as town:
        town.device.spoil = lambda reading: attrs.evolve(reading, camera=None)
        assert (await town.call("go_to_tile", x=70, y=40))["status"] == "no_camera"
        assert town.device.presses == []


async def test_landmarks_are_centred_on():
    async with castle() as town:
        statuses = [
            (await town.call("center_on", target=target))["status"]
            for target in ("keep", "signpost", "armory", "stockpile")
        ]
        assert statuses == ["already_centred", "centred", "not_found", "centred"]
        assert apart(town.reading.camera.centre, town.standing("Stockpile")[0]) <= 2


async def test_a_saved_view_is_returned_to_even_after_a_store_is_built():
    async with castle() as town:
        home = town.reading.camera
        assert (await town.call("save_view", name=" Home "))["views"] == ["home"]
        await town.call("go_to_tile", x=90, y=30)
        await town.call("expand_storage", kind="stockpile")
        await town.call("go_to_view", name="HOME")
        assert town.reading.camera == home
        assert "Saved: home" in (await town.call("go_to_view", name="mines"))["error"]


async def test_a_ninth_view_is_refused_but_a_name_can_be_reused():
    async with castle() as town:
        await town.turn(*(("save_view", {"name": name}) for name in "abcdefgh"))
        assert "taken" in (await town.call("save_view", name="i"))["error"]
        assert (await town.call("save_view", name="a"))["saved"] == "a"


async def test_the_minimap_needs_a_screenshot():
    async with castle() as town:
        assert "observe" in (await town.call("navigate_minimap", x=0.9, y=0.5))["error"]
        await town.call("observe")
        await town.call("navigate_minimap", x=0.9, y=0.5)
        assert town.reading.camera.centre.x > town.keep.x + 20


async def test_the_final_overview_shows_the_keep_from_afar_and_stays_paused():
    async with castle() as town:
        await town.call("go_to_tile", x=90, y=30)
        await town.seat.controls.pause()
        tick = town.reading.tick
        await kit.show_whole_town(town.desk)
        camera = town.reading.camera
        assert (camera.zoom, apart(camera.centre, town.keep) <= 2) == (0.25, True)
        assert town.reading.tick == tick


async def test_a_tile_is_taken_under_either_pair_of_names_but_not_half_of_each():
    async with castle() as town:
        assert (await town.call("go_to_tile", tile_x=70, tile_y=40))["status"] == "arrived"
        assert apart(town.reading.camera.centre, Tile(70, 40)) <= 2
        for bad in ({}, {"x": 9, "tile_y": 9}, {"x": 9, "y": 9, "tile_x": 8, "tile_y": 8}):
            assert "one whole pair" in (await town.call("go_to_tile", **bad))["error"]
            assert town.actions == 0


async def test_without_a_camera_a_landmark_is_centred_on_by_its_hotkey():
    async with castle() as town:
        await town.call("go_to_tile", x=90, y=30)
        town.device.spoil = lambda reading: attrs.evolve(reading, camera=None)
        statuses = [
            (await town.call("center_on", target=target))["status"]
            for target in ("market", "stockpile", "keep")
        ]
        assert statuses == ["not_found", "failed", "centred"]
        assert apart(town.reading.camera.centre, town.keep) <= 2
        assert town.reading.panel is None
