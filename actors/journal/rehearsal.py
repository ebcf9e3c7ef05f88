"""Holding a replay to its record. Resuming and verifying are both this.

The ordinary turn code runs on the recorded replies, and sends the journal what it always sends.
While the record lasts, each step is compared with it instead of being written.
"""

import json
from collections import deque
from collections.abc import Iterable, Sequence
from itertools import takewhile

from actors import events
from actors.endings import Cause, Ended
from actors.journal.codec import Json, encode

# The events that the replies decide. The rest (timings, retries, costs) belong to one attempt.
STEPS = (
    events.PreparationMessage,
    events.HostMessage,
    events.HostObservation,
    events.TurnStart,
    events.TurnEnd,
    events.ToolStart,
    events.ToolEnd,
    events.FinalObservation,
)
_QUOTED, _LEAD = 200, 60  # characters of a value that differs, and of those before the difference


class Rehearsal:
    def __init__(self, past: Sequence[events.Event] = (), moves: Iterable[Json] = ()) -> None:
        self._steps = deque(_facts(event) for event in past if isinstance(event, STEPS))
        self._notices = {event for event in past if isinstance(event, events.Notified)}
        self._moves = iter(moves)
        self._moves_met = 0
        self._moves_beyond = 0
        self._turn = 0

    @property
    def catching_up(self) -> bool:
        return bool(self._steps)

    def meets(self, event: events.Event) -> bool:
        """Whether the event needs no writing. Raises `Ended` if the record says otherwise."""
        if not self._steps:  # a game's message may be on record beyond the last step
            return isinstance(event, events.Notified) and event in self._notices
        if isinstance(event, events.TurnStart):
            self._turn = event.turn
        if isinstance(event, STEPS):
            self._compare(event.type, self._steps.popleft(), _facts(event))
            return True
        return not isinstance(event, events.AttemptStarted | events.AttemptEnded | events.Remark)

    def meets_move(self, move: Json) -> bool:
        recorded = next(self._moves, None)
        if recorded is None:
            self._moves_beyond += 1
            return False
        self._moves_met += 1
        self._compare(f"line {self._moves_met} of replay.jsonl", recorded, move)
        return True

    def loose_end(self, *, decided: bool) -> str | None:
        """How the record and a replay that has ended differ in length, if they should not."""
        if self._steps:
            return f"The record goes on, with {self._steps[0]['type']}, after the replay has ended."
        if decided and self._moves_beyond:
            return f"replay.jsonl ends at line {self._moves_met}, before the game does."
        if next(self._moves, None) is not None:
            return f"replay.jsonl goes on after line {self._moves_met}, where the game ends."
        return None

    def _compare(self, subject: str, recorded: Json, replayed: Json) -> None:
        if found := first_difference(recorded, replayed):
            raise Ended(Cause.DIVERGED, f"Turn {self._turn}, {subject}: {found}")


def first_difference(recorded: object, replayed: object, path: str = "") -> str | None:
    if recorded == replayed:
        return None
    if isinstance(recorded, dict) and isinstance(replayed, dict):
        for key in recorded | replayed:
            if found := first_difference(recorded.get(key), replayed.get(key), f"{path}.{key}"):
                return found
        return None
    was, now = (json.dumps(value, default=repr) for value in (recorded, replayed))
    if was == now:
        return None
    alike = sum(takewhile(bool, map(str.__eq__, was, now)))
    if alike > _QUOTED - _LEAD:
        was, now = (f"...{text[alike - _LEAD :]}" for text in (was, now))
    return f"{path[1:]} is {was[:_QUOTED]} in the record, but {now[:_QUOTED]} when replayed."


def _facts(event: events.Event) -> Json:
    """What a replay must reproduce. Words and pictures vary with the real clock and libraries."""
    data = encode(event)
    for varying in ("message", "questions"):
        data.pop(varying, None)
    if isinstance(event, events.ToolEnd):
        data |= data.pop("result")["details"]
    facts: Json = json.loads(json.dumps(data))
    return facts
