"""Waking a task early."""

import attrs
import trio


@attrs.define
class Bell:
    _rung: trio.Event = attrs.Factory(trio.Event)

    def ring(self) -> None:
        self._rung.set()

    async def wait(self, seconds: float) -> None:
        """Until it has been rung since the last wait, or for this long."""
        with trio.move_on_after(max(seconds, 0)):
            await self._rung.wait()
        self._rung = trio.Event()
