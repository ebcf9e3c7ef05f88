"""What the tools of one episode work with: the controls, the turn's allowance and the notes."""

import abc
from typing import Generic, TypeVar

import attrs

from tools.content import Content
from tools.controls import NO_BUDGET, Controls, Moment
from tools.declaration import ToolError
from tools.notes import Notes

R = TypeVar("R")


@attrs.frozen(kw_only=True)
class TurnRules:
    """The defaults are Crusader Bench's."""

    ticks_per_second: float = 30  # in a game second
    actions: int = 8
    minimum_seconds: float = 8
    default_wait_seconds: float = 5
    reading_turns: int = 12  # from this reading-only reply in a row, game time passes
    silent_turns: int = 4  # this reply in a row without a tool call ends the run...
    play_out_seconds: float = 60  # ...unless no more than this is left
    cut_off_replies: int = 3
    preparation_replies: int = 3

    def ticks(self, seconds: float) -> int:
        return round(seconds * self.ticks_per_second)


@attrs.define
class Turn:
    """What one reply has done so far."""

    rules: TurnRules
    first_tick: int
    actions: int = 0
    looked: bool = False  # since the last action
    needs_screenshot: bool = False  # it aimed by pixel or sent raw input

    @property
    def actions_left(self) -> int:
        return self.rules.actions - self.actions

    def require_action(self) -> None:
        if not self.actions_left:
            raise ToolError(
                f"This reply has used its {self.rules.actions} actions, so this one was not run.",
                remedy="Send it again in your next reply.",
            )

    def spend_action(self) -> None:
        self.require_action()
        self.actions += 1
        self.looked = False

    def owed_ticks(self, now: Moment) -> int:
        """What is left of the minimum turn."""
        return max(0, self.rules.ticks(self.rules.minimum_seconds) - (now.tick - self.first_tick))


@attrs.define
class Desk(abc.ABC, Generic[R]):
    """A game subclasses this with whatever its tools remember between calls."""

    controls: Controls[R]
    turn: Turn
    notes: Notes

    def notice(self, at: Moment, reading: R) -> None:
        """Called with every reading that is taken, whoever asked for it."""

    @abc.abstractmethod
    async def observation(self, *, screenshot: bool) -> Content:
        """The game as it is now. Lets no time pass."""

    async def look(self, *, screenshot: bool = True) -> Content:
        """An observation that counts as this turn's look."""
        self.turn.looked = True
        return await self.observation(screenshot=screenshot)

    def run_clock(self) -> dict[str, object]:
        used, budget = self.controls.now.tick, self.controls.budget_ticks
        clock: dict[str, object] = {
            "game_time_left": self.duration(max(0, budget - used)),
            "game_time_used": self.duration(used),
            "game_time_budget": self.duration(budget),
            "real_minutes_left": int(min(self.controls.real_minutes_left, 1e6)),
        }
        if budget == NO_BUDGET:
            return dict.fromkeys(clock, "no limit") | {"game_time_used": self.duration(used)}
        return clock

    def duration(self, ticks: int) -> str:
        minutes, seconds = divmod(int(ticks / self.turn.rules.ticks_per_second), 60)
        return f"{minutes} min {seconds} s"
