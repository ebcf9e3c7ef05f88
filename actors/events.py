"""What the journal records. `docs/record.md` gives the form on disk."""

from typing import Any, ClassVar

import attrs

from actors.endings import Ending
from actors.game import Figures
from actors.model.messages import Said, ToolCall, ToolResult, User
from scorer.score import Score
from tools.content import Picture
from tools.controls import Moment, Notice
from tools.declaration import ToolSchema
from tools.inputs import Input
from tools.notes import Notes


class Event:
    type: ClassVar[str]
    kept: ClassVar[bool] = True  # False if it is only shown to watchers


@attrs.frozen(kw_only=True)
class RunStarted(Event):
    """The first line: all that is needed to play this episode again."""

    type = "run_started"
    format: int
    id: str
    title: str
    player: str  # "model", "script", "agent" or "human"
    config: dict[str, Any]  # with every default filled in
    benchmark: dict[str, Any]  # its version and fingerprint
    harness: dict[str, Any]
    budget_ticks: int
    ticks_per_second: float
    clock: str  # "stepped", "paused" or "never_paused"
    replays: bool
    headline: dict[str, str]
    system_prompt: str
    tools: tuple[ToolSchema, ...]
    notes: Notes = Notes()
    series: dict[str, Any] | None = None
    forked_from: dict[str, Any] | None = None


@attrs.frozen
class AttemptStarted(Event):
    """The run was started or resumed, under these limits."""

    type = "attempt_started"
    run: dict[str, Any]  # the [run] table


@attrs.frozen
class AttemptEnded(Event):
    type = "attempt_ended"
    ending: Ending
    at: Moment
    time_ms: dict[str, float] = attrs.Factory(dict)  # where this attempt's time went
    longest_step: dict[str, Any] | None = None  # the task that held the event loop longest


@attrs.frozen
class ScaleChosen(Event):
    type = "scale_chosen"
    anchors: Figures | None
    unscored: str | None


@attrs.frozen
class PreparationMessage(Event):
    type = "preparation_message"
    message: User


@attrs.frozen
class HostMessage(Event):
    """Something said to the model outside a turn: a reminder, a refused call, a question."""

    type = "host_message"
    message: Said


@attrs.frozen
class HostObservation(Event):
    type = "host_observation"
    message: User
    wait_seconds: float
    at: Moment
    stats: Figures | None


@attrs.frozen
class CallsReceived(Event):
    """An outside agent's turn, which takes the place of a model's reply."""

    type = "calls_received"
    caller: str
    calls: tuple[ToolCall, ...]


@attrs.frozen
class ByHand(Event):
    """A person's input, at this interface time."""

    type = "by_hand"
    ms: int
    inputs: tuple[Input, ...]
    playing: bool  # False if they then leave the game, which is paused


@attrs.frozen
class TurnStart(Event):
    type = "turn_start"
    turn: int  # from 1
    at: Moment


@attrs.frozen
class TurnEnd(Event):
    type = "turn_end"
    turn: int
    at: Moment
    reading_turns: int  # in a row
    silent_turns: int


@attrs.frozen
class ToolStart(Event):
    type = "tool_execution_start"
    tool_call_id: str
    tool_name: str
    args: Any
    caller: str | None = None  # an outside client's name


@attrs.frozen
class ToolEnd(Event):
    type = "tool_execution_end"
    result: ToolResult
    at: Moment
    stats: Figures | None  # never sent to the model


@attrs.frozen
class NotesChanged(Event):
    type = "notes"
    notes: Notes
    reflected: bool = False  # this is the playbook that the next episode of a series gets


@attrs.frozen
class Notified(Event):
    type = "notification"
    notice: Notice


@attrs.frozen
class Stamp:
    """An instant by the real clock, in milliseconds of this attempt, and by the game's."""

    real_ms: float
    tick: int


@attrs.frozen
class PauseConfirmed(Event):
    type = "inference_pause_confirmed"
    requested: Stamp
    pressed: tuple[Stamp, ...]  # more than one if a press was lost
    confirmed: Stamp
    at: Moment


@attrs.frozen
class TicksLost(Event):
    """The game ran when it should have stood still."""

    type = "ticks_lost"
    ticks: int
    reason: str
    at: Moment


@attrs.frozen
class OffPace(Event):
    """A person's game ran these ticks at another speed than its own."""

    type = "off_pace"
    ticks: int
    speed: int  # the last that was seen
    at: Moment


@attrs.frozen
class ClockStopped(Event):
    """Where the game was left, which is where one that does not replay must be found again."""

    type = "clock_stopped"
    at: Moment


@attrs.frozen
class Remark(Event):
    """Something for the operator that ends nothing, such as a failed video."""

    type = "remark"
    text: str


@attrs.frozen(kw_only=True)
class FinalObservation(Event):
    """The result. Once this is on disk, the episode is decided."""

    type = "final_observation"
    ending: Ending
    at: Moment
    stats: Figures
    report: Figures
    score: Score | None
    state_hash: str | None
    questions: tuple[tuple[str, str], ...] = ()  # the interview's, as title and text


@attrs.frozen
class FinalOverview(Event):
    type = "final_overview"
    frame: Picture


@attrs.frozen
class InterviewEnded(Event):
    type = "interview_ended"
    status: str  # "completed", "failed" or "stopped"
    error: str | None = None


@attrs.frozen
class Progress(Event):
    type = "progress"
    kept = False
    waiting_for: str  # empty while the game is just being played
    at: Moment | None = None
    stats: Figures | None = None


def said_in(event: Event) -> Said | None:
    """The message that this event adds to the conversation, if it is said to the model."""
    match event:
        case PreparationMessage() | HostMessage() | HostObservation():
            return event.message
        case ToolEnd():
            return event.result
    return None
