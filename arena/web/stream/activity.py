"""Who did what, and how the game stands: the journal as the page and the history tell it."""

import itertools
import json
import time
from collections import deque
from collections.abc import Iterator

import attrs

from actors import events
from actors.game import Figures
from actors.journal.files import Entry
from actors.model.events import Delta, Replied, RequestFailed, RequestStarted
from arena.web.parsing import Json
from arena.web.stream.audience import Audience
from tools.content import Text

MOST_ENTRIES = 300
MOST_THUMBNAILS = 40
MOST_CHARACTERS = 400  # of an entry's target or detail
MOST_THOUGHT = 20_000
POINTS = 400  # of a chart, before every other one is dropped

_WithFigures = events.ToolEnd | events.HostObservation | events.Progress | events.FinalObservation


@attrs.define
class Activity:
    """A watcher of the journal."""

    started: events.RunStarted
    audience: Audience
    entries: deque[Json] = attrs.Factory(lambda: deque(maxlen=MOST_ENTRIES))
    actions: int = 0
    turn: int = 0
    ticks: int = 0
    waiting_for: str = ""
    thought: str = ""  # the model's latest reply, as far as it has streamed
    anchors: Figures | None = None
    points: list[Json] = attrs.Factory(list)  # the headline figures, each with its tick
    _point_ticks: float = 1
    _told: Json = attrs.Factory(lambda: {"tick": -1})  # the last point that went out
    _ids: Iterator[int] = attrs.Factory(lambda: itertools.count(1))
    _untold: deque[Json] = attrs.Factory(lambda: deque(maxlen=MOST_ENTRIES))
    _told_thought: str = ""
    _streaming: bool = False
    _call: events.ToolStart | None = None

    def __call__(self, entry: Entry) -> None:
        self._follow_play(entry.event, entry.at / 1000)
        self._follow_model(entry.event, entry.at / 1000)

    def log(
        self,
        src: str,
        verb: str,
        target: str = "",
        detail: str = "",
        *,
        ok: bool = True,
        thumb: str | None = None,
        at: float | None = None,
    ) -> None:
        entry: Json = {
            "id": next(self._ids),
            "at": round(at or time.time(), 3),
            "src": src,
            "verb": verb,
            "target": target[:MOST_CHARACTERS],
            "detail": detail[:MOST_CHARACTERS],
            "ok": ok,
        }
        self.actions += 1
        self.entries.append(entry)
        if thumb:
            entry["thumb"] = thumb
            for old in [entry for entry in self.entries if "thumb" in entry][:-MOST_THUMBNAILS]:
                del old["thumb"]
        self._untold.append(entry)

    def tell_news(self) -> None:
        """In batches, since a game may make hundreds of entries a second for every viewer."""
        tell = self.audience.tell
        if self._untold:
            tell({"t": "log", "e": [*self._untold], "s": self.summary()})
            self._untold.clear()
        if self.thought != self._told_thought:
            more = bool(self._told_thought) and self.thought.startswith(self._told_thought)
            text = self.thought.removeprefix(self._told_thought) if more else self.thought
            tell({"t": "thought", "text": text, "more": more})
            self._told_thought = self.thought
        points = [p for p in self.points if p["tick"] >= self._told["tick"] and p != self._told]
        if points:
            tell({"t": "figures", "points": points}, figures=True)
            self._told = points[-1]

    def summary(self) -> Json:
        return {"actions": self.actions, "turn": self.turn, "ticks": self.ticks}

    def clear(self) -> None:
        self.entries.clear()
        self._untold.clear()
        self.points.clear()
        self.actions, self._point_ticks = 0, 1
        self.audience.tell({"t": "clear"})

    def _follow_play(self, event: events.Event, at: float) -> None:
        match event:
            case events.ScaleChosen():
                self.anchors = event.anchors
            case events.TurnStart():
                self.turn = event.turn
            case events.ToolStart():
                self._call = event
            case events.ToolEnd():
                self._log_call(event, at)
            case events.Progress():
                self.waiting_for = event.waiting_for
        if isinstance(event, _WithFigures) and event.at and event.at.tick >= self.ticks:
            self.ticks = event.at.tick
            if event.stats:
                self._add_point(event.stats)

    def _follow_model(self, event: events.Event, at: float) -> None:
        match event:
            case RequestStarted():
                self._streaming, self.waiting_for = False, "the model"
            case Delta():  # the last reply stays up until the next one begins
                more, self._streaming = self._streaming, True
                self.thought = ((self.thought if more else "") + event.text)[-MOST_THOUGHT:]
            case Replied():
                whole = f"{event.message.thinking}\n\n{event.message.text}".strip()
                self.thought, self.waiting_for = whole[-MOST_THOUGHT:] or self.thought, ""
            case RequestFailed():
                self.log(self._player, "request", detail=event.error, ok=False, at=at)

    @property
    def _player(self) -> str:
        return str(self.started.config.get("model", {}).get("id") or self.started.player)

    def _log_call(self, ended: events.ToolEnd, at: float) -> None:
        call, self._call, result = self._call, None, ended.result
        self.log(
            (call and call.caller) or self._player,
            result.tool_name,
            arguments_text(call.args) if call else "",
            " ".join(part.text for part in result.content if isinstance(part, Text)),
            ok=not result.is_error,
            at=at,
        )

    def _add_point(self, stats: Figures) -> None:
        """The last point is always the latest reading; those before it keep their distance."""
        point = {"tick": self.ticks, **{name: stats.get(name) for name in self.started.headline}}
        points = self.points
        if len(points) > 1 and points[-1]["tick"] - points[-2]["tick"] < self._point_ticks:
            points.pop()
        points.append(point)
        if len(points) > POINTS:
            del points[1:-1:2]
            self._point_ticks = (self.ticks - points[0]["tick"]) / len(points)


def arguments_text(arguments: object) -> str:
    if not isinstance(arguments, dict):
        return str(arguments)
    return " ".join(
        f"{name}={value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)}"
        for name, value in arguments.items()
        if name != "image"
    )
