"""What the model actor records."""

import attrs

from actors.events import Event
from actors.model.asking import Purpose
from actors.model.messages import Reply, Usage
from tools.notes import Notes


@attrs.frozen
class Charge:
    """What one request cost. Unknown is None, never 0."""

    usage: Usage | None = None
    dollars: float | None = None
    source: str | None = None  # "billed", "prices" or, for a script, "free"
    upstream: str | None = None  # who served it, behind a router


@attrs.frozen
class RequestStarted(Event):
    """Written before the request goes out, so that a kill cannot hide what it may have cost."""

    type = "inference_request_started"
    kind: Purpose
    estimated_dollars: float | None  # counts against the cap until the real charge is known


@attrs.frozen
class Replied(Event):
    """A whole reply and its charge, in one line, so that neither is ever on disk alone."""

    type = "message_end"
    kind: Purpose
    message: Reply
    charge: Charge
    duration_ms: float
    first_delta_ms: float | None = None
    inherited: bool = False  # copied by a fork, which did not pay for it


@attrs.frozen
class RequestFailed(Event):
    type = "inference_retry"
    kind: Purpose
    attempt: int
    error: str
    charge: Charge
    duration_ms: float
    retry_in_ms: float | None  # None if it is not tried again
    billable: bool = True  # False if it was turned away before a model could see it


@attrs.frozen
class Compaction(Event):
    type = "compaction_checkpoint"
    handoff: str
    notes: Notes = Notes()
    inherited: bool = False


@attrs.frozen
class Pruned(Event):
    """Old screenshots became placeholders; after the game, old exchanges may go as well."""

    type = "context_pruned"
    images_kept: int
    exchanges_dropped: int = 0


@attrs.frozen
class ReasoningDropped(Event):
    """The provider refused its own earlier reasoning, so that is no longer sent back."""

    type = "reasoning_dropped"


@attrs.frozen
class Delta(Event):
    """Part of a reply as it streams. Watchers see it; the journal does not keep it."""

    type = "message_update"
    kept = False
    text: str
    thinking: bool
