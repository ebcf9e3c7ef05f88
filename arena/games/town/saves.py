"""A saved Town is its timed inputs, which loading plays again. So a file can run no code."""

import json
from collections.abc import Callable
from typing import Any

import attrs
import trio

from actors.endings import BadInput
from actors.game import Sample
from actors.journal.address import Sent
from actors.journal.codec import decode_input, encode_move
from arena.games.town.device import TownDevice
from arena.games.town.interface import Town
from scorer.reading import Reading
from tools.controls import Moment
from tools.inputs import Input

FORMAT = 1
MOST_MS = 24 * 3_600_000
NO_LAST_TICK = 2**62


class SavingTown(TownDevice):
    def __init__(self, begin: Callable[[], Town]) -> None:
        super().__init__(begin())
        self._begin = begin
        self._inputs: list[tuple[int, Input]] = []
        self._ms = 0
        self._ticks_ahead = 0  # of the town's own count, since ours goes on across a load

    async def send(self, event: Input) -> None:
        self._inputs.append((self._ms, event))
        await super().send(event)

    async def advance(self, ms: int, last_tick: int) -> int:
        passed = await super().advance(ms, last_tick - self._ticks_ahead)
        self._ms += passed
        return passed

    async def read(self) -> Sample[Reading]:
        sample = await super().read()
        if not self._ticks_ahead:
            return sample
        return attrs.evolve(sample, tick=sample.tick + self._ticks_ahead)

    async def save_state(self) -> bytes:
        if self._ms > MOST_MS:
            raise BadInput("A town that has been played for over 24 hours cannot be saved.")
        inputs = [encode_move(Sent(Moment(ms, 0), event)) for ms, event in self._inputs]
        state = {"format": FORMAT, "ms": self._ms, "hash": self._town.state_hash()}
        return json.dumps(state | {"inputs": inputs}, separators=(",", ":")).encode()

    async def load_state(self, state: bytes) -> None:
        try:
            saved = json.loads(state)
            if saved["format"] != FORMAT:
                raise ValueError(f"its format is {saved['format']}, not {FORMAT}")
            inputs = [(_time(line), decode_input(line)) for line in saved["inputs"]]
            ms, expected = _time(saved), saved["hash"]
        except (ValueError, KeyError, TypeError, OverflowError, RecursionError) as error:
            raise BadInput(f"The state is damaged, or is not one of Town's ({error}).") from None
        town = await trio.to_thread.run_sync(self._replayed, inputs, ms)
        if town.state_hash() != expected:
            raise BadInput("The state is from another map, seed or version of Town, or is damaged.")
        await self._become(town, inputs, ms)

    async def reset(self) -> None:
        await self._become(await trio.to_thread.run_sync(self._begin), [], 0)

    def _replayed(self, inputs: list[tuple[int, Input]], end_ms: int) -> Town:
        town, now = self._begin(), 0
        for ms, event in inputs:
            now += town.advance(max(ms - now, 0), NO_LAST_TICK)
            town.send(event)
        town.advance(max(end_ms - now, 0), NO_LAST_TICK)
        return town

    async def _become(self, town: Town, inputs: list[tuple[int, Input]], ms: int) -> None:
        self._ticks_ahead = (await self.read()).tick - town.reading().tick
        self._town, self._inputs, self._ms = town, inputs, ms
        vars(self).pop("_painter", None)  # it remembers the other town's land


def _time(data: dict[str, Any]) -> int:
    ms = int(data["ms"])
    if not 0 <= ms <= MOST_MS:
        raise ValueError(f"a time of {ms} ms")
    return ms
