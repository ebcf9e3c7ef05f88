"""What raw input may not do: build for war, pause, change the speed, rotate, or open a menu.

A military building is stopped three times over, since a click can be lost and a reading late:
its button is refused, it is put down if it turns up in hand, and no click on the land is sent
unless a reading shows what is in hand.
"""

from scorer.reading import Mode, Reading
from tools.crusader.facts import layout
from tools.crusader.facts.catalogue import ARMORY, MENU
from tools.crusader.facts.layout import Box, Hotkey, Point, Tray, inside

BORDER = 12  # pixels; the game scrolls while the pointer is at an edge
REFUSED_KEYS: dict[str, str] = {
    Hotkey.PAUSE: "pauses the game",
    Hotkey.MENU: "opens the game's menu",
    **dict.fromkeys("qe", "rotates the map"),
    **dict.fromkeys("bnilct", "is a military hotkey"),
}
_CIVIL_ITEMS = frozenset(item for kind in MENU if kind.button for item in kind.button.items)
# The strip of icons for the menu, help, demolish and undo stands out above the bar.
_ICONS: Box = (1524, 850, 60, 230)
DEMOLISH_BOX: Box = (layout.DEMOLISH[0] - 12, layout.DEMOLISH[1] - 12, 24, 24)


def on_screen(point: Point) -> bool:
    x, y = point
    return BORDER <= x < layout.WIDTH - BORDER and BORDER <= y < layout.HEIGHT - BORDER


def on_land(point: Point) -> bool:
    return point[1] < layout.WORLD_BOTTOM and not inside(_ICONS, point)


def holds_military(reading: Reading) -> bool:
    return reading.mode is Mode.PLACING and reading.placing not in _CIVIL_ITEMS


def tab_at(point: Point) -> Tray | None:
    return next((tray for tray, box in layout.TABS.items() if inside(box, point)), None)


def against_click(point: Point, reading: Reading, tray: Tray | None) -> str | None:
    """Why a left click here is refused, if it is."""
    if on_land(point):
        return "Something military is in hand." if holds_military(reading) else None
    if inside(layout.MINIMAP_BOX, point) or inside(DEMOLISH_BOX, point):
        return None
    if inside(_ICONS, point) or not inside(layout.PANEL_BOX, point):
        return "That part of the bar opens the game's own menus."
    if reading.panel or not inside(layout.TRAY_BOX, point) or tray not in (None, Tray.CASTLE):
        return None
    assert ARMORY.button and ARMORY.button.box
    if inside(ARMORY.button.box, point):
        return None
    if tray is None:
        return "The tray may be showing military buildings: click its tab first."
    return "Nothing military may be built."
