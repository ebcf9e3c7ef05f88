"""An emulator as a device. A tick is a frame."""

import contextlib
import math
from collections.abc import AsyncIterator
from fractions import Fraction
from typing import TypeVar

import attrs
import numpy as np
import trio

from actors.endings import BadInput, Cause, Ended
from actors.game import Pixels, Sample, Sound
from arena.games.retro import states
from arena.games.retro.emulator import Emulator, switch_on
from arena.games.retro.host import messages
from arena.games.retro.host.process import Reading
from arena.games.retro.settings import Setup
from tools.controls import Moment, Probe
from tools.inputs import Input, Key, Tap
from tools.keys.screen import Frame
from tools.keys.vocabulary import VOCABULARIES

T = TypeVar("T")

FRAMES_A_CALL = 60  # so that a slow core is not taken for a hung one


@attrs.frozen(kw_only=True)
class Timing:
    fps: float
    free: bool
    replays: bool


class RetroDevice:
    def __init__(self, emulator: Emulator, timing: Timing) -> None:
        self._emulator, self._timing = emulator, timing
        self._turn = trio.StrictFIFOLock()  # the actors share one emulator
        self._frame_ms = 1000 / Fraction(timing.fps)
        self._ms = self._ms_at(self._reading.tick)
        self._shown: tuple[Frame, Pixels] | None = None

    @property
    def _reading(self) -> Reading:
        return self._emulator.process.reading

    def _ms_at(self, tick: int) -> int:
        return math.ceil(tick * self._frame_ms)

    async def _call(self, request: messages.Request[T]) -> T:
        async with self._turn:
            return await self._emulator.process.call(request)

    async def send(self, event: Input) -> None:
        """There is no pointer, and a key that the machine lacks does nothing."""
        codes = VOCABULARIES[self._emulator.about.input].codes
        if isinstance(event, Key) and event.name in codes:
            frames = event.frames if isinstance(event, Tap) else None
            await self._call(messages.SetKey(codes[event.name], event.down, frames))

    async def read(self) -> Sample[Reading]:
        if self._timing.free:
            # It starts at the first reading, as the budget does, so the two count the same ticks.
            await self._call(messages.RunFreely())
        return Sample(self._reading, self._reading.tick)

    async def probe(self, question: Probe[T]) -> T | None:
        return None

    async def grab(self, width: int | None) -> Pixels:
        async with self._turn:
            # A stepped game's last reading is current, so a still screen costs nothing.
            if self._timing.free or not self._shown or self._shown[0] != self._reading.trail[-1]:
                pixels = await self._emulator.process.picture()
                self._shown = self._reading.trail[-1], pixels
            return _scaled(self._shown[1], width)

    async def advance(self, ms: int, last_tick: int) -> int:
        passed = max(0, min(ms, self._ms_at(last_tick) - self._ms))
        self._ms += passed
        target = self._ms // self._frame_ms
        while self._reading.tick < target:
            await self._call(messages.RunTo(min(target, self._reading.tick + FRAMES_A_CALL)))
        return passed

    async def state_hash(self) -> str | None:
        """Of the guest's RAM and every frame so far. A core's own state holds host addresses."""
        if not self._timing.replays:
            return None
        memory = await self._call(messages.HashMemory())
        digest = self._emulator.process.history.copy()
        digest.update(memory)
        return digest.hexdigest()

    async def drain_sound(self) -> Sound:
        return Sound(*await self._call(messages.DrainSound()))

    async def save_state(self) -> bytes:
        async with self._turn:
            state = await self._emulator.save()
        return await trio.to_thread.run_sync(states.packed, state)

    async def load_state(self, state: bytes) -> None:
        await self._restart(await trio.to_thread.run_sync(states.unpacked, state))

    async def reset(self) -> None:
        await self._restart(self._emulator.setup.start)

    async def _restart(self, state: states.State | None) -> None:
        """A core may crash on a state, so it goes to a new one while the old one stands by."""
        async with self._turn:
            old, before = self._emulator, self._reading
            own_saves = await trio.to_thread.run_sync(old.disk.written)
            self._emulator = await switch_on(old.setup, state, before.tick, own_saves)
            self._emulator.process.reading = attrs.evolve(self._reading, changes=before.changes + 1)
            await old.close()

    async def close(self) -> None:
        await self._emulator.close()


@contextlib.asynccontextmanager
async def open_device(
    setup: Setup, timing: Timing, moment: Moment | None = None
) -> AsyncIterator[RetroDevice]:
    try:
        emulator = await switch_on(setup, setup.start, moment.tick if moment else 0)
    except BadInput as error:  # it ran when the settings were checked
        raise Ended(Cause.GAME_LOST, str(error)) from error
    device = RetroDevice(emulator, timing)
    try:
        yield device
    finally:
        await device.close()


def _scaled(pixels: Pixels, width: int | None) -> Pixels:
    """A copy. Nearest neighbour, since smoothing would blur letters that are one pixel thick."""
    rows, columns = pixels.shape[:2]
    if width is None or width == columns:
        return pixels.copy()
    height = max(1, round(rows * width / columns))
    whole = pixels.view(np.uint32).take(np.arange(width) * columns // width, axis=1)
    scaled: Pixels = whole.take(np.arange(height) * rows // height, axis=0).view(np.uint8)
    return scaled
