"""Counting the ticks that a person plays at another speed than the game's pace."""

import attrs

from actors.clock.timeline import Timeline
from actors.events import OffPace, Remark

MOST_TICKS_OFF_PACE = 200  # in a whole run: many slips of a finger, and no use to the player
NOTE_EVERY_TICKS = 40  # so that a long stretch is on record even if the run is killed


@attrs.define
class Speedometer:
    timeline: Timeline
    ticks_off_pace: int  # in the whole run
    _unnoted: int = 0  # how many of those are not yet on record
    _tick: int = 0  # of the last reading
    _speed: int | None = None  # at the last reading, if it was off the pace

    async def check(self) -> None:
        """Take in the latest reading. Ticks count if the reading at either end is off the pace."""
        timeline, sample = self.timeline, self.timeline.sample
        if sample is None:
            return
        if sample.off_pace is not None and self._speed is None:
            await timeline.journal.note(_warning(sample.off_pace))
        if (speed := sample.off_pace or self._speed) is not None:
            self.ticks_off_pace += timeline.tick - self._tick
            self._unnoted += timeline.tick - self._tick
            over = sample.paused or sample.off_pace is None
            await self._note(speed, least=1 if over else NOTE_EVERY_TICKS)
        self._tick, self._speed = timeline.tick, sample.off_pace

    async def _note(self, speed: int, least: int) -> None:
        if (ticks := self._unnoted) >= least:
            self._unnoted = 0
            await self.timeline.journal.note(OffPace(ticks, speed, self.timeline.now))


def _warning(speed: int) -> Remark:
    return Remark(
        f"The game's speed was changed to {speed}, and Arena puts it back. A game with more than "
        f"{MOST_TICKS_OFF_PACE} ticks at another speed has no score."
    )
