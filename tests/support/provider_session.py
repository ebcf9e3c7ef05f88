"""The model actor with a journal in memory, asked as the player asks it."""

import contextlib
import math

import attrs
import trio

from actors.events import HostMessage
from actors.journal.address import Journal, Receipt, Shown, SyncPictures, Write
from actors.mailbox import open_mailbox, serve
from actors.model.actor import run_model
from actors.model.asking import Ask, Compacted, Purpose
from actors.model.context.handoff import HANDOFF_INSTRUCTION
from actors.model.cost.spending import Spending
from actors.model.messages import ToolResult, User, with_pictures
from actors.permits import NeverPaused
from tests.support.provider import HANDOFF, Answer
from tools.content import Picture, Text
from tools.declaration import ToolSchema
from tools.notes import Notes

LOOK = ToolSchema("look", "Look at the game.", {"type": "object", "properties": {}})


def say(text):
    return User((Text(text),))


def looker(request):
    """A brain that accepts the briefing, looks in every turn and writes a handoff if asked."""
    if request.last_text.endswith(HANDOFF_INSTRUCTION):
        return Answer(HANDOFF)
    return Answer("I look.", [("look", {})]) if request.replies else Answer("BEGIN")


@attrs.define
class Record:
    """What outlives an actor."""

    events: list = attrs.Factory(list)
    pictures: dict = attrs.Factory(dict)
    shown: list = attrs.Factory(list)
    durable: list = attrs.Factory(list)
    before_write: object = None  # async, given the event

    def of(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def until(self, count):
        """The record as a kill after `count` events would leave it."""
        return Record(self.events[:count], dict(self.pictures))

    @property
    def spending(self):
        spending = Spending()
        for event in self.events:
            spending.add(event)
        return spending

    def stored(self, picture):
        self.pictures[picture.path] = picture
        return attrs.evolve(picture, data=b"")

    async def handle(self, message):
        if isinstance(message, Shown):
            return self.shown.append(message.event)
        if isinstance(message, SyncPictures):
            return None
        assert isinstance(message, Write)
        if self.before_write:
            await self.before_write(message.event)
        self.events.append(message.event)
        if message.durable:
            self.durable.append(message.event)
        return Receipt(new=True, catching_up=False)


@attrs.define
class Session:
    mailbox: object
    record: Record
    notes: Notes = Notes()
    last: object = None  # the last reply

    async def ask(self, *news, purpose=Purpose.GAMEPLAY):
        self.record.events += (HostMessage(with_pictures(s, self.record.stored)) for s in news)
        answer = await self.mailbox.call(Ask(NeverPaused(), purpose, news, self.notes))
        if not isinstance(answer, Compacted):
            self.last = answer
        return answer

    async def prepare(self, text="Read the briefing."):
        return await self.ask(say(text), purpose=Purpose.PREPARATION)

    def screenshot(self, size=300):
        seed = b"%8d" % len(self.record.events)
        return Picture.of(seed * (size // len(seed)), "image/jpeg")

    def results(self, text="Seen.", size=300):
        """A screenshot for each call of the last reply, or from the host if it made none."""
        content = (self.screenshot(size), Text(text))
        calls = self.last.calls if self.last else ()
        return [ToolResult(call.id, call.name, content) for call in calls] or [User(content)]

    async def play(self, turns, **results):
        for _ in range(turns):
            if isinstance(await self.ask(*self.results(**results)), Compacted):
                await self.ask(User((self.screenshot(),)))


@contextlib.asynccontextmanager
async def session(source, provider=None, record=None, **options):
    """With a `record`, it is a resume. With no `provider`, the network is real."""
    record = record or Record()
    (model, asks), (journal, writes) = open_mailbox(1), open_mailbox(64)
    options = {"system_prompt": "Play well.", "tools": [LOOK], "max_cost_usd": math.inf} | options

    async def run():
        with contextlib.closing(journal):
            await run_model(
                asks,
                source=source,
                journal=Journal(journal),
                run_id="run-1",
                past=past,
                load_picture=lambda picture: record.pictures[picture.path],
                transport=provider and provider.transport(),
                **options,
            )

    past = list(record.events)
    async with trio.open_nursery() as nursery:
        nursery.start_soon(serve, writes, record.handle)
        nursery.start_soon(run)
        with contextlib.closing(model):
            yield Session(model, record)
