"""Tapping and settling through the controls."""

from collections.abc import Sequence
from typing import TypeVar

import attrs

from tools.content import Content, Text
from tools.declaration import ToolError
from tools.desk import Desk
from tools.inputs import Tap
from tools.keys.screen import Screen
from tools.keys.settle import Settling
from tools.keys.vocabulary import Vocabulary

S = TypeVar("S", bound=Screen)

RELEASE_FRAMES = 2  # so that the game sees a key go up before anything else happens


@attrs.define
class KeyDesk(Desk[S]):
    vocabulary: Vocabulary
    guide: str

    async def observation(self, *, screenshot: bool) -> Content:
        status = {"ok": True, **self.status(await self.screen()), "run_clock": self.run_clock()}
        return (Text.of(status), *([await self.controls.screenshot()] if screenshot else []))

    def status(self, screen: Screen) -> dict[str, object]:
        """Only what the picture itself gives away: a player is told nothing of the score."""
        return {
            "width": screen.width,
            "height": screen.height,
            "frame": screen.changes,
            "ticks": self.controls.now.tick,
            "fps": round(self.turn.rules.ticks_per_second, 3),
            "screen": f"{screen.trail[-1].digest:016x}",
        }

    async def screen(self) -> Screen:
        screen = await self.controls.read()
        if screen is None:
            raise ToolError("The game has shown no frame.", remedy="Wait, then try again.")
        return screen

    async def tap(self, chords: Sequence[tuple[str, ...]], hold: int, gap: int) -> None:
        for index, chord in enumerate(chords):
            if index and gap:
                await self.controls.wait(gap)
            await self.controls.send(tuple(Tap(name, True, hold) for name in chord))
            await self.screen()  # so that the hold is counted from no earlier than the press
            await self.controls.wait(hold)
            await self.controls.send(tuple(Tap(name, False, hold) for name in reversed(chord)))
            await self.controls.wait(RELEASE_FRAMES)

    async def settle(self, settling: Settling) -> Screen:
        screen = await self.screen()
        while not settling.done:
            seen = screen.tick
            await self.controls.wait(settling.least_to_go)
            screen = await self.screen()
            for frame in screen.since(seen):
                if not settling.done:
                    settling.see(frame)
        return screen
