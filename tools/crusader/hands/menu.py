"""Taking a building from the construction menu."""

from scorer.reading import Mode, Reading
from tools.crusader.facts import layout
from tools.crusader.facts.catalogue import Kind
from tools.crusader.facts.layout import Point, Tray
from tools.crusader.hands.hands import HOVER_MS, SELECT_MS, Hands

FADE_MS = 800  # a new page drops clicks while it fades in, and nothing shows when it is done


def holds(reading: Reading, kind: Kind) -> bool:
    return (
        reading.mode is Mode.PLACING
        and kind.button is not None
        and reading.placing in kind.button.items
    )


async def turn_towards(hands: Hands, kind: Kind) -> None:
    """Make the next click on the way to a building's page, and leave that page fading in."""
    assert kind.button
    tray = kind.button.tray
    if hands.tray is tray:
        return
    if tray in layout.SUBPAGES and hands.tray is Tray.TOWN:
        await _click_in_tray(hands, layout.centre(layout.SUBPAGES[tray]))
    else:
        tray = Tray.TOWN if tray in layout.SUBPAGES else tray
        await hands.click(layout.centre(layout.TABS[tray]))
        hands.tab = tray
    hands.tray, hands.tray_ready_ms = tray, hands.controls.now.ms + FADE_MS


async def select(hands: Hands, kind: Kind) -> Reading | None:
    """The reading that shows the building in hand, or None if the menu did not take it."""
    assert kind.button
    reading = await hands.read()
    # The gardens share their numbers, so one in hand could pass for another.
    if reading and holds(reading, kind):
        await hands.dismiss()
    for _ in range(2):
        while hands.tray is not kind.button.tray:
            await turn_towards(hands, kind)
        await _click_in_tray(hands, kind.button.click)
        if reading := await hands.see(lambda r: holds(r, kind), SELECT_MS):
            return reading
        hands.tray = None
        await hands.dismiss()
    return None


async def _click_in_tray(hands: Hands, point: Point) -> None:
    await hands.hold_until(hands.tray_ready_ms - HOVER_MS)
    await hands.click(point)
