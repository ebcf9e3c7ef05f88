"""The conversation, as a fold over the journal's events: the same live, resumed and forked.

It alternates strictly between a `Prompt` and a `Response`, and always ends in a `Prompt`. Turns
are frozen and compared by identity, so one that has not changed need not be serialised again.
Pictures are held by name only.
"""

import hashlib
import itertools
import json
import re
from collections.abc import Sequence

import attrs

from actors.events import Event, said_in
from actors.model.asking import Purpose, accepts_briefing
from actors.model.events import Compaction, Pruned, ReasoningDropped, Replied
from actors.model.messages import (
    Reply,
    Said,
    StopReason,
    ToolCall,
    ToolResult,
    User,
    with_pictures,
)
from tools.content import Content, Picture, Text

PRUNED = Text("[An older screenshot was removed here.]")
UNSEEN = Text("[A screenshot is left out here: this model is sent text only.]")
_NOT_RUN = Text("This call was not run.")


@attrs.frozen(eq=False)
class Prompt:
    """All that is said to the model between two of its replies."""

    said: tuple[Said, ...] = ()
    calls: tuple[ToolCall, ...] = ()  # of the reply before

    @property
    def pictures(self) -> int:
        return sum(isinstance(part, Picture) for said in self.said for part in said.content)

    @property
    def texts(self) -> list[str]:
        return [part.text for said in self.said for part in said.content if isinstance(part, Text)]

    def plus(self, said: Said) -> "Prompt":
        return Prompt((*self.said, said), self.calls)

    def arranged(self) -> tuple[list[ToolResult], Content]:
        """Exactly one result for each call, then the rest, with nothing empty.

        Providers refuse anything else, and a game that ends mid-reply leaves calls unanswered.
        """
        results = {c.id: ToolResult(c.id, c.name, (_NOT_RUN,), is_error=True) for c in self.calls}
        unanswered, rest = set(results), list[Text | Picture]()
        for said in self.said:
            content = tuple(p for p in said.content if isinstance(p, Picture) or p.text.strip())
            if isinstance(said, ToolResult) and said.tool_call_id in unanswered:
                unanswered.remove(said.tool_call_id)
                results[said.tool_call_id] = attrs.evolve(said, content=content or (Text("Done."),))
            else:
                rest += content
        answers = list(results.values())
        return answers, tuple(rest) if rest or answers else (Text("Continue."),)


@attrs.frozen(eq=False)
class Response:
    reply: Reply
    displaced: bool = False  # something before it has changed, which voids a signature over that
    prompt_tokens: int | None = None  # of all before it, as reported, while that still holds

    def as_text(self) -> str:
        """Its words and its calls."""
        reply = self.reply
        calls = (f"{c.name} {json.dumps(c.arguments, ensure_ascii=False)}" for c in reply.calls)
        return "\n".join(filter(None, [reply.text, *calls]))


Turn = Prompt | Response


@attrs.define
class Conversation:
    author: str  # who reads it now
    images: bool = True
    turns: list[Turn] = attrs.Factory(lambda: [Prompt()])
    pinned: int = 0  # leading turns that never change: the preparation and its reply
    pictures: int = 0  # not counting pinned ones
    upstream: str | None = None  # who served it last behind a router, and so has it cached
    just_compacted: bool = False
    handoff_replies: list[Reply] = attrs.Factory(list)  # paid for, and not yet used
    call_ids: set[str] = attrs.Factory(set)  # all that were ever given
    _renamed: dict[str, str] = attrs.Factory(dict)

    @property
    def open(self) -> Prompt:
        last = self.turns[-1]
        assert isinstance(last, Prompt)
        return last

    @property
    def exchanges(self) -> int:
        """Replies that are not pinned."""
        return (len(self.turns) - self.pinned) // 2

    @property
    def has_echoes(self) -> bool:
        return any(isinstance(turn, Response) and turn.reply.echo for turn in self.turns)

    def add(self, event: Event) -> None:
        if said := said_in(event):
            self.hear(said)
        elif isinstance(event, Replied):
            self._take(event.kind, event.message)
            if event.message.author == self.author:
                self.upstream = event.charge.upstream or self.upstream
        elif isinstance(event, Pruned):
            self._drop_exchanges(event.exchanges_dropped)
            self._prune(event.images_kept)
        elif isinstance(event, Compaction):
            self._compact(event)
        elif isinstance(event, ReasoningDropped):
            self.turns = [_without_echo(turn) for turn in self.turns]

    def hear(self, said: Said) -> None:
        said = with_pictures(said, lambda p: attrs.evolve(p, data=b"") if self.images else UNSEEN)
        if isinstance(said, ToolResult) and said.tool_call_id in self._renamed:
            said = attrs.evolve(said, tool_call_id=self._renamed[said.tool_call_id])
        self.pictures += Prompt((said,)).pictures
        self.turns[-1] = self.open.plus(said)

    def with_unique_ids(self, reply: Reply) -> Reply:
        """Some servers give calls no id, and some start from the same one in every reply."""
        spare = (f"call_{number}" for number in itertools.count(len(self.call_ids)))
        content, given = list(reply.content), set[str]()
        for place, block in enumerate(content):
            if isinstance(block, ToolCall):
                name = block.id
                while not name or name in given or name in self.call_ids:
                    name = next(spare)
                given.add(name)
                content[place] = attrs.evolve(block, id=name)
        return attrs.evolve(reply, content=tuple(content))

    def _take(self, kind: Purpose, reply: Reply) -> None:
        self.call_ids.update(call.id for call in reply.calls)
        if kind == Purpose.COMPACTION:
            self.handoff_replies.append(reply)
            return
        preparing = kind == Purpose.PREPARATION
        if reply.stop_reason == StopReason.LENGTH or (preparing and not accepts_briefing(reply)):
            return
        self._renamed.clear()
        if reply.author != self.author:
            reply = self._adopted(reply)
        reported = reply.usage.prompt if reply.usage else None
        self.turns += Response(reply, prompt_tokens=reported or None), Prompt(calls=reply.calls)
        self.just_compacted = False
        self.handoff_replies.clear()
        if preparing:
            self.pinned, self.pictures = len(self.turns) - 1, 0

    def _adopted(self, reply: Reply) -> Reply:
        """Another author's reply, without what only that author's provider would accept."""
        content = list(reply.content)
        for place, block in enumerate(content):
            if isinstance(block, ToolCall) and not re.fullmatch(r"[A-Za-z0-9_-]{1,40}", block.id):
                name = "call_" + hashlib.sha256(block.id.encode()).hexdigest()[:24]
                self._renamed[block.id] = name
                content[place] = attrs.evolve(block, id=name)
        return attrs.evolve(reply, content=tuple(content), echo=None)

    def _prune(self, kept: int) -> None:
        def oldest_go(picture: Picture) -> Text | Picture:
            if self.pictures <= kept:
                return picture
            self.pictures -= 1
            return PRUNED

        changed = False
        for place, turn in enumerate(self.turns[self.pinned :], self.pinned):
            if isinstance(turn, Response):
                if changed and not turn.displaced:
                    self.turns[place] = attrs.evolve(turn, displaced=True)
            elif self.pictures > kept and turn.pictures:
                said = tuple(with_pictures(said, oldest_go) for said in turn.said)
                self.turns[place], changed = Prompt(said, turn.calls), True

    def _drop_exchanges(self, count: int) -> None:
        # The first prompt after the pinned turns stays, since it may hold the handoff.
        if count:
            head = self.pinned + 1
            self._rejoin(self.turns[:head], self.turns[head + 2 * count :])

    def _compact(self, compaction: Compaction) -> None:
        summary = User((_summary(compaction),))
        pinned = self.turns[: self.pinned]
        if self.exchanges:
            self._rejoin([*pinned, Prompt((summary,))], self.turns[-2:])
        else:
            self._rejoin([*pinned, Prompt((summary, *self.open.said))], [])
        self.just_compacted = True
        self.handoff_replies.clear()

    def _rejoin(self, head: Sequence[Turn], tail: Sequence[Turn]) -> None:
        moved = (Response(t.reply, displaced=True) if isinstance(t, Response) else t for t in tail)
        self.turns = [*head, *moved]
        self.pictures = sum(t.pictures for t in self.turns[self.pinned :] if isinstance(t, Prompt))


def _without_echo(turn: Turn) -> Turn:
    if isinstance(turn, Prompt):
        return turn
    return attrs.evolve(turn, reply=attrs.evolve(turn.reply, echo=None))


def _summary(compaction: Compaction) -> Text:
    notes = compaction.notes
    plan = "\n".join(f"- [{step.status}] {step.step}" for step in notes.plan)
    sections = {
        "Your plan": plan,
        f"Your notebook (revision {notes.notebook.revision})": notes.notebook.text,
    }
    if notes.playbook and notes.playbook.revision:
        sections[f"Your playbook (revision {notes.playbook.revision})"] = notes.playbook.text
    sections["Your handoff"] = compaction.handoff
    body = "\n\n".join(f"# {title}\n{text or '(empty)'}" for title, text in sections.items())
    return Text(f"The conversation was shortened to make room. The same game goes on.\n\n{body}")
