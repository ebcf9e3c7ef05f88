"""A toy game for the actors' tests: a counter of presses, stepped or free-running.

Free-running, its ticks follow trio's clock, so on the mock clock hours cost nothing.
"""

import contextlib
import hashlib
from typing import ClassVar

import attrs
import numpy as np
import trio

from actors.game import Briefing, Game, Pace, Question, Sample, Scale, Unavailable
from scorer.score import Score
from tools.content import Text
from tools.declaration import Tool
from tools.desk import Desk, TurnRules
from tools.fields import field
from tools.inputs import Key, chord
from tools.notes import NOTE_TOOLS

TICK_MS = 25


@attrs.frozen
class ToyReading:
    tick: int
    presses: int


class Toy:
    """`pause_delays` says when each press of the pause key lands, in seconds; None is lost."""

    def __init__(self, first_tick=0, pause_delays=()):
        self.first_tick, self.pause_delays = first_tick, list(pause_delays)
        self.paused, self.readable, self.world = False, True, 1
        self.presses, self.pause_presses, self.held, self.messages = 0, 0, set(), ()
        self.running_ms, self._seen, self._toggles = 0.0, None, []

    @property
    def tick(self):
        self._catch_up()
        return self.first_tick + int(self.running_ms + 1e-6) // TICK_MS

    def toggle(self, delay=0.0):
        self._toggles = sorted([*self._toggles, trio.current_time() + delay])
        self._catch_up()

    async def send(self, event):
        if isinstance(event, Key):
            (self.held.add if event.down else self.held.discard)(event.name)
        if event == Key("a", True):
            self.presses += 1
        if event == Key("p", True):
            self.pause_presses += 1
            delay = self.pause_delays.pop(0) if self.pause_delays else 0.0
            if delay is not None:
                self.toggle(delay)

    async def read(self):
        if not self.readable:
            return Unavailable("the toy is hidden")
        tick = self.tick
        return Sample(ToyReading(tick, self.presses), tick, self.paused, self.messages, self.world)

    async def probe(self, question):
        return None

    async def grab(self, width):
        return np.full((36, 64, 4), self.tick % 256, np.uint8)

    def _catch_up(self):
        now = trio.current_time()
        while self._toggles and self._toggles[0] <= now:
            self._run_to(self._toggles.pop(0))
            self.paused = not self.paused
        self._run_to(now)

    def _run_to(self, time):
        if self._seen is not None and not self.paused:
            self.running_ms += (time - self._seen) * 1000
        self._seen = time


class SteppedToy(Toy):
    async def advance(self, ms, last_tick):
        if not self.paused:
            ms = max(0, min(ms, (last_tick - self.first_tick) * TICK_MS - int(self.running_ms)))
            self.running_ms += ms
        return ms

    async def state_hash(self):
        return hashlib.sha256(f"{self.tick} {self.presses}".encode()).hexdigest()

    def _run_to(self, time):
        pass


class ToyDesk(Desk):
    async def observation(self, *, screenshot):
        reading = await self.controls.read()
        text = Text.of({"run_clock": self.run_clock(), "presses": reading and reading.presses})
        return (await self.controls.screenshot(), text) if screenshot else (text,)


@attrs.frozen
class Press(Tool):
    """Press the key."""

    name: ClassVar[str] = "press"
    acts: ClassVar[bool] = True
    hold_ms: int = field(default=100, least=0)
    by_pixel: bool = field(default=False)

    async def run(self, desk):
        desk.turn.needs_screenshot |= self.by_pixel
        await desk.controls.send(chord("a", hold_ms=self.hold_ms))
        return (Text("pressed"),)


@attrs.frozen
class Wait(Tool):
    """Wait, then look."""

    name: ClassVar[str] = "wait"
    seconds: float = field(least=0, most=300)

    async def run(self, desk):
        await desk.controls.wait(desk.turn.rules.ticks(self.seconds))
        return await desk.look()


def toy_game(device=None, *, seconds=100, pauses=True):
    """With no device, each attempt opens a new stepped toy."""
    stepped = device is None or isinstance(device, SteppedToy)
    key = chord("p", hold_ms=0 if stepped else 70) if pauses else None

    async def scale(first):
        return Scale(
            score=lambda final: Score("toy", {"presses": float(final.presses)}),
            interview=lambda final: [Question("One", "How was it?"), Question("Two", "And?")],
        )

    return Game(
        title="Toy",
        open=lambda folder, moment: contextlib.nullcontext(device or SteppedToy()),
        pace=Pace(ticks_per_real_second=40, stepped=stepped, pause_key=key, replays=stepped),
        budget_ticks=seconds * 30,
        rules=TurnRules(),
        briefing=Briefing("You play a toy.", lambda: (Text("The guide."),)),
        tools=(Press, Wait, *NOTE_TOOLS),
        desk=ToyDesk,
        screenshot_width=None,
        screen_size=(64, 36),
        figures=lambda reading: {"presses": reading.presses},
        headline={"presses": "Presses"},
        report=attrs.asdict,
        scale=scale,
    )
