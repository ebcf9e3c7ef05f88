"""A window on the open game: its screen and sound, taken from the side and never waited for."""

import base64
import contextlib
import functools
import time
from collections.abc import AsyncIterator
from http import HTTPStatus
from pathlib import Path
from typing import Any

import attrs
import trio

from actors.endings import Ended
from actors.game import Device, Game, Pixels, Sounds
from arena.web.bell import Bell
from arena.web.parsing import Json
from arena.web.refusal import Refusal
from arena.web.stream.audience import Audience, Viewer
from arena.web.stream.recording import Recording
from arena.web.stream.tiles import Update, keyframe_of, update_between
from tools.controls import Moment

MOST_WIDTH = 1280
LEAST_SECONDS = 1 / 20  # between frames, unless a person is playing
STILL_SECONDS = 0.5  # between looks at a stepped game that nobody has moved
SHARE = 0.05  # of the time, that frames may take from a game which runs as fast as it can
MOST_GRAB_SECONDS = 0.05  # the first frame, which draws every sprite, is no guide to the next
SEND_SECONDS, SEND_BYTES_A_SECOND = 0.0005, 100e6  # roughly, what a frame costs for each viewer
SOUND_SECONDS = 0.05


@attrs.define
class Window:
    game: Game[Any]
    audience: Audience
    recording: Recording = attrs.Factory(lambda: Recording(time.time()))
    device: Device[Any] | None = None  # None before the game opens, and after it closes
    changes: int = 0
    attended: bool = False  # a person is playing, so every frame is wanted
    _opened: trio.Event = attrs.Factory(trio.Event)
    _wanted: trio.Event = attrs.Factory(trio.Event)
    _shown: Pixels | None = None
    _afresh: bool = True
    _bell: Bell = attrs.Factory(Bell)
    _resting: trio.CancelScope = attrs.Factory(trio.CancelScope)
    _filming: trio.Lock = attrs.Factory(trio.Lock)

    @contextlib.asynccontextmanager
    async def open(self, folder: Path | None, at: Moment | None) -> AsyncIterator[Device[Any]]:
        """Stands in for the game's own `open`."""
        async with self.game.open(folder, at) as device:
            self.device = device
            self._opened.set()
            try:
                yield device
                with contextlib.suppress(Exception):  # the result stands without its last frame
                    await self._show()
            finally:
                self.device = None

    def closed_for_good(self) -> None:
        self._opened.set()

    def switch_on(self) -> None:
        """The first frame is slow to draw, so it waits for a viewer or an action."""
        self._wanted.set()
        self.poke()

    def caption(self, deed: Json) -> None:
        """Put a key or an action into the recording."""
        self.switch_on()
        self.recording.add(time.time(), deed)

    def poke(self) -> None:
        """The picture may have changed."""
        self._bell.ring()
        if self.attended:
            self._resting.cancel()

    def start_afresh(self, *, forget: bool = False) -> None:
        """The next frame is a keyframe."""
        if forget:
            self.recording = Recording(time.time())
        self._afresh = True
        self.poke()

    async def screen(self) -> Pixels:
        """The screen now, or as the game left it."""
        await self._opened.wait()
        pixels = await self._grab()
        if pixels is None:
            raise Refusal(HTTPStatus.SERVICE_UNAVAILABLE, "no frame", "The game shows nothing.")
        return pixels

    async def stream(self) -> None:
        await self._opened.wait()
        await self._wanted.wait()
        stepped = self.game.pace.stepped
        while True:
            began = trio.current_time()
            cost = await self._show()
            if not self.attended:
                rest = max(LEAST_SECONDS, cost / SHARE if stepped else 0)
                with trio.CancelScope() as self._resting:
                    await trio.sleep_until(began + rest)
            await self._bell.wait(STILL_SECONDS if stepped or self.attended else 0)

    async def stream_sound(self) -> None:
        await self._opened.wait()
        while isinstance(device := self.device, Sounds):
            if listeners := [viewer for viewer in self.audience.viewers if viewer.listens]:
                with contextlib.suppress(Ended), trio.CancelScope(shield=True):
                    sound = await device.drain_sound()
                    pcm = base64.b64encode(sound.pcm).decode()
                    for viewer in listeners if pcm else ():
                        viewer.tell({"t": "sound", "rate": sound.rate, "d": pcm})
            await trio.sleep(SOUND_SECONDS)

    async def _grab(self) -> Pixels | None:
        if self.device is not None:
            width = MOST_WIDTH if self.game.screen_size[0] > MOST_WIDTH else None
            # Whether the game is lost is for the clock to say. A grab cut short could lose it.
            with contextlib.suppress(Ended, OSError, ValueError), trio.CancelScope(shield=True):
                return await self.device.grab(width)
        return self._shown

    async def _show(self) -> float:
        """Send what has changed. Returns about how much processor time that takes."""
        async with self._filming:
            began = time.thread_time()
            pixels = await self._grab()
            cost = min(time.thread_time() - began, MOST_GRAB_SECONDS)
            if pixels is not None:
                cost += await self._send_changes(pixels) + await self._send_keyframes(pixels)
            return cost

    async def _send_changes(self, pixels: Pixels) -> float:
        old, self._afresh = None if self._afresh else self._shown, False
        # Only a person scrolls smoothly. A tool's view jumps, and no search would find it.
        between = functools.partial(update_between, may_scroll=self.attended)
        update = await trio.to_thread.run_sync(between, old, pixels)
        self.changes += update is not None
        if update and not update.keyframe and self.recording.wants_keyframe(time.time()):
            update = await trio.to_thread.run_sync(keyframe_of, pixels)
        self._shown = pixels
        if update is None:
            return 0
        self.recording.add(time.time(), update)
        return _send(update, self.audience.viewers)

    async def _send_keyframes(self, pixels: Pixels) -> float:
        """To those who have just come, or have fallen behind."""
        viewers = self.audience.viewers
        if not any(viewer.ready_for_keyframe for viewer in viewers):
            return 0
        whole = await trio.to_thread.run_sync(keyframe_of, pixels)
        return _send(whole, [viewer for viewer in viewers if viewer.ready_for_keyframe])


def _send(update: Update, viewers: list[Viewer]) -> float:
    """Returns about how many seconds of processor time it costs."""
    for viewer in viewers:
        viewer.show(update)
    copies = len(viewers) + 1  # one for packing it
    return copies * (SEND_SECONDS + len(update.data) / SEND_BYTES_A_SECOND)
