"""Where the game stands, and the three things done to it: read, send, let time pass."""

from collections.abc import Callable
from typing import Any

import attrs

from actors.clock.held import Held
from actors.clock.paces import RealTime, SteppedTime
from actors.game import Device, Figures, Sample, Unavailable
from actors.journal.address import Journal, Sent
from actors.mailbox import Mailbox
from actors.reader import Poll, Polled
from actors.recorder.messages import Frame, InputCue
from tools.controls import Moment
from tools.inputs import Button, Input, Key

ACTING_MS = 1000  # how long after an input the video counts as action
NO_LAST_TICK = 2**62


@attrs.define(kw_only=True)
class Timeline:
    device: Device[Any]
    time: SteppedTime | RealTime
    reader: Mailbox
    recorder: Mailbox
    journal: Journal
    figures: Callable[[Any], Figures]
    in_background: Callable[..., None]  # a nursery's `start_soon`
    tick: int  # of the budget, as last read
    on_record: bool = True  # what is sent once play is over is no part of the game
    filming: bool = False
    sample: Sample[Any] | None = None  # the last good one
    blind: Unavailable | None = None  # why the last poll gave none
    polled_ms: int = 0
    unreported: list[tuple[Moment, Polled]] = attrs.Factory(list)
    origin: int | None = None  # the game's own count at tick 0
    hindered: tuple[int, str] | None = None  # ticks that ran out of our reach, and why
    _held: Held = attrs.Factory(Held)
    _acted_ms: int = -ACTING_MS
    _frame_due_ms: int = 0

    @property
    def now(self) -> Moment:
        return Moment(self.time.ms, self.tick)

    async def poll(self) -> Sample[Any] | None:
        polled = await self.reader.call(Poll(self.time.ms))
        self.polled_ms = self.time.ms
        if isinstance(polled.sample, Unavailable):
            self.blind = polled.sample
        else:
            self._note_hindrance(polled.sample)
            self.sample, self.blind = polled.sample, None
            if self.origin is not None:
                self.tick = self.sample.tick - self.origin
        # Hours of pause must not pile up readings that say nothing new.
        if self.unreported and not _is_news(*self.unreported[-1], self.tick):
            self.unreported.pop()
        self.unreported.append((self.now, polled))
        return None if self.blind else self.sample

    @property
    def hindrance(self) -> str | None:
        return self.sample.hindrance if self.sample else None

    def _note_hindrance(self, new: Sample[Any]) -> None:
        reason = new.hindrance or self.hindrance
        if reason and self.sample and self.origin is not None and new.tick > self.sample.tick:
            before = self.hindered[0] if self.hindered else 0
            self.hindered = before + new.tick - self.sample.tick, reason

    def count_from_here(self) -> None:
        """Make the latest reading the current tick of the budget."""
        assert self.sample is not None
        self.origin = self.sample.tick - self.tick

    async def send(self, event: Input, *, shown: bool = True) -> None:
        if isinstance(event, Key | Button) and event.down:
            self._held.follow(event)  # a press that is cut short may still have landed
        await self.device.send(event)
        self._held.follow(event)
        if self.on_record:
            await self.journal.note(Sent(self.now, event))
        if self.filming and shown:
            self._acted_ms = self.time.ms
            self.recorder.offer(InputCue(self.now, event))

    async def release_all(self) -> None:
        for release in reversed(self._held.releases()):
            await self.send(release, shown=False)

    async def step(self, ms: int, last_tick: int | None = None, *, film: bool = False) -> None:
        """Let up to `ms` pass, but no more than one polling interval; then take a reading.

        Frames cut the span short, but add no reading, so filming cannot change a stepped game.
        """
        end = self.time.ms + min(ms, self.time.poll_ms)
        origin = self.origin or 0
        limit = NO_LAST_TICK if last_tick is None else origin + last_tick
        more = True
        while more and self.time.ms < end:
            until = end
            if film and self.filming:
                await self.film()
                until = min(end, self._frame_due_ms)
            span = max(until - self.time.ms, 1)
            more = await self.time.pass_time(span, origin + self.tick, limit)
        if await self.poll() is None and isinstance(self.time, SteppedTime):
            # It may stand at `last_tick` unseen, and no time limit would ever be reached.
            self.time.ms = max(self.time.ms, end)

    async def film(self) -> None:
        if self.time.ms < self._frame_due_ms:
            return
        figures = self.figures(self.sample.reading) if self.sample else None
        frame = Frame(self.now, figures, self.time.ms - self._acted_ms < ACTING_MS)
        if isinstance(self.time, SteppedTime):
            await self._record(frame)
        else:
            self._frame_due_ms = NO_LAST_TICK  # a slow recorder misses frames, and delays nothing
            self.in_background(self._record, frame)

    async def _record(self, frame: Frame) -> None:
        try:
            self._frame_due_ms = frame.at.ms + max(await self.recorder.call(frame), 1)
        except Exception:  # the video never ends an episode
            self.filming = False


def _is_news(at: Moment, polled: Polled, tick: int) -> bool:
    return bool(at.tick != tick or polled.new_messages or polled.gap_ms)
