"""A model behind an endpoint: its conversation is kept small enough, and every step is recorded."""

import contextlib
import math
from collections.abc import Sequence
from functools import partial

import attrs
import trio

from actors.endings import Cause, Ended
from actors.events import Event, Remark
from actors.journal.address import Journal
from actors.model.asking import Answer, Ask, Compacted, Purpose
from actors.model.client import Client, Overflow, Request, StaleReasoning
from actors.model.context import handoff
from actors.model.context.conversation import Conversation, Turn
from actors.model.context.gauge import BYTES_PER_TOKEN, Gauge
from actors.model.context.truncation import CutDetector
from actors.model.cost.purse import Purse
from actors.model.events import (
    Compaction,
    Delta,
    Pruned,
    ReasoningDropped,
    RequestFailed,
    RequestStarted,
)
from actors.model.messages import LoadPicture, Reply, User
from actors.model.wire.body import Bodies
from tools.content import Picture, Text
from tools.declaration import ToolSchema
from tools.notes import Notes

_COMPACT_ABOVE = 0.65  # of the context budget
_HANDOFF_ROOM = 4096  # tokens that a handoff request leaves free for its reply
# Of a size that the provider refused, how much a request may take from then on.
_BELOW_REFUSED = 0.8
_SHORTEST_TRANSCRIPT_BYTES = 2000


class RemoteModel:
    def __init__(
        self,
        client: Client,
        purse: Purse,
        journal: Journal,
        system: str,
        tools: Sequence[ToolSchema],
        load_picture: LoadPicture,
    ) -> None:
        self._client, self._purse, self._journal = client, purse, journal
        self._system, self._load_picture = system, load_picture
        self._settings = settings = client.endpoint.settings
        self._conversation = Conversation(client.endpoint.author, settings.images)
        self._bodies = Bodies(client.wire, system, tools, self._picture)
        self._gauge = Gauge.of(system, tools, settings.image_tokens)
        self._cuts = CutDetector(client.endpoint, system, tools)
        self._new_pictures: dict[str, Picture] = {}
        # What the provider turns out to take. Not recorded: a server may grow before a resume.
        self._most_images, self._most_tokens = settings.max_images, math.inf

    def recall(self, event: Event) -> None:
        self._conversation.add(event)
        self._purse.add(event)

    async def answer(self, ask: Ask) -> Answer:
        for said in ask.news:
            self._new_pictures |= {p.path: p for p in said.content if isinstance(p, Picture)}
            self._conversation.hear(said)
        playing = ask.purpose == Purpose.GAMEPLAY
        converse = partial(self._play, ask.notes) if playing else partial(self._talk, ask.purpose)
        try:
            return await converse()
        except StaleReasoning:
            if not self._conversation.has_echoes:
                raise
            await self._record(ReasoningDropped())
            return await converse()
        finally:
            self._new_pictures.clear()

    async def starting(self, request: Request) -> None:
        await trio.lowlevel.checkpoint_if_cancelled()  # or a request never sent would be counted
        estimate = self._purse.estimate(request.tokens)
        await self._purse.admit(estimate)
        await self._record(RequestStarted(request.kind, estimate))
        await self._journal.sync_pictures()  # while the model thinks, so its reply need not wait

    async def failed(self, event: RequestFailed) -> None:
        await self._record(event)

    def show(self, delta: Delta) -> None:
        self._journal.show(delta)

    async def _play(self, notes: Notes) -> Answer:
        conversation = self._conversation
        while True:
            request = await self._next_request(Purpose.GAMEPLAY)
            shortest = conversation.just_compacted or not conversation.exchanges
            if conversation.handoff_replies or (not shortest and self._is_due(request)):
                return await self._compact(notes, whole=self._fits(request))
            if self._is_full(request):
                await self._forget(or_raise=self._no_room(request))
                continue
            try:
                return await self._send(request)
            except Overflow as overflow:
                if not overflow.in_tokens and conversation.pictures > 1:
                    self._most_images = conversation.pictures // 2
                elif shortest:
                    await self._forget(or_raise=_cannot_fit(overflow))
                else:
                    self._most_tokens = request.tokens * _BELOW_REFUSED
                    return await self._compact(notes, whole=False)

    async def _talk(self, purpose: Purpose) -> Reply:
        """After the game, room is made by forgetting: a handoff would serve no further turn."""
        while True:
            request = await self._next_request(purpose)
            if not self._fits(request) and self._conversation.exchanges > 1:
                await self._forget(or_raise=self._no_room(request))
                continue
            try:
                return await self._send(request)
            except Overflow as overflow:
                await self._forget(or_raise=_cannot_fit(overflow))

    async def _next_request(self, purpose: Purpose) -> Request:
        """Old screenshots go in batches, since each change costs the provider's cache."""
        conversation, kept = self._conversation, max(1, self._most_images // 4)
        if purpose == Purpose.PREPARATION:
            return self._request(purpose, conversation.turns)
        if conversation.pictures > self._most_images:
            await self._record(Pruned(kept))
        request = self._request(purpose, conversation.turns)
        if self._is_heavy(request) and conversation.pictures > 1:
            await self._record(Pruned(min(kept, conversation.pictures // 2)))
            return await self._next_request(purpose)
        return request

    def _request(self, kind: Purpose, turns: Sequence[Turn]) -> Request:
        body = self._bodies.of(turns, self._conversation.pinned, self._conversation.upstream)
        return Request(kind, body, self._gauge.tokens(turns), partial(self._cuts.vet, turns))

    def _is_heavy(self, request: Request) -> bool:
        return request.size > self._settings.max_request_mb * 1e6

    def _fits(self, request: Request) -> bool:
        room = self._settings.context_budget - _HANDOFF_ROOM
        return request.tokens <= room and not self._is_heavy(request)

    def _is_full(self, request: Request) -> bool:
        limit = self._settings.context_budget * _COMPACT_ABOVE
        return request.tokens > limit or self._is_heavy(request)

    def _is_due(self, request: Request) -> bool:
        return self._is_full(request) or request.tokens > self._most_tokens

    def _no_room(self, request: Request) -> Ended:
        name = "max_request_mb" if self._is_heavy(request) else "context_budget"
        return Ended(
            Cause.CONTEXT,
            f"At its shortest the conversation takes about {request.tokens:,} tokens and "
            f"{request.size / 1e6:.1f} MB, which leaves no room to play. Raise model.{name}.",
        )

    async def _forget(self, *, or_raise: Ended) -> None:
        """Shorten without a handoff: first the screenshots go, then the older half of the rest."""
        conversation = self._conversation
        if conversation.exchanges and conversation.pictures > 1:
            await self._record(Pruned(1))
        elif conversation.exchanges > 1:
            await self._record(Pruned(1, conversation.exchanges // 2))
        else:
            raise or_raise

    async def _compact(self, notes: Notes, *, whole: bool) -> Compacted:
        """Replies that are on record count, so a resume does not pay for a handoff again."""
        conversation = self._conversation
        replies = conversation.handoff_replies
        if whole and not replies:
            await self._ask_for_handoff()
        if not any(map(handoff.written_in, replies)) and len(replies) < 2:
            await self._ask_for_handoff_in_text()
        written = next(filter(None, map(handoff.written_in, replies)), None)
        if written is None:
            await self._record(Remark("The model wrote no handoff. Its last turns stand in."))
            turns = conversation.turns[conversation.pinned :]
            written = handoff.transcript(turns, handoff.HANDOFF_BYTES)
        await self._record(Compaction(written, notes))
        return Compacted()

    async def _ask_for_handoff(self) -> None:
        """The next request with one instruction more, so that the provider's cache serves it."""
        conversation = self._conversation
        asked = conversation.open.plus(User((Text(handoff.HANDOFF_INSTRUCTION),)))
        with contextlib.suppress(Overflow):
            await self._send(self._request(Purpose.COMPACTION, [*conversation.turns[:-1], asked]))

    async def _ask_for_handoff_in_text(self) -> None:
        """With no images, no tools and no tool history; and half as long each time it overflows."""
        bodies = Bodies(self._client.wire, self._system, (), self._picture)
        gauge = attrs.evolve(self._gauge, tool_bytes=0)
        turns = self._conversation.turns[self._conversation.pinned :]
        tokens = min(self._settings.context_budget * _COMPACT_ABOVE, self._most_tokens)
        room = (tokens - gauge.tokens([])) * BYTES_PER_TOKEN
        size = int(min(room, self._settings.max_request_mb * 1e6 / 2))
        while True:
            text = handoff.transcript(turns, max(size, _SHORTEST_TRANSCRIPT_BYTES))
            asked = [handoff.plain_prompt(text, handoff.HANDOFF_INSTRUCTION)]
            try:
                await self._send(Request(Purpose.COMPACTION, bodies.of(asked), gauge.tokens(asked)))
                return
            except Overflow as overflow:
                if size <= _SHORTEST_TRANSCRIPT_BYTES:
                    raise _cannot_fit(overflow) from None
                size = len(text.encode()) // 2

    async def _send(self, request: Request) -> Reply:
        replied = await self._client.send(request, self)
        reply = self._conversation.with_unique_ids(replied.message)
        await self._record(attrs.evolve(replied, message=reply), durable=True)
        if warning := self._cuts.take_warning():
            await self._record(Remark(warning))
        return reply

    async def _record(self, event: Event, *, durable: bool = False) -> None:
        # Shielded: what was paid for is kept, and our state never differs from the journal's.
        with trio.CancelScope(shield=True):
            await self._journal.write(event, durable=durable)
            self.recall(event)

    def _picture(self, picture: Picture) -> Picture:
        new = self._new_pictures.get(picture.path)
        return new if new and new.data else self._load_picture(picture)


def _cannot_fit(overflow: Overflow) -> Ended:
    return Ended(
        Cause.CONTEXT,
        "The conversation cannot be made short enough for this model. Raise the server's context "
        f"length: it must hold the prompt and model.max_tokens more. {overflow}",
    )
