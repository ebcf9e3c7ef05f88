"""set_tax and set_rations."""

from collections.abc import Callable
from typing import ClassVar

import attrs

from scorer.reading import Rations, Reading
from tools.content import Content
from tools.crusader import results
from tools.crusader.desk import CastleDesk
from tools.crusader.facts import layout
from tools.crusader.facts.catalogue import GRANARY, KEEP
from tools.crusader.facts.rules import RATION_POINTS, TAXES
from tools.crusader.hands.hands import Hands
from tools.crusader.hands.panels import click_until, open_panel
from tools.crusader.results import answer
from tools.crusader.siting.lots import lots_of
from tools.declaration import Tool
from tools.fields import field


@attrs.frozen
class SetTax(Tool[CastleDesk]):
    """Set the tax level at the keep: 0-2 are bribes, 3 is no tax, 11 the harshest. One action."""

    name: ClassVar[str] = "set_tax"
    acts: ClassVar[bool] = True
    level: int = field(least=0, most=len(TAXES) - 1)

    async def run(self, desk: CastleDesk) -> Content:
        hands = desk.hands
        desk.void_shot(self.name)
        desk.note_change()
        first = reading = await hands.read()
        if reading and reading.tax_level != self.level:
            reading = await open_panel(hands, KEEP)
            if reading:
                reading = await self._step_there(hands, reading)
                await hands.dismiss()
        if first is None or reading is None:
            return answer(status="failed", remedy=results.LOOK_FIRST)
        tax, done = TAXES[reading.tax_level], reading.tax_level == self.level
        return answer(
            status="set" if done else "not_set",
            **{"from": first.tax_level},
            level=reading.tax_level,
            label=tax.label,
            popularityFactor=tax.points,
            goldPerMonth=tax.gold(reading.population),
            remedy=None if done else "Repeat this call.",
        )

    async def _step_there(self, hands: Hands, reading: Reading) -> Reading:
        # Each click is judged by the level that it leaves, so a late or doubled one is undone.
        for _ in range(2 * len(TAXES)):
            level = reading.tax_level
            if level == self.level:
                break
            button = layout.TAX_UP if level < self.level else layout.TAX_DOWN
            after = await click_until(hands, button, _leaves(level))
            if after is None:
                break
            reading = after
        return reading


def _leaves(level: int) -> Callable[[Reading], bool]:
    return lambda reading: reading.tax_level != level


@attrs.frozen
class SetRations(Tool[CastleDesk]):
    """Set the rations, for all granaries. One action."""

    name: ClassVar[str] = "set_rations"
    acts: ClassVar[bool] = True
    rations: Rations = field()

    async def run(self, desk: CastleDesk) -> Content:
        hands = desk.hands
        desk.void_shot(self.name)
        desk.note_change()
        first = reading = await hands.read()
        if first and first.structures and not lots_of(first, GRANARY):
            return answer(status="failed", remedy=results.to_build(GRANARY))
        if reading and reading.rations is not self.rations:
            reading = await open_panel(hands, GRANARY)
            if reading:
                button = layout.RATIONS[self.rations]
                after = await click_until(hands, button, lambda r: r.rations is self.rations)
                reading = after or reading
                await hands.dismiss()
        if first is None or reading is None:
            return answer(status="failed", remedy=results.LOOK_FIRST)
        done = reading.rations is self.rations
        return answer(
            status="set" if done else "not_set",
            **{"from": first.rations},
            rations=reading.rations,
            popularityFactor=RATION_POINTS[reading.rations],
            remedy=None if done else "Repeat this call.",
        )
