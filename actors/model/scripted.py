"""A script in a model's place: it is sent the same messages, and its replies are recorded alike."""

from collections.abc import Iterable, Sequence
from typing import Any

import trio

from actors.events import Event, said_in
from actors.journal.address import Journal
from actors.model.asking import Ask, Purpose
from actors.model.events import Charge, Replied, RequestStarted
from actors.model.messages import (
    LoadPicture,
    Reply,
    Said,
    Script,
    StopReason,
    ToolCall,
    Usage,
    User,
    with_pictures,
)
from tools.content import Picture, Text

FREE = Charge(Usage(), 0.0, "free")
FIXED_ANSWER = "This is a script's fixed answer. A script follows its rules and holds no views."


class ScriptedModel:
    def __init__(
        self, script: Script, journal: Journal, load_picture: LoadPicture, past: Iterable[Event]
    ) -> None:
        self._script, self._journal, self._load_picture = script, journal, load_picture
        self._author = f"scripted:{type(script).__name__}"
        self._news: list[Said] = []
        self._replies = 0
        for event in past:
            self._recall(event)

    async def answer(self, ask: Ask) -> Reply:
        self._news += ask.news
        await self._journal.write(RequestStarted(ask.purpose, 0.0))
        started = trio.current_time()
        reply = self._reply(ask.purpose)
        self._replies += 1
        replied = Replied(ask.purpose, reply, FREE, (trio.current_time() - started) * 1000)
        with trio.CancelScope(shield=True):  # the script has moved on, so the record must
            await self._journal.write(replied, durable=True)
        return reply

    def _recall(self, event: Event) -> None:
        if said := said_in(event):
            self._news.append(said)
        elif isinstance(event, Replied):
            self._replies += 1
            if event.kind == Purpose.GAMEPLAY and event.message.author == self._author:
                self._play()
            elif event.kind not in (Purpose.PREPARATION, Purpose.COMPACTION):
                self._news.clear()

    def _reply(self, purpose: Purpose) -> Reply:
        if purpose == Purpose.GAMEPLAY:
            calls = tuple(
                ToolCall(f"script_{self._replies}_{place}", name, arguments)
                for place, (name, arguments) in enumerate(self._play())
            )
            stop_reason = StopReason.TOOL_USE if calls else StopReason.STOP
            return Reply(calls, stop_reason, author=self._author)
        # The preparation message stays in the news, so the script sees it with its first turn.
        text = "BEGIN" if purpose == Purpose.PREPARATION else _fixed_answers(self._take_news())
        return Reply((Text(text),), StopReason.STOP, author=self._author)

    def _play(self) -> Sequence[tuple[str, dict[str, Any]]]:
        return self._script.play([with_pictures(said, self._loaded) for said in self._take_news()])

    def _take_news(self) -> list[Said]:
        news, self._news = self._news, []
        return news

    def _loaded(self, picture: Picture) -> Picture:
        return picture if picture.data else self._load_picture(picture)


def _fixed_answers(news: Sequence[Said]) -> str:
    """One answer under each heading of the last question."""
    question = next((said.content for said in reversed(news) if isinstance(said, User)), ())
    lines = "\n".join(part.text for part in question if isinstance(part, Text)).splitlines()
    answers = [f"{line}\n{FIXED_ANSWER}" for line in lines if line.startswith("## ")]
    return "\n\n".join(answers) or FIXED_ANSWER
