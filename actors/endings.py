"""Every way in which an episode ends. A failure is given its cause where it happens."""

import enum

import attrs


class Outcome(enum.StrEnum):
    VALID = "valid"
    MODEL_FAILURE = "model_failure"
    STOPPED = "stopped"
    INFRASTRUCTURE = "infrastructure"

    @property
    def counts(self) -> bool:
        """Whether this is the episode's result. The other two can be resumed."""
        return self in (Outcome.VALID, Outcome.MODEL_FAILURE)


class Cause(enum.StrEnum):
    outcome: Outcome

    def __new__(cls, name: str, outcome: Outcome = Outcome.INFRASTRUCTURE) -> "Cause":
        cause = str.__new__(cls, name)
        cause._value_, cause.outcome = name, outcome
        return cause

    GAME_TIME = "game_time", Outcome.VALID

    NO_BEGIN = "no_begin", Outcome.MODEL_FAILURE
    NO_TOOL_CALLS = "no_tool_calls", Outcome.MODEL_FAILURE
    CUT_OFF = "cut_off", Outcome.MODEL_FAILURE

    OPERATOR = "operator", Outcome.STOPPED
    COST_CAP = "cost_cap", Outcome.STOPPED
    WALL_LIMIT = "wall_limit", Outcome.STOPPED

    PROVIDER_REFUSED = "provider_refused"  # the key, the model's name, tools or images
    PROVIDER_OUTAGE = "provider_outage"
    QUOTA = "quota"
    CONTEXT = "context"  # the server cuts prompts, or the conversation cannot be made to fit
    GAME_LOST = "game_lost"  # it died, would not pause, or is no longer the game that we started
    DISK = "disk"
    DIVERGED = "diverged"  # a replay did not match its record
    HARNESS_ERROR = "harness_error"


@attrs.frozen
class Ending:
    cause: Cause
    detail: str

    @property
    def outcome(self) -> Outcome:
        return self.cause.outcome


class Ended(Exception):
    """Carries an ending from where it arose up to the episode."""

    def __init__(self, cause: Cause, detail: str) -> None:
        super().__init__(cause, detail)
        self.ending = Ending(cause, detail)

    def __str__(self) -> str:
        return self.ending.detail


def as_ended(error: Exception) -> Ended:
    """An exception that nobody expected is our fault, and never becomes a score."""
    while isinstance(error, ExceptionGroup):
        error = error.exceptions[0]
    if isinstance(error, Ended):
        return error
    ended = Ended(Cause.HARNESS_ERROR, f"Arena failed: {type(error).__name__}: {error}")
    ended.__cause__ = error
    return ended


class Spoiled(Ended):
    """An ending after which no resume could make the game valid, so it need not be kept."""


class BadInput(Exception):
    """Bad arguments, config or input file, found before anything was started."""
