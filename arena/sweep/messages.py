"""What passes between the coordinator and an episode. The episode speaks, and waits for an answer.

No key is ever among it: a config only names the variable that holds one.
"""

import enum
from collections.abc import Callable
from typing import Any

import attrs

from actors.endings import Ending
from arena.config import Tables


@attrs.frozen(kw_only=True)
class Job:
    tables: Tables  # the episode's config
    version: dict[str, Any]  # the rules that the sweep is played under
    trace: bool = False


@attrs.frozen
class Status:
    """Sent all the time, since its answer is how an episode learns that it must stop."""

    text: str
    played: float = 0.0  # of the game's budget


@attrs.frozen
class Request:
    """May the model be asked once more?"""

    spent_usd: float  # on this episode so far, over all its attempts
    estimate_usd: float
    entries: int  # in the run's journal


@attrs.frozen
class Finished:
    hitch: Ending | None


class Answer(enum.Enum):
    GO_ON = enum.auto()
    OVER_THE_CAP = enum.auto()
    STOP = enum.auto()


Report = Status | Request | Finished
Listener = Callable[[Report], Answer]  # blocks


class Lost(Exception):
    """The episode's process, or its worker, went without finishing."""
