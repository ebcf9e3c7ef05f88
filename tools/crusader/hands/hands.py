"""Clicks and key presses at the pace that the game takes them, and what they leave behind."""

from collections.abc import Callable

import attrs

from scorer.reading import Camera, Mode, Reading
from tools.controls import Controls
from tools.crusader.facts import layout
from tools.crusader.facts.layout import Point, Tray
from tools.inputs import LEFT, RIGHT, Button, Hold, Move, chord

HOVER_MS = 120  # the game ignores a press that comes sooner after the move
PRESS_MS = 70
DRAG_STEPS, DRAG_STEP_MS = 10, 20
LAG_MS = 1500  # a reading may be this old
# How long the game may take over an input.
CLICK_MS = 100
DISMISS_MS = 800
HOTKEY_MS = 1000
SELECT_MS = 1500


@attrs.define
class Hands:
    controls: Controls[Reading]
    pointer: Point | None = None
    moved_ms: int = 0
    tab: Tray | None = None  # the last one clicked
    tray: Tray | None = None  # None when we cannot be sure which page shows
    tray_ready_ms: int = 0
    # The view can sit part of a tile off its reported centre: by this many tiles, for this camera.
    slip: tuple[Camera, int, int] | None = None

    async def move(self, point: Point) -> None:
        await self.controls.send((Move(*point),))
        if point != self.pointer:
            self.pointer, self.moved_ms = point, self.controls.now.ms

    async def hold_until(self, ms: int) -> None:
        if (left := ms - self.controls.now.ms) > 0:
            await self.controls.hold(left)

    async def click(self, point: Point, button: int = LEFT) -> None:
        await self.move(point)
        await self.hold_until(self.moved_ms + HOVER_MS)
        await self.controls.send((Button(button, True), Hold(PRESS_MS), Button(button, False)))

    async def drag(self, start: Point, end: Point, button: int) -> None:
        path: list[Move | Hold] = []
        for step in range(1, DRAG_STEPS + 1):
            x, y = (a + (b - a) * step // DRAG_STEPS for a, b in zip(start, end, strict=True))
            path += Move(x, y), Hold(DRAG_STEP_MS)
        await self.controls.send(
            (Move(*start), Hold(HOVER_MS), Button(button, True), *path, Button(button, False))
        )
        self.pointer, self.moved_ms = end, self.controls.now.ms

    async def press(self, *keys: str) -> None:
        await self.controls.send(chord(*keys, hold_ms=PRESS_MS))

    async def see(self, shows: Callable[[Reading], bool], within_ms: int) -> Reading | None:
        """Wait for an effect that takes up to `within_ms`, and then for a reading to show it."""
        return await self.controls.until(shows, within_ms + LAG_MS)

    async def read(self) -> Reading | None:
        """A reading, waiting out a short gap."""
        return await self.controls.read() or await self.see(lambda _: True, 0)

    async def dismiss(self) -> Reading | None:
        """Close the panel or empty the hand, and see it done, lest a late reading fool us."""
        for _ in range(2):
            await self.click(layout.DISMISS, RIGHT)
            if reading := await self.see(is_idle, DISMISS_MS):
                return reading
        return None

    async def clear(self) -> Reading | None:
        """A reading with nothing in hand and no panel open, if that can be had."""
        reading = await self.read()
        if reading is None or is_idle(reading):
            return reading
        if reading.panel:
            self.tray = None
        return await self.dismiss() or reading


def is_idle(reading: Reading) -> bool:
    return reading.mode is Mode.NONE and reading.panel is None
