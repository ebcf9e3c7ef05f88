"""A saved Town is its timed inputs, which loading plays again. So a file can run no code."""

import json
from collections.abc import Callable

import attrs
import trio

from actors.endings import BadInput
from actors.game import Sample
from actors.journal.address import Sent
from actors.journal.codec import decode_input, encode_move, number
from arena.games.town.device import TownDevice
from arena.games.town.interface import Town
from scorer.reading import Reading
from tools.controls import Moment
from tools.inputs import Input

FORMAT = 2
# What a save is checked against, by its format. Loading does not read the game as play did, so
# `state_hash` can refuse a sound save.
HASHES = {1: Town.state_hash, FORMAT: Town.steady_hash}
MOST_MS = 24 * 3_600_000
STRIDE_MS = 60_000  # of play, between looks at whether the load is still wanted
NO_LAST_TICK = 2**62

Timed = tuple[int, Input]  # with its time in ms


@attrs.frozen
class Save:
    format: int
    ms: int
    hash: str
    inputs: list[Timed]


class SavingTown(TownDevice):
    def __init__(self, begin: Callable[[], Town]) -> None:
        super().__init__(begin())
        self._begin = begin
        self._inputs: list[Timed] = []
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
        save = Save(FORMAT, self._ms, HASHES[FORMAT](self._town), self._inputs.copy())
        return await trio.to_thread.run_sync(_encode, save)

    async def load_state(self, state: bytes) -> None:
        save = await trio.to_thread.run_sync(_parse, state)
        town = await trio.to_thread.run_sync(self._replayed, save)
        if HASHES[save.format](town) != save.hash:
            raise BadInput("The state is from another map, seed or version of Town, or is damaged.")
        await self._become(town, save.inputs, save.ms)

    async def reset(self) -> None:
        await self._become(await trio.to_thread.run_sync(self._begin), [], 0)

    def _replayed(self, save: Save) -> Town:
        town, now = self._begin(), 0
        for ms, event in save.inputs:
            _pass(town, ms - now)
            town.send(event)
            now = ms
        _pass(town, save.ms - now)
        return town

    async def _become(self, town: Town, inputs: list[Timed], ms: int) -> None:
        self._ticks_ahead = (await self.read()).tick - town.reading().tick
        self._town, self._inputs, self._ms = town, inputs, ms
        if self._painter:
            self._painter.change_game()


def _encode(save: Save) -> bytes:
    inputs = [encode_move(Sent(Moment(ms, 0), event)) for ms, event in save.inputs]
    data = {"format": save.format, "ms": save.ms, "hash": save.hash, "inputs": inputs}
    return json.dumps(data, separators=(",", ":")).encode()


def _parse(state: bytes) -> Save:
    """Its errors quote nothing of the file, which may hold any text."""
    try:
        data = json.loads(state)
        if data["format"] not in HASHES:
            raise BadInput("The state is in a format that this version of Town cannot read.")
        inputs = [(number(line["ms"], int), decode_input(line)) for line in data["inputs"]]
        save = Save(data["format"], number(data["ms"], int), data["hash"], inputs)
    except (ValueError, KeyError, TypeError, RecursionError):
        raise BadInput("The state is damaged, or is not one of Town's.") from None
    times = [0, *(ms for ms, _ in inputs), save.ms, MOST_MS]
    if times != sorted(times):
        raise BadInput("The state is damaged: its times are out of order, or past 24 hours.")
    return save


def _pass(town: Town, ms: int) -> None:
    """In the loading thread. A day in a large town takes a while, and Ctrl-C must not wait."""
    trio.from_thread.check_cancelled()
    for begun in range(0, ms, STRIDE_MS):
        town.advance(min(STRIDE_MS, ms - begun), NO_LAST_TICK)
        trio.from_thread.check_cancelled()
