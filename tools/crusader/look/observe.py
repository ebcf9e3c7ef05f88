"""Looking at the screen, at once or after a wait."""

from typing import ClassVar

import attrs

from scorer.goods import Good
from scorer.reading import Reading
from tools.content import Content
from tools.crusader.desk import CastleDesk
from tools.crusader.facts.names import GOOD_ALIASES
from tools.crusader.results import answer, without_none
from tools.declaration import Tool
from tools.fields import field

LONGEST_WAIT = 300  # game seconds
UNTENDED_SECONDS = 180
_FIGURES = ("gold", "population", "food", "idle_peasants")  # each a field of the reading


async def _serve_minimum_turn(desk: CastleDesk) -> int:
    owed = desk.turn.owed_ticks(desk.controls.now)
    if owed:
        await desk.controls.wait(owed)
    return owed


@attrs.frozen
class Observe(Tool[CastleDesk]):
    """Get a screenshot and the town's figures, once the turn's minimum game time has passed."""

    name: ClassVar[str] = "observe"

    async def run(self, desk: CastleDesk) -> Content:
        start = desk.controls.now.tick
        if not await _serve_minimum_turn(desk):
            return await desk.look()
        return answer(waitedGameSeconds=round(desk.seconds_since(start), 1)) + await desk.look()


@attrs.frozen
class Until:
    amount: str = field(choices=(*Good, *_FIGURES), aliases=GOOD_ALIASES)
    at_least: int = field(least=0)

    def value(self, reading: Reading) -> int:
        if self.amount in _FIGURES:
            return int(getattr(reading, self.amount))
        return reading.stock(Good(self.amount))

    def met(self, reading: Reading) -> bool:
        return self.value(reading) >= self.at_least


@attrs.frozen
class WaitAndObserve(Tool[CastleDesk]):
    """Let the game run, then observe. After the turn's minimum time, `until` or a warning that
    arises during the wait ends it early."""

    name: ClassVar[str] = "wait_and_observe"
    seconds: float = field("Game seconds, at most.", least=0, most=LONGEST_WAIT)
    until: Until | None = field(default=None)
    screenshot: bool = field("False for the figures alone.", default=True)

    async def run(self, desk: CastleDesk) -> Content:
        controls, until, start = desk.controls, self.until, desk.controls.now.tick

        await controls.read()  # so that the watch has seen what this turn has done so far
        known = set(desk.watch.warnings)

        def warned() -> bool:
            return not known.issuperset(desk.watch.warnings)

        def ends(reading: Reading) -> bool:
            return bool(warned() or (until and until.met(reading)))

        rest = desk.turn.rules.ticks(self.seconds) - await _serve_minimum_turn(desk)
        reading = await controls.read()
        early = rest > 0 and ((reading and ends(reading)) or await controls.wait(rest, ends))
        reading = await controls.read()
        told = without_none(
            waitedGameSeconds=round(desk.seconds_since(start), 1) if early or until else None,
            endedBy="warning" if early and warned() else None,
            note=_untended(desk),
        )
        if until:
            told |= without_none(
                until=attrs.asdict(until),
                met=bool(reading and until.met(reading)),
                value=until.value(reading) if reading else None,
            )
        return (answer(**told) if told else ()) + await desk.look(screenshot=self.screenshot)


def _untended(desk: CastleDesk) -> str | None:
    seconds = int(desk.seconds_since(desk.changed_tick))
    if seconds < UNTENDED_SECONDS:
        return None
    return f"You have built, traded and changed nothing for {seconds} game seconds."
