"""Opening a building's panel by its hotkey, and pressing its buttons."""

from collections.abc import Callable

from scorer.reading import Reading
from tools.crusader.facts.catalogue import ARMORY, GRANARY, KEEP, MARKETPLACE, Kind, kind_of
from tools.crusader.facts.layout import Hotkey, Point
from tools.crusader.hands.hands import CLICK_MS, HOTKEY_MS, Hands

HOTKEYS = {
    KEEP: Hotkey.KEEP,
    GRANARY: Hotkey.GRANARY,
    MARKETPLACE: Hotkey.MARKET,
    ARMORY: Hotkey.ARMORY,
}


async def open_panel(hands: Hands, kind: Kind) -> Reading | None:
    """The reading that shows the panel open, on its first page. Close it with `dismiss`."""
    await hands.clear()
    hands.tray = None
    for _ in range(2):
        await hands.press(HOTKEYS[kind])
        if reading := await hands.see(
            lambda r: r.panel is not None and kind_of(r.panel.type) is kind, HOTKEY_MS
        ):
            return reading
    return None


async def centre_by_hotkey(hands: Hands, kind: Kind) -> bool:
    """A second press of the key that opened a panel centres the view. False if none opened."""
    if not await open_panel(hands, kind):
        return False
    await hands.press(HOTKEYS[kind])
    await hands.controls.hold(HOTKEY_MS)
    await hands.dismiss()
    return True


async def click_until(
    hands: Hands, button: Point, shows: Callable[[Reading], bool]
) -> Reading | None:
    """Click a button of the open panel, and once more if the first click is lost."""
    for _ in range(2):
        await hands.click(button)
        if reading := await hands.see(shows, CLICK_MS):
            return reading
        # With the panel gone, the same spot is a button of the construction menu.
        if not ((reading := await hands.read()) and reading.panel):
            break
    return None
