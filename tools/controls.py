"""The one way in which a tool reaches a game."""

from collections.abc import Callable, Sequence
from typing import Generic, Protocol, TypeVar

import attrs

from tools.content import Picture
from tools.inputs import Gesture

T = TypeVar("T")
R_co = TypeVar("R_co", covariant=True)

NO_BUDGET = 2**53  # as `budget_ticks`: the game has no end, as in free play


@attrs.frozen
class Moment:
    ms: int  # interface time, which also runs while the game is paused
    tick: int  # of the budget, so 0 when play begins


@attrs.frozen
class Notice:
    """A game message when it first showed, or the end of a gap in the readings."""

    cursor: int  # counts from 1
    at: Moment
    text: str
    gap_ms: int | None = None


class Probe(Generic[T]):
    """A question for the game that costs too much for every reading, such as its tile map."""


class Controls(Protocol[R_co]):
    """Any call that lets time pass may raise an exception that ends the episode. Let it through."""

    @property
    def now(self) -> Moment: ...

    @property
    def budget_ticks(self) -> int: ...

    @property
    def real_minutes_left(self) -> float: ...

    @property
    def running(self) -> bool: ...

    @property
    def notices(self) -> Sequence[Notice]:
        """Every notice so far, oldest first."""

    async def run(self) -> None:
        """Unpause for the rest of this turn. Does nothing if the game is running."""

    async def send(self, gesture: Gesture) -> None: ...

    async def hold(self, ms: int) -> None:
        """Let interface time pass. Only for a delay that leaves nothing to wait on."""

    async def read(self) -> R_co | None:
        """A reading taken after the last input, or None while the game cannot be read."""

    async def until(self, shows: Callable[[R_co], bool], limit_ms: int) -> R_co | None:
        """The first reading that `shows` accepts, from now on; None once `limit_ms` has passed."""

    async def wait(self, ticks: int, shows: Callable[[R_co], bool] | None = None) -> bool:
        """Run the game for `ticks`. True if a reading that `shows` accepts ended the wait early."""

    async def screenshot(self) -> Picture: ...

    async def probe(self, question: Probe[T]) -> T | None:
        """The game's answer, which takes no game time when stepped; None if it cannot be read."""
