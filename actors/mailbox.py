"""How actors talk: a bounded inbox of messages, each of which may be answered."""

import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Any, Generic, TypeVar

import attrs
import trio

from actors.endings import Ended, as_ended

T = TypeVar("T")


class Message(Generic[T]):
    """A message whose answer is a `T`."""


@attrs.frozen
class Letter:
    message: Any
    reply: trio.MemorySendChannel[Any] | None = None  # a buffer of 1, so answering never blocks
    wanted: trio.CancelScope = attrs.Factory(trio.CancelScope)  # cancelled if the caller gives up


Inbox = trio.MemoryReceiveChannel[Letter]
Handler = Callable[[Any], Awaitable[object]]


@attrs.frozen
class Mailbox:
    """An actor's address. Closing it lets the actor finish its inbox and end."""

    _channel: trio.MemorySendChannel[Letter]

    async def call(self, message: Message[T]) -> T:
        """Send, and wait for the answer. An `Ended` that the actor raises is raised here."""
        reply, answers = trio.open_memory_channel[T | Ended](1)
        letter = Letter(message, reply)
        try:
            await self._post(letter)
            answer = await answers.receive()
        except trio.Cancelled:
            letter.wanted.cancel()
            raise
        if isinstance(answer, Ended):
            raise answer
        return answer

    async def tell(self, message: object) -> None:
        """Send without waiting for an answer. Waits only while the inbox is full."""
        await self._post(Letter(message))

    def offer(self, message: object) -> None:
        """Send if there is room, and otherwise drop."""
        with contextlib.suppress(trio.WouldBlock):
            self._channel.send_nowait(Letter(message))

    def close(self) -> None:
        self._channel.close()

    async def _post(self, letter: Letter) -> None:
        # A game has some 100,000 messages, and `send` would spend a turn of the scheduler on each.
        try:
            self._channel.send_nowait(letter)
        except trio.WouldBlock:
            await self._channel.send(letter)


def open_mailbox(size: int) -> tuple[Mailbox, Inbox]:
    send, receive = trio.open_memory_channel[Letter](size)
    return Mailbox(send), receive


async def answer(letter: Letter, handle: Handler) -> None:
    with letter.wanted:
        try:
            result = await handle(letter.message)
        except Exception as error:
            if letter.reply is None:
                raise
            result = as_ended(error)
        if letter.reply is not None:
            letter.reply.send_nowait(result)


async def serve(inbox: Inbox, handle: Handler) -> None:
    """Handle letters one at a time, until the mailbox is closed."""
    async with inbox:
        async for letter in inbox:
            await answer(letter, handle)


@contextlib.asynccontextmanager
async def running(
    nursery: trio.Nursery,
    name: str,
    actor: Callable[[Inbox], Awaitable[None]],
    *,
    inbox_size: int = 1,
    grace_seconds: float = 30,
) -> AsyncIterator[Mailbox]:
    """Run an actor for the length of a block.

    Cancelling the nursery would stop every actor at once, yet the clock needs the reader to
    confirm its last pause, and all need the journal. So an actor is shielded and ends when its
    block does: nested blocks give the order of shutdown, and `grace_seconds` bounds each step.
    """
    mailbox, inbox = open_mailbox(inbox_size)
    life, finished = trio.CancelScope(shield=True), trio.Event()

    async def live() -> None:
        try:
            with life, inbox:
                await _outlive(actor, inbox)
        finally:
            finished.set()

    nursery.start_soon(live, name=name)
    try:
        yield mailbox
    finally:
        mailbox.close()
        life.deadline = trio.current_time() + grace_seconds
        with trio.CancelScope(shield=True):
            await finished.wait()


async def _outlive(actor: Callable[[Inbox], Awaitable[None]], inbox: Inbox) -> None:
    """Nobody may wait for ever on a dead actor, so its failure answers in its place."""
    try:
        await actor(inbox.clone())
    except Exception as error:
        async for letter in inbox:
            if letter.reply is not None:
                letter.reply.send_nowait(as_ended(error))
