"""Holding the game to what it should be doing: still in a pause, and moving outside one."""

import attrs

from actors.clock import pausing
from actors.clock.speed import Speedometer
from actors.clock.timeline import Timeline
from actors.endings import Cause, Ended, Spoiled
from actors.events import TicksLost
from actors.game import Lent
from actors.permits import NeverPaused, Paused
from tools.controls import Moment
from tools.inputs import Gesture

TOLERANCE = 0.01  # of the budget: for ticks that are lost, and for ticks past its end
STALLED_MS = 30_000


@attrs.frozen
class Slips:
    """Ticks of earlier attempts that count against a run's limits."""

    lost: int
    off_pace: int


NO_SLIPS = Slips(0, 0)


@attrs.define
class Watch:
    timeline: Timeline
    pause_key: Gesture | None
    budget: int
    last_advance: Moment
    speed: Speedometer
    ticks_lost: int  # in the whole run
    by_hand: bool = False  # a person plays, and may pause or leave the window at will

    def lend(self, to_person: bool) -> None:
        self.by_hand = to_person
        if isinstance(self.timeline.device, Lent):
            self.timeline.device.lend(to_person)

    async def check(self, permit: Paused | NeverPaused | None) -> None:
        """Judge the reading just taken. Raises `Ended` if the game is past mending."""
        timeline = self.timeline
        await self.speed.check()
        if isinstance(permit, Paused):
            await self._keep_still(permit)
        elif timeline.hindrance and not self.by_hand:
            await self._win_back()
        elif timeline.tick > self.last_advance.tick or (self.by_hand and not timeline.blind):
            self.last_advance = timeline.now
        elif timeline.time.ms - self.last_advance.ms > STALLED_MS:
            reason = timeline.blind.reason if timeline.blind else "its clock stands still"
            raise Ended(Cause.GAME_LOST, f"The game showed no progress for 30 s: {reason}")
        elif not timeline.blind and timeline.sample and timeline.sample.paused:
            await pausing.set_paused(timeline, self.pause_key, False)

    async def pause(self, on_press: pausing.OnPress = lambda: None) -> None:
        """Pause, and count whatever ran while the game was out of reach."""
        await pausing.set_paused(self.timeline, self.pause_key, True, on_press)
        await self.speed.check()
        hindered, self.timeline.hindered = self.timeline.hindered, None
        if hindered and not self.by_hand:
            await self._lose(*hindered)
        self._require_few_lost("That was before this attempt.")

    async def resume(self) -> None:
        await pausing.set_paused(self.timeline, self.pause_key, False)
        self.last_advance = self.timeline.now

    async def _keep_still(self, permit: Paused) -> None:
        timeline = self.timeline
        if not timeline.blind and timeline.sample and not timeline.sample.paused:
            await pausing.set_paused(timeline, self.pause_key, True)
        timeline.hindered = None  # whatever ran is counted here
        if ticks := timeline.tick - permit.at.tick:
            permit.at = timeline.now
            await self._lose(ticks, "the game ran during a pause")

    async def _win_back(self) -> None:
        """The running game is out of reach: take it back, and pause it until that holds."""
        await self.pause()
        if self.timeline.tick < self.budget:
            await pausing.await_calm(self.timeline)
            await self.resume()

    async def _lose(self, ticks: int, reason: str) -> None:
        self.ticks_lost += ticks
        await self.timeline.journal.note(TicksLost(ticks, reason, self.timeline.now))
        self._require_few_lost(f"The last time, {reason}.")

    def _require_few_lost(self, when: str) -> None:
        if self.ticks_lost > self.budget * TOLERANCE:
            raise Spoiled(
                Cause.GAME_LOST,
                f"The game ran {self.ticks_lost} ticks during pauses or out of reach, over 1% of "
                f"the budget. {when}",
            )
