"""The tools of a game that is played by keys."""

import abc
from collections.abc import Sequence
from typing import ClassVar

import attrs

from tools.content import Content, Text
from tools.declaration import AnyTool, Tool, ToolError
from tools.fields import field
from tools.keys.desk import RELEASE_FRAMES, KeyDesk
from tools.keys.screen import Screen
from tools.keys.settle import Settling

_Desk = KeyDesk[Screen]

MOST_KEYS = 100
MOST_FRAMES = 2800  # for the keys of one action


@attrs.frozen
class Look(Tool[_Desk]):
    """See the screen as it is now. Presses nothing."""

    name: ClassVar[str] = "look"
    unpauses: ClassVar[bool] = False

    async def run(self, desk: _Desk) -> Content:
        return await desk.look()


@attrs.frozen
class Guide(Tool[_Desk]):
    """Read the game's controls and field manual again."""

    name: ClassVar[str] = "guide"
    unpauses: ClassVar[bool] = False

    async def run(self, desk: _Desk) -> Content:
        return (Text(desk.guide),)


@attrs.frozen(kw_only=True)
class _Action(Tool[_Desk]):
    # A refused call costs neither an action nor a frame, so `_begin` sees to both.
    unpauses: ClassVar[bool] = False
    image: bool = field("Whether to return the screen afterwards.", default=True)

    async def _begin(self, desk: _Desk) -> Screen:
        desk.turn.spend_action()
        await desk.controls.run()
        return await desk.screen()

    async def _result(
        self, desk: _Desk, screen: Screen, *, action: str, changed: bool, settled_frames: int
    ) -> Content:
        result = {"ok": True, "action": action, "changed": changed}
        status = Text.of(result | {"settled_frames": settled_frames, **desk.status(screen)})
        desk.turn.looked = True  # with or without its picture, so that no more time is added
        return (status, await desk.controls.screenshot()) if self.image else (status,)


@attrs.frozen(kw_only=True)
class Pressing(_Action):
    """Taps keys, then waits for the picture to change and to hold still."""

    hold: int = field("Frames that each key is down.", default=10, least=1, most=1200)
    gap: int = field("Frames between two keys.", default=6, least=0, most=600)
    react: int = field(
        "Frames to wait for the picture to change; 0 does not wait.", default=30, least=0, most=2000
    )
    stable: int = field(
        "Frames that it must then hold still. Fewer may cut text short as it is typed out.",
        default=9,
        least=1,
        most=600,
    )
    maxsettle: int = field("The most frames to wait for that.", default=120, least=1, most=2000)
    settle: int | None = field(
        "Wait just this many frames instead.", default=None, least=0, most=2000
    )

    @abc.abstractmethod
    def presses(self) -> Sequence[str]:
        """Each key or chord in turn, as it was spelt."""

    async def run(self, desk: _Desk) -> Content:
        chords = [desk.vocabulary.chord(spelt) for spelt in self.presses()]
        frames = len(chords) * (self.hold + RELEASE_FRAMES + self.gap) - self.gap
        if frames > MOST_FRAMES:
            raise ToolError(
                f"These keys take {frames} frames, and one action may take {MOST_FRAMES}.",
                remedy="Send fewer, or shorten `hold` or `gap`.",
            )
        baseline = (await self._begin(desk)).trail[-1]
        await desk.tap(chords, self.hold, self.gap)
        if self.settle is None:
            settling = Settling(baseline, self.react, self.stable, self.maxsettle)
            screen = await desk.settle(settling)
            changed, waited = settling.changed, settling.frames
        else:
            screen = await _after(desk, self.settle)
            changed, waited = screen.trail[-1] != baseline, self.settle
        return await self._result(
            desk, screen, action=_label(chords), changed=changed, settled_frames=waited
        )


@attrs.frozen(kw_only=True)
class Press(Pressing):
    """Press a key, and wait for the screen to settle. `changed` speaks only of pixels."""

    name: ClassVar[str] = "press"
    key: str = field("A key's name; `+` joins keys that are held together.", least=1, most=64)
    times: int = field(default=1, least=1, most=MOST_KEYS)

    def presses(self) -> Sequence[str]:
        return [self.key] * self.times


@attrs.frozen(kw_only=True)
class PressSequence(Pressing):
    """Press keys one after another, and wait for the screen to settle after the last."""

    name: ClassVar[str] = "press_sequence"
    keys: tuple[str, ...] = field(least=1, most=MOST_KEYS)

    def presses(self) -> Sequence[str]:
        return self.keys


@attrs.frozen(kw_only=True)
class Move(Pressing):
    """Walk: press a direction's key once for each step, and wait for the screen to settle."""

    name: ClassVar[str] = "move"
    direction: str = field("up, down, left or right, or another name of one.", least=1, most=64)
    steps: int = field(default=1, least=1, most=MOST_KEYS)

    def presses(self) -> Sequence[str]:
        return [self.direction] * self.steps

    async def run(self, desk: _Desk) -> Content:
        directions = desk.vocabulary.directions
        if self.direction.strip().casefold() not in directions:
            raise ToolError(
                f'"{self.direction}" is not a direction.',
                remedy=f"Choose from: {', '.join(directions)}.",
            )
        return await super().run(desk)


@attrs.frozen(kw_only=True)
class Wait(_Action):
    """Let the game run with no key pressed."""

    name: ClassVar[str] = "wait"
    ms: int = field("Milliseconds of game time.", default=1000, least=0, most=60_000)
    frames: int | None = field("Frames, in place of `ms`.", default=None, least=0, most=4000)

    async def run(self, desk: _Desk) -> Content:
        if self.frames is None:
            frames, action = desk.turn.rules.ticks(self.ms / 1000), f"{self.ms}ms"
        else:
            frames, action = self.frames, f"{self.frames} frames"
        before = await self._begin(desk)
        screen = await _after(desk, frames)
        changed = screen.changes != before.changes
        return await self._result(desk, screen, action=action, changed=changed, settled_frames=0)


async def _after(desk: _Desk, frames: int) -> Screen:
    if frames:
        await desk.controls.wait(frames)
    return await desk.screen()


def _label(chords: Sequence[tuple[str, ...]]) -> str:
    names = ["+".join(chord) for chord in chords]
    repeated = len(names) > 1 and len(set(names)) == 1
    return f"{names[0]} x{len(names)}" if repeated else " ".join(names)


KEY_TOOLS: tuple[AnyTool, ...] = (Look, Guide, Press, PressSequence, Move, Wait)
