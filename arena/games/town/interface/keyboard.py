"""What the keys ask for."""

import string
from collections.abc import Mapping

from arena.games.town.interface import orders
from arena.games.town.interface.orders import Order
from arena.games.town.interface.screen import Screen
from tools.crusader.facts.catalogue import ARMORY, GRANARY, KEEP, MARKETPLACE
from tools.crusader.facts.layout import GO_TO_BOOKMARK, HEIGHT, SET_BOOKMARK, WIDTH, Hotkey

SPEED_STEP = 5
DIGITS = tuple(string.digits)

ALWAYS: Mapping[str, Order] = {
    Hotkey.PAUSE: orders.TogglePause(),
    Hotkey.FASTER: orders.ChangeSpeed(SPEED_STEP),
    Hotkey.SLOWER: orders.ChangeSpeed(-SPEED_STEP),
    Hotkey.ZOOM_OUT: orders.Zoom(1),
    Hotkey.ZOOM_IN: orders.Zoom(-1),
    Hotkey.FLATTEN: orders.ToggleFlat(),
}
WHILE_RUNNING: Mapping[str, Order] = {
    **ALWAYS,
    Hotkey.KEEP: orders.Summon(KEEP),
    Hotkey.GRANARY: orders.Summon(GRANARY),
    Hotkey.MARKET: orders.Summon(MARKETPLACE),
    Hotkey.ARMORY: orders.Summon(ARMORY),
    Hotkey.SIGNPOST: orders.GoToSignpost(),
}


def press(name: str, screen: Screen) -> Order | None:
    if name not in DIGITS:
        return (ALWAYS if screen.paused else WHILE_RUNNING).get(name)
    if set(SET_BOOKMARK) <= set(screen.keys_down):
        return orders.SetBookmark(name)
    if set(GO_TO_BOOKMARK) <= set(screen.keys_down):
        return orders.GoToBookmark(name)
    return None


def scrolling(screen: Screen) -> tuple[int, int]:
    """Pixels a millisecond, right and down: from held keys, or a pointer on the screen's border."""
    keys, (x, y) = screen.keys_down, screen.pointer
    left = "left" in keys or "a" in keys or x == 0
    right = "right" in keys or "d" in keys or x == WIDTH - 1
    up = "up" in keys or "w" in keys or y == 0
    down = "down" in keys or "s" in keys or y == HEIGHT - 1
    return right - left, down - up
