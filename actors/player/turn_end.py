"""The rules for the end of a turn: how much game time passes, and what the player is shown."""

import enum

import attrs

from tools.controls import Moment
from tools.desk import Turn


class Show(enum.Enum):
    NOTHING = enum.auto()
    TEXT = enum.auto()
    SCREENSHOT = enum.auto()


@attrs.frozen
class Streaks:
    """Replies in a row that only read, and that called no tool."""

    reading: int = 0
    silent: int = 0

    def after(self, *, called: bool, ran: bool) -> "Streaks":
        if not called:
            return Streaks(silent=self.silent + 1)
        return Streaks() if ran else Streaks(reading=self.reading + 1)


@attrs.frozen
class Rest:
    """What is left of a turn once its calls have run."""

    ticks: int
    show: Show
    warning: str | None = None
    gives_up: bool = False


def rest_of(turn: Turn, streaks: Streaks, now: Moment, budget_ticks: int) -> Rest:
    """`streaks` includes this turn."""
    rules, owed = turn.rules, turn.owed_ticks(now)
    full_wait = max(owed, rules.ticks(rules.default_wait_seconds))
    if streaks.silent >= rules.silent_turns:
        left = budget_ticks - now.tick
        if left <= rules.ticks(rules.play_out_seconds):
            return Rest(left, Show.NOTHING)
        return Rest(0, Show.NOTHING, gives_up=True)
    if streaks.silent:
        return Rest(
            full_wait,
            Show.SCREENSHOT,
            f"Your reply called no tool ({streaks.silent} in a row). The game goes on until its "
            f"time is used up, and {rules.silent_turns} such replies in a row fail the run.",
        )
    if streaks.reading >= rules.reading_turns:
        warning = f"{streaks.reading} replies in a row have only read, so game time now passes."
        return Rest(full_wait, Show.TEXT, warning)
    if streaks.reading or (turn.looked and not owed):
        return Rest(0, Show.NOTHING)
    show = Show.SCREENSHOT if turn.needs_screenshot else Show.TEXT
    return Rest(owed if turn.looked else full_wait, show)
