"""The two ways in which time passes: on the clock's word, or by itself."""

from typing import Any

import attrs
import trio

from actors.game import SteppedDevice


@attrs.define
class SteppedTime:
    """Virtual time, which stands still unless it is asked to pass."""

    device: SteppedDevice[Any]
    ms: int

    poll_ms = 500

    async def pass_time(self, ms: int, tick: int, last_tick: int) -> bool:
        """False if the game's own count is known to have reached `last_tick`."""
        passed = await self.device.advance(ms, last_tick)
        self.ms += passed
        return passed == ms


@attrs.define
class RealTime:
    ticks_per_second: float
    _zero: float  # the trio time at which interface time was 0

    poll_ms = 100

    @property
    def ms(self) -> int:
        return round((trio.current_time() - self._zero) * 1000)

    async def pass_time(self, ms: int, tick: int, last_tick: int) -> bool:
        """False if `last_tick` is about due, so that it takes a reading to tell."""
        due_ms = max(last_tick - tick, 1) * 1000 / self.ticks_per_second
        await trio.sleep(min(ms, due_ms) / 1000)
        return ms < due_ms
