"""What a journal says about where an episode stands, and so how an attempt must begin."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeVar

import attrs

from actors.clock.watch import NO_SLIPS, Slips
from actors.events import (
    AttemptEnded,
    Event,
    FinalObservation,
    HostMessage,
    InterviewEnded,
    NotesChanged,
    OffPace,
    RunStarted,
    ScaleChosen,
    TicksLost,
)
from actors.game import Game
from actors.journal.codec import Json
from actors.journal.files import FORMAT
from actors.model.asking import Purpose
from actors.model.events import Replied
from actors.player.loop import begins_play
from tools.controls import Moment
from tools.declaration import declare
from tools.notes import Notes

E = TypeVar("E", bound=Event)


def opening(game: Game[Any], run_id: str, player: str, **particulars: Any) -> RunStarted:
    """The first event of a new run of this game."""
    paused = "paused" if game.pace.pause_key else "never_paused"
    return RunStarted(
        format=FORMAT,
        id=run_id,
        title=game.title,
        player=player,
        budget_ticks=game.budget_ticks,
        ticks_per_second=game.rules.ticks_per_second,
        clock="stepped" if game.pace.stepped else paused,
        replays=game.pace.replays,
        headline=dict(game.headline),
        system_prompt=game.briefing.system_prompt,
        tools=tuple(map(declare, game.tools)),
        **{"config": {}, "benchmark": {}, "harness": {}, **particulars},
    )


@attrs.frozen
class Past:
    """A new episode has a past too: its first event."""

    events: Sequence[Event]
    moves: Iterable[Json] = ()  # the lines of replay.jsonl

    @property
    def started(self) -> RunStarted:
        return self._all(RunStarted)[0]

    @property
    def from_outside(self) -> bool:
        return self.started.player in ("agent", "human")

    @property
    def result(self) -> FinalObservation | None:
        return next(iter(self._all(FinalObservation)), None)

    @property
    def needs_the_game(self) -> bool:
        """True until the result is in and, where a replay can mend it, the video is closed."""
        if self.result is None:
            return True
        closed = any(isinstance(e, HostMessage | AttemptEnded) for e in self._after_result())
        return self.started.replays and not closed

    @property
    def rejoins(self) -> bool:
        """Whether play had begun in a game that cannot be replayed."""
        if self.from_outside:
            return not self.started.replays and bool(self._all(ScaleChosen))
        return not self.started.replays and any(
            reply.kind is Purpose.PREPARATION and begins_play(reply.message)
            for reply in self._all(Replied)
        )

    @property
    def to_retrace(self) -> Sequence[Event]:
        """The events that the next attempt goes through again before it does anything new."""
        if not self.needs_the_game:
            return self._after_result()
        return () if self.rejoins else self.events

    @property
    def up_to_result(self) -> Sequence[Event]:
        return self.events[: self._end_of_play()]

    @property
    def notes(self) -> Notes:
        """As play left them."""
        changes = [change for change in self._all(NotesChanged) if not change.reflected]
        return changes[-1].notes if changes else self.started.notes

    @property
    def moment(self) -> Moment:
        """The furthest that play is known to have got."""
        moments = (getattr(event, "at", None) for event in self.events)
        return max((at for at in moments if at), key=lambda at: at.ms, default=Moment(0, 0))

    @property
    def unscored(self) -> str | None:
        return next((chosen.unscored for chosen in self._all(ScaleChosen)), None)

    @property
    def slips(self) -> Slips:
        if not self.rejoins:
            return NO_SLIPS
        lost = sum(stretch.ticks for stretch in self._all(TicksLost))
        return Slips(lost, off_pace=sum(stretch.ticks for stretch in self._all(OffPace)))

    @property
    def interviewed(self) -> bool:
        return any(ended.status != "stopped" for ended in self._all(InterviewEnded))

    def _all(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]

    def _after_result(self) -> Sequence[Event]:
        return self.events[self._end_of_play() :]

    def _end_of_play(self) -> int:
        ends = (n for n, event in enumerate(self.events, 1) if isinstance(event, FinalObservation))
        return next(ends, len(self.events))
