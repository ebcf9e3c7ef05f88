"""What the recorder takes. Cues and frames share its inbox, so the video keeps their order."""

from collections.abc import Awaitable, Callable

import attrs

from actors.endings import Outcome
from actors.game import Figures, Pixels
from actors.mailbox import Message
from scorer.score import Score
from tools.content import Picture
from tools.controls import Moment
from tools.inputs import Input
from tools.notes import Step


@attrs.frozen
class Capture(Message[Picture]):
    """A screenshot for the model."""

    encode: Callable[[Pixels], Awaitable[Picture]] | None = None  # in place of the recorder's own


@attrs.frozen
class Frame(Message[int]):
    """Film the running game now. The answer is the interface time until the next frame, in ms."""

    at: Moment
    figures: Figures | None
    acting: bool  # an input was sent in the last moments; otherwise the town is just running


@attrs.frozen
class TurnCue:
    turn: int
    reasoning: str  # the model's thinking, or else its words; empty for a script


@attrs.frozen
class CallCue:
    name: str
    arguments: object


@attrs.frozen
class InputCue:
    at: Moment
    input: Input


@attrs.frozen
class PlanCue:
    plan: tuple[Step, ...]


@attrs.frozen
class ClosingCue:
    outcome: Outcome
    figures: Figures
    score: Score | None
    overview: Picture | None


Cue = TurnCue | CallCue | InputCue | PlanCue | ClosingCue
