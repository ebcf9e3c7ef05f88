"""The clock actor: it alone moves game time and sends input, and it holds both limits."""

import math
from typing import Any

import attrs
import trio

from actors.clock import pausing
from actors.clock.messages import Act, Filming, Final, Finish, HandOver, Pass, Pause, Report, Run
from actors.clock.paces import RealTime, SteppedTime
from actors.clock.speed import Speedometer
from actors.clock.timeline import Timeline
from actors.clock.watch import TOLERANCE, Slips, Watch
from actors.endings import Cause, Ended, Spoiled, as_ended
from actors.events import ClockStopped, PauseConfirmed, Remark, Stamp
from actors.game import Device, Game, Hurries, Pace, SteppedDevice
from actors.journal.address import Hashed, Journal
from actors.mailbox import Inbox, Mailbox, answer, serve
from actors.permits import NeverPaused, Paused
from tools.controls import Moment
from tools.inputs import Gesture, Hold

PAUSED_POLL_SECONDS = 0.25
SHUTDOWN_SECONDS = 20
# A fast wait needs this much time at the game's own pace to be worth it, and slows down with this
# much left, since changing the speed takes a while.
HURRY_SECONDS, SLOW_DOWN_SECONDS = 15, 8


@attrs.define(kw_only=True)
class _Clock:
    timeline: Timeline
    watch: Watch
    pace: Pace
    budget: int
    started: float
    wall_deadline: float
    permit: Paused | NeverPaused | None = None
    final: Final | None = None  # taken the moment that the budget is spent
    finished: bool = False
    lost: Ended | None = None  # found between messages, and given to the next one
    hurried: bool = False

    async def handle(
        self, message: Pause | Run | HandOver | Act | Pass | Filming | Finish
    ) -> object:
        if isinstance(message, Filming):
            self.timeline.filming = message.on
            return None
        if self.lost:
            raise self.lost
        if not (isinstance(message, Pass) and message.last_tick):
            await self._hurry(False)
        match message:
            case Pause():
                self.watch.lend(False)
                await self._pause()
            case Run():
                await self._run(message.permit)
            case HandOver() if not self.final:
                self.permit = None
                self.watch.lend(True)
                self.watch.last_advance = self.timeline.now
            case Act():
                await self._act(message.gesture)
            case Pass():
                await self._pass(message.ms, message.last_tick)
            case Finish():
                return await self._finish()
        polls, self.timeline.unreported = tuple(self.timeline.unreported), []
        wall_left = self.wall_deadline - trio.current_time()
        return Report(self.timeline.now, polls, self._time_is_up, wall_left, self.permit)

    @property
    def idle_seconds(self) -> float:
        """How long a free-running game may go unwatched between messages."""
        if self.lost or self.final or self.timeline.origin is None:
            return math.inf
        if isinstance(self.permit, Paused):
            return PAUSED_POLL_SECONDS
        due = max(self.budget - self.timeline.tick, 1) / self.pace.ticks_per_real_second
        return min(due, RealTime.poll_ms / 1000)

    async def keep_watch(self) -> None:
        try:
            if self.timeline.filming and not isinstance(self.permit, Paused):
                await self.timeline.film()
            await self.timeline.poll()
            await self._check()
        except Exception as error:
            self.lost = as_ended(error)

    async def leave_paused(self) -> None:
        self.timeline.on_record = self.timeline.filming = False
        problem = "The game did not answer."
        with trio.move_on_after(SHUTDOWN_SECONDS, shield=True):
            try:
                await self.timeline.release_all()
                if not self.pace.stepped:
                    await pausing.set_paused(self.timeline, self.pace.pause_key, True)
                    await self.watch.speed.check()
                await self.timeline.journal.note(ClockStopped(self.timeline.now))
                return
            except Ended as ended:
                problem = str(ended)
        if not self.pace.stepped:
            await self.timeline.journal.note(Remark(f"The game may still be running. {problem}"))

    @property
    def _time_is_up(self) -> bool:
        return self.final is not None and not self.finished

    @property
    def _never_pauses(self) -> bool:
        return not self.pace.stepped and self.pace.pause_key is None

    async def _pause(self) -> None:
        if self.permit is not None and not self.pace.stepped:
            await self.timeline.poll()  # the permit is about to be used again
            await self._check()
        if self.permit is not None:
            return
        timeline, pressed = self.timeline, list[Stamp]()
        requested = self._stamp()
        await self.watch.pause(on_press=lambda: pressed.append(self._stamp()))
        if timeline.origin is None:
            timeline.count_from_here()
        if self._never_pauses:
            self.permit = NeverPaused()
        else:
            self.permit = Paused(timeline.now)
            confirmed = PauseConfirmed(requested, tuple(pressed), self._stamp(), timeline.now)
            await timeline.journal.note(confirmed)
        if state_hash := await self._state_hash():
            await timeline.journal.note(Hashed(timeline.now, state_hash))
        await self._check_budget()

    async def _run(self, permit: Paused | NeverPaused) -> None:
        if permit is not self.permit:
            raise RuntimeError("the clock runs only on the permit that it issued")
        if self.final:
            return
        if isinstance(permit, Paused):
            permit.handed_back = True
        self.permit = None
        await self.watch.resume()

    async def _act(self, gesture: Gesture) -> None:
        for part in gesture:
            if self._time_is_up:
                return
            if isinstance(part, Hold):
                await self._pass(part.ms)
            else:
                await pausing.await_front(self.timeline)
                await self.timeline.send(part)

    async def _pass(self, ms: int, last_tick: int | None = None) -> None:
        timeline = self.timeline
        paused = isinstance(self.permit, Paused)
        if paused and isinstance(timeline.time, SteppedTime) and self.pace.pause_key is None:
            timeline.time.ms += ms  # such a game is paused only by not being stepped
            ms = 0
        end = timeline.time.ms + ms
        stop = None if paused else min(self.budget, last_tick or self.budget)
        while not self._time_is_up:
            if last_tick and stop is not None:
                seconds = (stop - timeline.tick) / self.pace.ticks_per_real_second
                await self._hurry(seconds > (SLOW_DOWN_SECONDS if self.hurried else HURRY_SECONDS))
            await timeline.step(end - timeline.time.ms, stop, film=not paused)
            await self._check()
            if timeline.time.ms >= end or (stop is not None and timeline.tick >= stop):
                return

    async def _check(self) -> None:
        if not self.final:
            await self.watch.check(self.permit)
            await self._check_budget()

    async def _hurry(self, fast: bool) -> None:
        device = self.timeline.device
        if fast != self.hurried and self.pace.fast_waits and isinstance(device, Hurries):
            self.hurried = fast
            await device.hurry(fast)
            await self.timeline.poll()

    async def _check_budget(self) -> None:
        if self.final is None and self.timeline.tick >= self.budget:
            await self._take_final()

    async def _take_final(self) -> Final:
        timeline = self.timeline
        await timeline.release_all()
        await self.watch.pause()
        self.watch.lend(False)
        past_end = timeline.tick - self.budget
        if past_end > max(self.budget * TOLERANCE, self.pace.ticks_per_real_second):
            raise Spoiled(Cause.GAME_LOST, f"The game ran {past_end} ticks past the budget.")
        assert timeline.sample is not None
        if not self._never_pauses:
            self.permit = self.permit or Paused(timeline.now)
        state_hash, off_pace = await self._state_hash(), self.watch.speed.ticks_off_pace
        self.final = Final(timeline.now, timeline.sample.reading, state_hash, off_pace)
        return self.final

    async def _finish(self) -> Final:
        final = self.final or await self._take_final()
        if final.state_hash:
            await self.timeline.journal.note(Hashed(final.at, final.state_hash))
        self.finished, self.timeline.on_record = True, False
        self.timeline.filming = False
        return final

    def _stamp(self) -> Stamp:
        return Stamp(round((trio.current_time() - self.started) * 1000, 2), self.timeline.tick)

    async def _state_hash(self) -> str | None:
        time = self.timeline.time
        if self.pace.replays and isinstance(time, SteppedTime):
            return await time.device.state_hash()
        return None


async def run_clock(
    inbox: Inbox,
    *,
    game: Game[Any],
    device: Device[Any],
    reader: Mailbox,
    recorder: Mailbox,
    journal: Journal,
    start: Moment,
    slips: Slips,
    wall_deadline: float,
) -> None:
    """The first message must be `Pause`: the budget counts from that confirmed pause."""
    started = trio.current_time()
    time: SteppedTime | RealTime
    if game.pace.stepped:
        assert isinstance(device, SteppedDevice)
        time = SteppedTime(device, start.ms)
    else:
        time = RealTime(game.pace.ticks_per_real_second, started - start.ms / 1000)
    async with trio.open_nursery() as frames, inbox:
        timeline = Timeline(
            device=device,
            time=time,
            reader=reader,
            recorder=recorder,
            journal=journal,
            figures=game.figures,
            in_background=frames.start_soon,
            tick=start.tick,
        )
        speed = Speedometer(timeline, slips.off_pace)
        clock = _Clock(
            timeline=timeline,
            watch=Watch(timeline, game.pace.pause_key, game.budget_ticks, start, speed, slips.lost),
            pace=game.pace,
            budget=game.budget_ticks,
            started=started,
            wall_deadline=wall_deadline,
        )
        try:
            if game.pace.stepped:  # nothing happens between messages
                await serve(inbox, clock.handle)
            else:
                await _serve_and_watch(inbox, clock)
        finally:
            await clock.leave_paused()
            frames.cancel_scope.cancel()


async def _serve_and_watch(inbox: Inbox, clock: _Clock) -> None:
    while True:
        letter = None
        with trio.move_on_after(clock.idle_seconds):
            try:
                letter = await inbox.receive()
            except trio.EndOfChannel:
                return
        await (answer(letter, clock.handle) if letter else clock.keep_watch())
