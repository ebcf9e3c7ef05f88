import attrs
import pytest

from scorer.reading import Mode
from tests.support.castle import castle
from tests.support.military import MILITARY
from tools.crusader.facts import layout
from tools.crusader.facts.catalogue import ARMORY, HOVEL
from tools.crusader.facts.layout import Tray
from tools.crusader.targets.target import to_screenshot
from tools.declaration import ToolError
from tools.fields import FieldError
from tools.inputs import Button, Key

WALL = 25  # an item that the catalogue does not have


async def click(town, point, **more):
    await town.call("observe")
    return await town.call("game_action", type="click", **to_screenshot(point), **more)


async def test_a_building_can_be_placed_by_hand():
    async with castle() as town:
        await click(town, layout.centre(layout.TABS[Tray.TOWN]))
        await click(town, HOVEL.button.click)
        await town.call("game_action", type="click", **town.pixel((32, 36)))
        await click(town, layout.DISMISS, button=3)
        assert (town.standing("Hovel"), town.reading.mode) == ([(32, 36)], Mode.NONE)


async def test_keys_drags_and_scrolls_are_sent_and_foreign_fields_ignored():
    async with castle() as town:
        for action in (
            {"type": "key", "key": "Z", "x": 0, "direction": "up"},
            {"type": "key", "key": "ArrowRight"},
            {"type": "drag", "x": 100, "y": 100, "endX": 300, "endY": 200},
            {"type": "scroll", "direction": "down"},
        ):
            await town.call("observe")
            assert (await town.call("game_action", **action))["status"] == "sent"
        assert (town.reading.camera.zoom, town.screen.pointer) == (0.7, (450, 300))
        assert town.reading.camera.centre != town.keep


@pytest.mark.parametrize(
    "key", [*"PpQEBNILCT+-= ", "Escape", "Space", "F1", "Home", "PageUp", "ctrl"]
)
async def test_keys_that_pause_rotate_or_open_menus_are_refused(key):
    async with castle() as town:
        await town.call("observe")
        await town.seat.controls.run()  # so that any P from here on would be the tool's
        town.device.sent.clear()
        with pytest.raises((FieldError, ToolError)):
            await town.use("game_action", type="key", key=key)
        assert (town.device.sent, town.actions) == ([], 0)


@pytest.mark.parametrize("tab", [None, Tray.CASTLE])
async def test_military_buttons_icons_and_borders_are_refused(tab):
    icons = [(1537, y) for y in (870, 905, 935, 975, 1055)]
    async with castle() as town:
        if tab:
            await click(town, layout.centre(layout.TABS[tab]))
        town.device.sent.clear()
        for point in [*MILITARY.values(), *icons, (1850, 980), (0, 400), (1919, 400)]:
            assert "error" in await click(town, point), point
        assert town.device.presses == []
        await click(town, ARMORY.button.click)
        assert town.screen.in_hand is ARMORY


async def test_a_drag_cannot_start_on_the_menu():
    async with castle() as town:
        await town.call("observe")
        wall = to_screenshot(MILITARY["Wall"])
        assert "error" in await town.call("game_action", type="drag", **wall, endX=300, endY=300)
        assert town.device.presses == []


@pytest.mark.parametrize("lag_ms", [0, 1400])
async def test_a_military_building_that_gets_into_the_hand_is_put_down(lag_ms):
    async with castle(lag_ms=lag_ms) as town:
        await click(town, layout.centre(layout.TABS[Tray.TOWN]))
        # As if the tab's click had been lost, and the hovel's place held a wall.
        town.device.spoil = lambda r: attrs.evolve(r, placing=r.placing and WALL)
        town.device.sent.clear()
        await town.turn(
            ("game_action", {"type": "click", **to_screenshot(HOVEL.button.click)}),
            ("game_action", {"type": "click", **town.pixel((32, 36))}),
        )
        # Any click on the land comes after the right click that empties the hand.
        assert town.device.presses[:2] == [Button(1, True), Button(3, True)]
        assert (town.standing("Hovel"), town.reading.mode) == ([], Mode.NONE)


@pytest.mark.parametrize("action", [{"type": "click"}, {"type": "drag", "endX": 99, "endY": 99}])
async def test_the_land_is_not_clicked_with_something_military_in_hand(action):
    async with castle() as town:
        town.device.spoil = lambda r: attrs.evolve(r, mode=Mode.PLACING, placing=WALL)
        await town.call("observe")
        assert "military" in (await town.call("game_action", **action, x=300, y=300))["error"]
        assert Button(1, True) not in town.device.presses


async def test_even_a_key_needs_a_screenshot():
    async with castle() as town:
        assert "observe" in (await town.call("game_action", type="key", key="Z"))["error"]
        assert Key("z", True) not in town.device.presses
