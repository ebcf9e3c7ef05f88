"""How the other actors reach the journal."""

import attrs

from actors.events import Event
from actors.mailbox import Mailbox, Message
from tools.controls import Moment
from tools.inputs import Input


@attrs.frozen
class Sent:
    """A line of replay.jsonl."""

    at: Moment
    input: Input


@attrs.frozen
class Hashed:
    """A line of replay.jsonl."""

    at: Moment
    state_hash: str


@attrs.frozen
class Receipt:
    new: bool  # False if an earlier attempt had recorded it
    catching_up: bool  # what the player does next is on record already


@attrs.frozen
class Write(Message[Receipt]):
    event: Event
    durable: bool = False


@attrs.frozen
class Shown:
    event: Event


@attrs.frozen
class SyncPictures:
    pass


@attrs.frozen
class Journal:
    mailbox: Mailbox

    async def write(self, event: Event, *, durable: bool = False) -> Receipt:
        """Wait until the event would survive a kill or, if `durable`, a power cut.

        Raises `Ended` if this or any earlier event could not be written.
        """
        return await self.mailbox.call(Write(event, durable))

    async def note(self, entry: Event | Sent | Hashed) -> None:
        """Record without waiting. A failure shows at the next `write`."""
        await self.mailbox.tell(entry)

    def show(self, event: Event) -> None:
        """Pass an event to the watchers only, or drop it if the journal is busy."""
        self.mailbox.offer(Shown(event))

    async def sync_pictures(self) -> None:
        """Have new pictures made safe from a power cut, without waiting for that."""
        await self.mailbox.tell(SyncPictures())
