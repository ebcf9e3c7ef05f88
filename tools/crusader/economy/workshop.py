"""set_workshop."""

from typing import ClassVar

import attrs

from scorer.goods import Good
from scorer.reading import Reading
from tools.content import Content
from tools.crusader import results
from tools.crusader.desk import CastleDesk
from tools.crusader.facts import layout
from tools.crusader.facts.catalogue import MENU, Kind, kind_of
from tools.crusader.facts.names import GOOD_ALIASES
from tools.crusader.facts.tiles import distance
from tools.crusader.hands.panels import click_until
from tools.crusader.results import answer
from tools.crusader.siting.lots import lots_of
from tools.crusader.targets.picking import open_picked, open_record, pick
from tools.crusader.targets.target import Target, TargetFailure
from tools.declaration import Tool
from tools.fields import field

MOST_NAMED = 3
_MAKERS = {good: kind for kind in MENU if len(kind.products) > 1 for good in kind.products}


@attrs.frozen(kw_only=True)
class SetWorkshop(Target, Tool[CastleDesk]):
    """Choose what a fletcher, poleturner or blacksmith makes, from its next item. One action."""

    name: ClassVar[str] = "set_workshop"
    product: Good = field(
        choices=_MAKERS, aliases={word: g for word, g in GOOD_ALIASES.items() if g in _MAKERS}
    )

    async def run(self, desk: CastleDesk) -> Content:
        try:
            picked = await pick(desk, self)
        except TargetFailure as failure:
            return answer(**failure.result)
        kind = picked.lot.kind if picked.lot else None
        if picked.reading.camera and kind is not _MAKERS[self.product]:
            return self._wrong(kind, picked.reading)
        if picked.in_front:
            return answer(
                status="unverified",
                reason=f"A {picked.in_front.kind.name} hides it.",
                remedy="Call observe, and aim by pixel at a part that shows.",
            )
        reading = await open_picked(desk, picked)
        if reading is None:
            return answer(status="unverified", remedy=results.LOOK_FIRST)
        desk.note_change()
        result = await self._choose(desk, reading)
        await desk.hands.dismiss()
        return result

    async def _choose(self, desk: CastleDesk, reading: Reading) -> Content:
        kind = kind_of(reading.panel.type) if reading.panel else None
        if kind is not _MAKERS[self.product]:
            return self._wrong(kind, reading)
        status = "already"
        if not self._is_next(reading):
            button = layout.PRODUCTS[kind.products.index(self.product)]
            after = await click_until(desk.hands, button, self._is_next)
            status, reading = "set" if after else "unverified", after or reading
        shop = open_record(reading)
        return answer(
            status=status,
            workshop=kind.name,
            making=shop and shop.making,
            next=shop and shop.making_next,
            remedy="Call inspect_building on it." if status == "unverified" else None,
        )

    def _is_next(self, reading: Reading) -> bool:
        shop = open_record(reading)
        return shop is not None and (shop.making_next or shop.making) is self.product

    def _wrong(self, kind: Kind | None, reading: Reading) -> Content:
        return answer(
            status="wrong_workshop" if kind in _MAKERS.values() else "not_a_workshop",
            workshop=kind.name if kind else None,
            remedy=self._where_to_aim(reading),
        )

    def _where_to_aim(self, reading: Reading) -> str:
        maker = _MAKERS[self.product]
        tiles = [lot.middle for lot in lots_of(reading, maker)]
        if not tiles and reading.structures:
            return results.to_build(maker)
        if origin := self.tile or (reading.camera and reading.camera.centre):
            tiles.sort(key=lambda tile: distance(tile, origin))
        nearest = ", ".join(f"({x}, {y})" for x, y in tiles[:MOST_NAMED])
        aim = f"Aim at a {maker.name}, which makes {self.product}."
        return f"{aim} Your nearest, by tile: {nearest}." if nearest else aim
