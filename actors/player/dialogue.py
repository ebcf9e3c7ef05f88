"""Our side of the conversation: what is said is journalled first, and no reply is bought twice."""

from collections import deque
from collections.abc import Iterable

import attrs

from actors.endings import Cause, Ended
from actors.events import Event, HostMessage, said_in
from actors.journal.address import Journal
from actors.mailbox import Mailbox
from actors.model.asking import Answer, Ask, Compacted, Purpose
from actors.model.events import Compaction, Replied
from actors.model.messages import Said, User
from actors.permits import Permit
from tools.content import Text
from tools.notes import Notes


def answers_in(past: Iterable[Event]) -> deque[Answer]:
    """What the model actor answered, in order. Its own requests were never answers."""
    answers = deque[Answer]()
    for event in past:
        if isinstance(event, Replied) and event.kind is not Purpose.COMPACTION:
            answers.append(event.message)
        elif isinstance(event, Compaction):
            answers.append(Compacted())
    return answers


@attrs.define
class Dialogue:
    journal: Journal
    model: Mailbox | None  # None if nobody is to be asked: an outside client, or a verification
    recorded: deque[Answer] = attrs.Factory(deque)
    catching_up: bool = False
    _news: list[Said] = attrs.Factory(list)

    async def record(self, event: Event, *, durable: bool = False) -> None:
        receipt = await self.journal.write(event, durable=durable)
        self.catching_up = receipt.catching_up
        # What an earlier attempt said is in the conversation already, byte for byte.
        if receipt.new and self.model and (message := said_in(event)):
            self._news.append(message)

    async def say(self, text: str) -> None:
        await self.record(HostMessage(User((Text(text),))))

    async def ask(self, permit: Permit, purpose: Purpose, notes: Notes) -> Answer:
        if self.recorded:
            return self.recorded.popleft()
        if self.catching_up:
            raise Ended(Cause.DIVERGED, "The record goes on, but holds no further reply.")
        if self.model is None:
            raise Ended(Cause.OPERATOR, "The record ends here.")
        news, self._news = tuple(self._news), []
        return await self.model.call(Ask(permit, purpose, news, notes))
