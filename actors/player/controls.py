"""The tools' `Controls`, as messages to the clock, the reader and the recorder."""

from collections.abc import Callable
from typing import Generic, TypeVar

import attrs
import trio

from actors.clock.messages import Act, Filming, Final, Finish, HandOver, Pass, Pause, Report, Run
from actors.endings import Cause, Ended
from actors.events import Notified, Progress
from actors.game import Figures, Game, Sample
from actors.journal.address import Journal
from actors.mailbox import Mailbox, Message
from actors.permits import NeverPaused, Paused
from actors.reader import Inquire, Polled
from actors.recorder.messages import Capture, Cue, PlanCue
from tools.content import Picture
from tools.controls import Moment, Notice, Probe
from tools.inputs import Gesture

R = TypeVar("R")
T = TypeVar("T")

WATCH_MS = 50  # between readings while a tool waits for the interface
WAIT_MS = 500  # between readings while the game just runs
READ_LIMIT_MS = 1500
PROGRESS_SECONDS = 0.1
UNDRAWN = Picture.of(b"", "image/jpeg")


@attrs.define(kw_only=True)
class GameControls(Generic[R]):
    game: Game[R]
    clock: Mailbox
    reader: Mailbox
    recorder: Mailbox
    journal: Journal
    has_video: bool
    has_eyes: bool = True  # False if nobody will ever see a screenshot
    capture: Capture = attrs.Factory(Capture)  # how a screenshot is asked for
    on_reading: Callable[[Moment, R], None] = lambda at, reading: None
    now: Moment = Moment(0, 0)
    wall_seconds_left: float = 0
    notices: list[Notice] = attrs.Factory(list)
    latest: R | None = None  # None if the last poll failed
    seconds_spent: float = 0  # waiting for the game
    _permit: Paused | NeverPaused | None = None
    _replaying: bool = True
    _progress_due: float = 0

    @property
    def budget_ticks(self) -> int:
        return self.game.budget_ticks

    @property
    def real_minutes_left(self) -> float:
        return max(self.wall_seconds_left, 0) / 60

    @property
    def running(self) -> bool:
        return self._permit is None

    @property
    def stats(self) -> Figures | None:
        return None if self.latest is None else self.game.figures(self.latest)

    async def pause(self) -> Paused | NeverPaused:
        await self._ask_clock(Pause())
        assert self._permit is not None
        return self._permit

    async def run(self) -> None:
        if self._permit is not None:
            await self._ask_clock(Run(self._permit))

    async def hand_over(self) -> None:
        await self._ask_clock(HandOver())

    async def finish(self) -> Final:
        return await self.clock.call(Finish())

    async def send(self, gesture: Gesture) -> None:
        await self._ask_clock(Act(gesture))

    async def hold(self, ms: int) -> None:
        await self._ask_clock(Pass(ms))

    async def read(self) -> R | None:
        return await self.until(lambda reading: True, READ_LIMIT_MS)

    async def until(self, shows: Callable[[R], bool], limit_ms: int) -> R | None:
        await self.hold(0)
        end = self.now.ms + limit_ms
        while self.latest is None or not shows(self.latest):
            if self.now.ms >= end:
                return None
            await self.hold(min(WATCH_MS, end - self.now.ms))
        return self.latest

    async def wait(self, ticks: int, shows: Callable[[R], bool] | None = None) -> bool:
        await self.run()
        last_tick = self.now.tick + ticks
        while self.running and self.now.tick < last_tick:
            await self._ask_clock(Pass(WAIT_MS, last_tick))
            if shows and self.latest is not None and shows(self.latest):
                return True
        return False

    async def screenshot(self) -> Picture:
        if self._replaying or not self.has_eyes:
            return UNDRAWN
        return await self.recorder.call(self.capture)

    async def probe(self, question: Probe[T]) -> T | None:
        return await self.reader.call(Inquire(question))

    async def set_replaying(self, replaying: bool) -> None:
        """While what happens is on record already, nothing is drawn or filmed."""
        if replaying != self._replaying:
            self._replaying = replaying
            await self.clock.tell(Filming(self.has_video and not replaying))

    def cue(self, cue: Cue) -> None:
        """Tell the video what is happening."""
        # The plan outlasts its turn, so a resumed video needs the one that was replayed.
        if self.has_video and (not self._replaying or isinstance(cue, PlanCue)):
            self.recorder.offer(cue)

    async def _ask_clock(self, message: Message[Report]) -> None:
        """Every answer brings the readings taken since the last, and says if time is up."""
        asked = trio.current_time()
        report = await self.clock.call(message)
        answered = trio.current_time()
        self.seconds_spent += answered - asked
        self.now, self._permit = report.at, report.permit
        self.wall_seconds_left = report.wall_seconds_left
        for at, polled in report.polls:
            await self._take_in(at, polled)
        if answered >= self._progress_due:
            self._progress_due = answered + PROGRESS_SECONDS
            waiting_for = "the replay" if self._replaying else ""
            self.journal.show(Progress(waiting_for, self.now, self.stats))
        if report.time_is_up:
            raise Ended(Cause.GAME_TIME, "The game time is used up.")

    async def _take_in(self, at: Moment, polled: Polled) -> None:
        self.latest = polled.sample.reading if isinstance(polled.sample, Sample) else None
        if self.latest is not None:
            self.on_reading(at, self.latest)
        if polled.gap_ms:
            await self._notify(at, "The game could not be read for a while.", polled.gap_ms)
        for text in polled.new_messages:
            await self._notify(at, text, None)

    async def _notify(self, at: Moment, text: str, gap_ms: int | None) -> None:
        self.notices.append(Notice(len(self.notices) + 1, at, text, gap_ms))
        await self.journal.note(Notified(self.notices[-1]))
