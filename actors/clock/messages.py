"""What the clock takes, and what it answers."""

from typing import Any

import attrs

from actors.mailbox import Message
from actors.permits import NeverPaused, Paused
from actors.reader import Polled
from tools.controls import Moment
from tools.inputs import Gesture


@attrs.frozen
class Report:
    at: Moment
    polls: tuple[tuple[Moment, Polled], ...]  # every reading since the last report
    time_is_up: bool
    wall_seconds_left: float
    permit: Paused | NeverPaused | None  # None while the game is meant to run


@attrs.frozen
class Pause(Message[Report]):
    """Answered once the reader shows the game paused."""


@attrs.frozen
class Run(Message[Report]):
    permit: Paused | NeverPaused


@attrs.frozen
class HandOver(Message[Report]):
    """Until the next `Pause`, a person works the pause key, and the clock only watches."""


@attrs.frozen
class Act(Message[Report]):
    gesture: Gesture


@attrs.frozen
class Pass(Message[Report]):
    """Let interface time pass, but not beyond `last_tick`; then take a reading."""

    ms: int
    last_tick: int | None = None


@attrs.frozen
class Filming:
    on: bool


@attrs.frozen
class Final:
    at: Moment
    reading: Any
    state_hash: str | None
    ticks_off_pace: int


@attrs.frozen
class Finish(Message[Final]):
    """End play with a confirmed pause and a last reading. The game never runs again."""
