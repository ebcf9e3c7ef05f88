"""game_action: one click, drag, key or scroll of the model's own, behind the guard."""

import string
from typing import ClassVar, Literal

import attrs

from scorer.reading import Reading
from tools.content import Content
from tools.crusader import results
from tools.crusader.desk import CastleDesk
from tools.crusader.facts import layout
from tools.crusader.facts.layout import Point
from tools.crusader.hands import guard
from tools.crusader.hands.hands import SELECT_MS
from tools.crusader.hands.menu import FADE_MS
from tools.crusader.results import answer
from tools.crusader.targets.target import to_window
from tools.declaration import Tool, ToolError
from tools.fields import field
from tools.inputs import LEFT, RIGHT, Wheel

# By the name that a model sends, in lower case.
KEYS = {key: key for key in (*string.ascii_lowercase, *string.digits, "enter", "tab", "backspace")}
KEYS |= {prefix + way: way for way in ("up", "down", "left", "right") for prefix in ("arrow", "")}
_USE_TOOLS = "Use the other tools: they reach everything that you may do."


@attrs.frozen(kw_only=True)
class GameAction(Tool[CastleDesk]):
    """Send one raw input, in pixels of the latest screenshot; its effect is not checked. Z and X
    zoom out and in, arrows scroll, and a right click cancels. Pausing, rotating, the game's menus
    and all things military are refused. One action."""

    name: ClassVar[str] = "game_action"
    type: Literal["click", "drag", "key", "scroll"] = field()
    x: int | None = field(default=None, least=0, most=9999)
    y: int | None = field(default=None, least=0, most=9999)
    endX: int | None = field("Where a drag ends.", default=None, least=0, most=9999)
    endY: int | None = field(default=None, least=0, most=9999)
    button: int = field("1 is left, 3 is right.", default=LEFT, least=LEFT, most=RIGHT)
    key: str | None = field(
        "A-Z, 0-9, ArrowUp, ArrowDown, ArrowLeft, ArrowRight, Enter, Tab or Backspace.",
        default=None,
        most=24,
    )
    direction: Literal["up", "down"] | None = field("Of a scroll.", default=None)

    async def run(self, desk: CastleDesk) -> Content:
        key = self._key() if self.type == "key" else None
        await desk.usable_shot()
        if key:
            self._charge(desk)
            await desk.hands.press(key)
        elif self.type == "scroll":
            await self._scroll(desk)
        else:
            await self._press_button(desk)
        return answer(status="sent", note="The effect was not checked.")

    def _charge(self, desk: CastleDesk) -> None:
        desk.turn.spend_action()
        desk.turn.needs_screenshot = True
        desk.note_change()
        desk.hands.tray = None

    def _key(self) -> str:
        name = (self.key or "").strip().lower()
        if name in guard.REFUSED_KEYS:
            raise ToolError(f"{self.key} {guard.REFUSED_KEYS[name]}.", remedy=_USE_TOOLS)
        if name not in KEYS:
            raise ToolError("That key is not offered.", remedy="Send `key` as one of those listed.")
        return KEYS[name]

    async def _scroll(self, desk: CastleDesk) -> None:
        if self.direction is None:
            raise ToolError("A scroll needs a direction.", remedy='Send "up" or "down".')
        point = None if self.x is None and self.y is None else _point(self.x, self.y, "x and y")
        self._charge(desk)
        if point:
            await desk.hands.move(point)
        await desk.controls.send((Wheel(1 if self.direction == "up" else -1),))

    async def _press_button(self, desk: CastleDesk) -> None:
        hands, start = desk.hands, _point(self.x, self.y, "x and y")
        end = _point(self.endX, self.endY, "endX and endY") if self.type == "drag" else None
        if self.button not in (LEFT, RIGHT):
            raise ToolError("There is no such button.", remedy="Send 1 for left, or 3 for right.")
        if end and not (guard.on_land(start) and guard.on_land(end)):
            raise ToolError("A drag must stay above the bottom bar.", remedy="Click there instead.")
        before = await _checked(desk, start) if self.button == LEFT else None
        self._charge(desk)
        if end:
            await hands.drag(start, end, self.button)
        else:
            await hands.click(start, self.button)
        if before:
            await _follow_menu(desk, start, before)


def _point(x: int | None, y: int | None, names: str) -> Point:
    if x is None or y is None:
        raise ToolError(f"This needs {names}.", remedy="Send both.")
    if not guard.on_screen(point := to_window(x, y)):
        raise ToolError(
            f"({x}, {y}) is off the image, or at its very edge.", remedy="Aim further inside."
        )
    return point


async def _checked(desk: CastleDesk, point: Point) -> Reading:
    reading = await desk.hands.read()
    if reading is None:
        raise ToolError("The click could not be checked.", remedy=results.UNREADABLE)
    if why := guard.against_click(point, reading, desk.hands.tab):
        if guard.holds_military(reading):
            await desk.hands.dismiss()
        raise ToolError(why, remedy=_USE_TOOLS)
    return reading


async def _follow_menu(desk: CastleDesk, point: Point, before: Reading) -> None:
    """Note a click on a tab, and see what a click on the tray has put in hand."""
    if not before.panel and (tab := guard.tab_at(point)):
        desk.hands.tab = tab
        await desk.controls.hold(FADE_MS)
    elif layout.inside(layout.TRAY_BOX, point):  # even over a panel, which may just have closed
        after = await desk.hands.see(lambda r: r.placing != before.placing, SELECT_MS)
        if after and guard.holds_military(after):
            desk.hands.tab = None
            await desk.hands.dismiss()
            raise ToolError("That was a military building, so it was put down.", remedy=_USE_TOOLS)
