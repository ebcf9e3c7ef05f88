"""The player's seat: clients' requests one at a time, in order, and a person's play between."""

import math
from collections import deque
from collections.abc import Awaitable, Callable
from http import HTTPStatus
from typing import Any, Generic, NoReturn, TypeVar

import attrs
import trio

from actors.endings import Cause, Ended
from actors.game import Game
from actors.player.outside import NOTE_EVERY_MS, Outsider
from arena.web.bell import Bell
from arena.web.play.person import Person
from arena.web.refusal import Refusal

T = TypeVar("T")

MOST_QUEUED = 64
PATIENCE_SECONDS = 30  # in the queue
FRAME_SECONDS = 1 / 30
LONGEST_FRAME_MS = 100  # a machine that falls behind slows a person's game, and skips none of it
WATCH_SECONDS = 0.25


class Vacated(Exception):
    """Play ended before this request was done."""

    def __init__(self, *, begun: bool) -> None:
        self.begun = begun


@attrs.define(eq=False)
class _Job(Generic[T]):
    work: Callable[[Outsider], Awaitable[T]]
    unpauses: bool
    begun: bool = False
    # What the work returned is in a tuple, since that may be None. None if play ended first.
    outcome: tuple[T] | Refusal | None = None
    done: trio.Event = attrs.Factory(trio.Event)


class Seat:
    def __init__(self, game: Game[Any], on_frame: Callable[[], None]) -> None:
        self._bell, self._on_frame = Bell(), on_frame
        self.person = Person(game, self._bell.ring)
        self._jobs: deque[_Job[Any]] = deque()  # the first stays here while it runs
        self._open = self._vacated = False
        self._frame_began = 0.0

    async def do(self, work: Callable[[Outsider], Awaitable[T]], *, unpauses: bool = False) -> T:
        """Run `work` on the paused game. Once begun it is finished, even if its caller is gone.

        If it `unpauses` the game first thing, the work before it is spared the pause.
        """
        if self._vacated:
            raise Vacated(begun=False)
        if len(self._jobs) >= MOST_QUEUED:
            raise _busy(f"{MOST_QUEUED} requests are waiting already.")
        job = _Job(work, unpauses)
        self._jobs.append(job)
        self._bell.ring()
        try:
            while not job.done.is_set():
                was_open = self._open  # the time that a game takes to open does not count
                with trio.move_on_after(PATIENCE_SECONDS):
                    await job.done.wait()
                if was_open and not (job.begun or job.done.is_set()):
                    raise _busy(f"Others kept the game for {PATIENCE_SECONDS} s. Nothing was done.")
        finally:
            if not job.begun and job in self._jobs:
                self._jobs.remove(job)
        if job.outcome is None:
            raise Vacated(begun=job.begun)
        if isinstance(job.outcome, Refusal):
            raise job.outcome
        return job.outcome[0]

    def vacate(self) -> None:
        self._vacated = True
        self.person.play(False)
        while self._jobs:
            self._jobs.popleft().done.set()

    async def play(self, outsider: Outsider) -> NoReturn:
        controls = outsider.runner.controls
        controls.has_eyes = self._open = True
        await outsider.hands_off()  # a resumed record may end with keys down
        while True:
            if controls.wall_seconds_left <= 0:
                raise Ended(Cause.WALL_LIMIT, "The wall limit (run.wall_limit_minutes) is reached.")
            if self._jobs:
                await self._serve(self._jobs[0], outsider)
            if self.person.wants_to_play:
                await self._play_a_frame(outsider)
            else:
                await outsider.hands_off()
                await self._pause_for(next(iter(self._jobs), None), outsider)
                self._on_frame()
                await self._rest(math.inf if controls.game.pace.stepped else WATCH_SECONDS)
                if not controls.game.pace.stepped:
                    await controls.hold(0)  # its time may run out by itself

    async def _serve(self, job: _Job[Any], outsider: Outsider) -> None:
        job.begun = True
        self.person.make_way()
        await outsider.hands_off()
        await self._pause_for(job, outsider)  # a request that was ahead of it may have given up
        try:
            job.outcome = (await job.work(outsider),)
        except Refusal as refusal:
            job.outcome = refusal
        await self._pause_for(self._jobs[1] if len(self._jobs) > 1 else None, outsider)
        self._jobs.popleft().done.set()

    async def _pause_for(self, job: _Job[Any] | None, outsider: Outsider) -> None:
        controls = outsider.runner.controls
        if controls.running and not (job and job.unpauses):
            await controls.pause()

    async def _play_a_frame(self, outsider: Outsider) -> None:
        controls = outsider.runner.controls
        if not outsider.playing:
            self._frame_began = trio.current_time()
        if not outsider.playing or controls.now.ms - outsider.noted_ms >= NOTE_EVERY_MS:
            await outsider.by_hand(())
        if inputs := self.person.take(controls.now):
            await outsider.by_hand(inputs)
        elapsed_ms = int((trio.current_time() - self._frame_began) * 1000)
        self._frame_began += elapsed_ms / 1000
        await controls.hold(min(elapsed_ms, LONGEST_FRAME_MS) if controls.game.pace.stepped else 0)
        self._on_frame()
        await self._rest(self._frame_began + FRAME_SECONDS - trio.current_time())

    async def _rest(self, seconds: float) -> None:
        if not self._jobs:
            await self._bell.wait(seconds)


def _busy(hint: str) -> Refusal:
    return Refusal(HTTPStatus.SERVICE_UNAVAILABLE, "busy", hint)
