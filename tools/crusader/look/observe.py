"""Looking at the screen, at once or after a wait."""

from typing import ClassVar

import attrs

from scorer.goods import Good
from scorer.reading import Reading
from tools.content import Content
from tools.crusader.desk import CastleDesk
from tools.crusader.layout import Hotkey
from tools.crusader.names import GOOD_ALIASES
from tools.crusader.results import answer, fields
from tools.declaration import Tool
from tools.fields import field

FLATTEN_MS = 400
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
    """Let the game run, then observe. After the turn's minimum time, `until` or a new warning
    ends the wait early."""

    name: ClassVar[str] = "wait_and_observe"
    seconds: float = field("Game seconds, at most.", least=0, most=300)
    until: Until | None = field(default=None)
    screenshot: bool = field("False for the figures alone.", default=True)

    async def run(self, desk: CastleDesk) -> Content:
        controls, until, start = desk.controls, self.until, desk.controls.now.tick

        def ends(reading: Reading) -> bool:
            return bool(desk.watch.warnings or (until and until.met(reading)))

        rest = desk.turn.rules.ticks(self.seconds) - await _serve_minimum_turn(desk)
        reading = await controls.read()
        early = rest > 0 and ((reading and ends(reading)) or await controls.wait(rest, ends))
        reading = await controls.read()
        told = fields(
            waitedGameSeconds=round(desk.seconds_since(start), 1) if early or until else None,
            endedBy="warning" if early and desk.watch.warnings else None,
            note=_untended(desk),
        )
        if until:
            told |= fields(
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


@attrs.frozen
class FlatView(Tool[CastleDesk]):
    """Get a picture with buildings, rocks and trees flattened, which shows footprints and gaps
    (do not aim at it), and then a normal observation."""

    name: ClassVar[str] = "flat_view"
    restore: bool = field("Only toggle back, if screenshots have stayed flat.", default=False)

    async def run(self, desk: CastleDesk) -> Content:
        # No reading says whether the view is flat, so only the model can see a lost key press.
        flat: Content = ()
        if not self.restore:
            await self._toggle(desk)
            flat = (await desk.controls.screenshot(),)
        await self._toggle(desk)
        return answer(status="ok") + flat + await desk.look()

    @staticmethod
    async def _toggle(desk: CastleDesk) -> None:
        await desk.hands.press(Hotkey.FLATTEN)
        await desk.controls.hold(FLATTEN_MS)
