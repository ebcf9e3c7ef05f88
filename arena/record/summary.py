"""A run so far, as a fold over its journal."""

import math
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import attrs

from actors import events
from actors.endings import Cause, Ending, Outcome
from actors.game import Figures
from actors.journal.files import Entry
from actors.model.asking import Purpose
from actors.model.cost.spending import Spending
from actors.model.events import Compaction, Replied, RequestFailed, RequestStarted
from actors.model.messages import Reply
from arena.record.behaviour import Behaviour
from scorer.score import Score
from tools.content import Picture
from tools.keys.actions import PressSequence
from tools.notes import Notes

LATE_READING_SECONDS = 0.5  # a reading this soon after a minute still counts for that minute
KILLED = Ending(Cause.OPERATOR, "The run is still going, or was killed.")


@attrs.define
class Attempt:
    started_at: int
    last_at: int
    limits: dict[str, Any]
    ended: events.AttemptEnded | None = None
    asked_at: int | None = None  # of a request that is open


@attrs.frozen
class Point:
    """The game's figures at one tick, with the running totals."""

    tick: int
    source: str
    stats: Figures
    totals: Figures


@attrs.define
class Summary:
    started: events.RunStarted
    started_at: int  # Unix ms
    notes: Notes
    attempts: list[Attempt] = attrs.Factory(list)
    spending: Spending = attrs.Factory(Spending)
    behaviour: Behaviour = attrs.Factory(Behaviour)
    scale: events.ScaleChosen | None = None
    turns: int = 0
    ticks: int = 0
    ticks_lost: int = 0
    tool_calls: Counter[str] = attrs.Factory(Counter)
    tool_errors: int = 0
    points: list[Point] = attrs.Factory(list)  # the first, and the latest of each game minute
    stats: Figures = attrs.Factory(dict)  # the latest
    handoff: str | None = None
    result: events.FinalObservation | None = None
    decided_at: int | None = None
    wall_ms: int = 0  # inside attempts, up to the result
    abandoned_ms: int = 0  # in requests that were still open when the run was stopped
    overview: Picture | None = None
    reflected: bool = False  # `notes.playbook` is ready for the next episode of a series
    interview_started_at: int | None = None
    interview_replies: list[Reply] = attrs.Factory(list)
    interview: Entry | None = None  # how it ended
    remarks: list[str] = attrs.Factory(list)
    entries: int = 1

    @classmethod
    def of(cls, entries: Iterable[Entry]) -> "Summary":
        rest = iter(entries)
        first = next(rest)
        assert isinstance(first.event, events.RunStarted)
        summary = cls(first.event, first.at, first.event.notes)
        for entry in rest:
            summary.add(entry)
        return summary

    @property
    def ending(self) -> Ending:
        """A result stands whatever happens afterwards."""
        if self.result:
            return self.result.ending
        ended = self.attempts[-1].ended if self.attempts else None
        return ended.ending if ended else KILLED

    @property
    def score(self) -> Score | None:
        return self.result.score if self.result else None

    @property
    def limits(self) -> dict[str, Any]:
        """The [run] table as last set."""
        return self.attempts[-1].limits if self.attempts else self.started.config["run"]

    @property
    def report(self) -> Figures:
        """The game's final state; and how it was played, if that was by the key tools."""
        assert self.result is not None
        by_keys = any(tool.name == PressSequence.name for tool in self.started.tools)
        return {
            **self.result.report,
            **({"behaviour": self.behaviour.figures()} if by_keys else {}),
        }

    @property
    def game_seconds(self) -> float:
        return self.ticks / self.started.ticks_per_second

    @property
    def budget_seconds(self) -> float:
        return self.started.budget_ticks / self.started.ticks_per_second

    @property
    def player(self) -> str:
        """Who played, in words that cannot pass a script off as a model."""
        name = self.started.config.get("model", {}).get("id")
        kinds = {"script": f"{name} (a script)", "agent": "an outside agent", "human": "a person"}
        return kinds.get(self.started.player, str(name))

    def brief(self, folder: Path) -> dict[str, Any]:
        """What --json prints."""
        ending, account = self.ending, self.spending.play
        names = ("net_worth", "population", "popularity", *self.started.headline)
        return {
            "run_dir": str(folder.resolve()),
            "outcome": ending.outcome,
            "reason": None if ending.outcome is Outcome.VALID else ending.detail,
            "cause": ending.cause,
            "player": self.player,
            "score": self.score and self.score.total,
            "scale": self.score and self.score.scale,
            "parts": self.score and self.score.parts,
            **{name: self.stats.get(name) for name in names},
            "ticks": self.ticks,
            "turns": self.turns,
            "compactions": self.spending.compactions,
            "tokens": account.tokens,
            "cost_usd": account.cost_usd,
            "estimated_cost_usd": account.estimated_usd,
            "state_hash": self.result and self.result.state_hash,
        }

    def add(self, entry: Entry) -> None:
        event = entry.event
        if not event.kept:
            return
        self.entries += 1
        self.spending.add(event)
        self._add_attempt(entry)
        if self.result is None:
            self.behaviour.add(event, self.wall_ms)
        self._add_play(event)
        self._add_aftermath(entry)

    def _add_attempt(self, entry: Entry) -> None:
        event = entry.event
        if isinstance(event, events.AttemptStarted):
            self.attempts.append(Attempt(entry.at, entry.at, event.run))
        if not self.attempts:
            return
        attempt = self.attempts[-1]
        if self.result is None:
            self.wall_ms += max(entry.at - attempt.last_at, 0)
        attempt.last_at = entry.at
        match event:
            case events.AttemptEnded():
                attempt.ended = event
                self.ticks = self.ticks if self.result else max(self.ticks, event.at.tick)
            case RequestStarted() | Replied() | RequestFailed():
                attempt.asked_at = entry.at if isinstance(event, RequestStarted) else None
            case events.ClockStopped() if attempt.asked_at:
                self.abandoned_ms += max(entry.at - attempt.asked_at, 0)
            case events.Remark():
                self.remarks.append(event.text)
            case events.TicksLost():
                self.ticks_lost += event.ticks

    def _add_play(self, event: events.Event) -> None:
        match event:
            case events.NotesChanged():
                self.notes, self.reflected = event.notes, event.reflected
            case _ if self.result:
                pass  # a replay ends at the result, so no later line may change a figure
            case events.ScaleChosen():
                self.scale = event
            case events.TurnStart():
                self.turns = event.turn
            case events.ToolEnd():
                self.tool_calls[event.result.tool_name] += 1
                self.tool_errors += event.result.is_error
                self._add_point(event.at.tick, "tool_result", event.stats)
            case events.HostObservation():
                self._add_point(event.at.tick, "host_observation", event.stats)
            case Compaction():
                self.handoff = event.handoff

    def _add_aftermath(self, entry: Entry) -> None:
        match event := entry.event:
            case events.FinalObservation():
                self.result, self.decided_at = event, entry.at
                self._add_point(event.at.tick, "final_reading", event.stats)
            case events.FinalOverview():
                self.overview = event.frame
            case RequestStarted(kind=Purpose.INTERVIEW):
                self.interview_started_at = self.interview_started_at or entry.at
            case Replied(kind=Purpose.INTERVIEW):
                self.interview_replies.append(event.message)
            case events.InterviewEnded():
                self.interview = entry

    def minute_of(self, tick: int) -> int:
        """The first row of the timeline that a reading at this tick may fill."""
        seconds = tick / self.started.ticks_per_second
        return math.ceil((seconds - LATE_READING_SECONDS) / 60)

    def _add_point(self, tick: int, source: str, stats: Figures | None) -> None:
        self.ticks = max(self.ticks, tick)
        if stats is None:
            return
        self.stats, account = stats, self.spending.play
        totals = {
            "tokens_total": account.tokens,
            "tokens_output": None if account.tokens is None else account.usage.output,
            "cost_usd": account.cost_usd,
            "turns": self.turns,
            "tool_calls": self.tool_calls.total(),
            "tool_errors": self.tool_errors,
        }
        same_minute = len(self.points) > 1 and (
            self.minute_of(self.points[-1].tick) == self.minute_of(tick)
        )
        if same_minute and source != "final_reading":
            self.points.pop()
        self.points.append(Point(tick, source, stats, totals))
