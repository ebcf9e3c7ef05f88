"""The reader actor: polls the game, and picks out the messages that are new."""

from typing import Any, Generic, TypeVar

import attrs

from actors.endings import Cause, Ended
from actors.game import Device, Sample, Unavailable
from actors.mailbox import Inbox, Message, serve
from tools.controls import Probe

T = TypeVar("T")

NOTABLE_GAP_MS = 2000


@attrs.frozen
class Polled:
    sample: Sample[Any] | Unavailable
    new_messages: tuple[str, ...] = ()
    gap_ms: int | None = None  # this reading ends a notable time without any


@attrs.frozen
class Poll(Message[Polled]):
    ms: int  # the interface time


@attrs.frozen
class Inquire(Message[T | None], Generic[T]):
    question: Probe[T]


@attrs.frozen
class Forget(Message[None]):
    """The game was loaded or reset on purpose, so its tick and world may jump."""


@attrs.define
class _Reader:
    device: Device[Any]
    last: Sample[Any] | None = None
    blind_since_ms: int | None = None

    async def handle(self, message: Poll | Inquire[Any] | Forget) -> object:
        match message:
            case Poll():
                return await self._poll(message.ms)
            case Inquire():
                return await self.device.probe(message.question)
            case Forget():
                self.last = None
                return None

    async def _poll(self, ms: int) -> Polled:
        sample = await self.device.read()
        if isinstance(sample, Unavailable):
            if self.blind_since_ms is None:
                self.blind_since_ms = ms
            return Polled(sample)
        last = self.last or attrs.evolve(sample, messages=())
        if sample.world != last.world or sample.tick < last.tick:
            raise Ended(Cause.GAME_LOST, "Another map or save was loaded in the game.")
        gap_ms = 0 if self.blind_since_ms is None else ms - self.blind_since_ms
        self.last, self.blind_since_ms = sample, None
        new = tuple(text for text in sample.messages if text not in last.messages)
        return Polled(sample, new, gap_ms if gap_ms >= NOTABLE_GAP_MS else None)


async def run_reader(inbox: Inbox, *, device: Device[Any]) -> None:
    await serve(inbox, _Reader(device).handle)
