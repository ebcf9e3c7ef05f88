"""demolish_building."""

from typing import ClassVar

import attrs

from scorer.goods import Good
from scorer.reading import Mode, Reading
from tools.content import Content
from tools.crusader import results
from tools.crusader.desk import CastleDesk
from tools.crusader.facts import layout
from tools.crusader.facts.catalogue import KEEP, SIGNPOST, Kind
from tools.crusader.hands.aim import PICTURE_REACH, hover
from tools.crusader.hands.hands import SELECT_MS
from tools.crusader.results import answer, tile_fields
from tools.crusader.targets.picking import Pick, pick
from tools.crusader.targets.target import Target, TargetFailure
from tools.declaration import Tool

GONE_MS = 1500


@attrs.frozen(kw_only=True)
class DemolishBuilding(Target, Tool[CastleDesk]):
    """Demolish one of your buildings, for half its cost back. What it stores is lost, as is
    refunded wood with no room. Any tile of its footprint will do (building_info lists yours). One
    action, and about as much game time as a placement."""

    name: ClassVar[str] = "demolish_building"

    async def run(self, desk: CastleDesk) -> Content:
        try:
            picked = await pick(desk, self)
        except TargetFailure as failure:
            return answer(**failure.result)
        if refusal := _refusal(picked):
            return refusal
        desk.note_change()
        await desk.hands.click(layout.DEMOLISH)
        before = await desk.hands.see(lambda r: r.mode is Mode.DEMOLISHING, SELECT_MS)
        if before:
            result = await _strike(desk, picked, before)
        else:
            result = answer(status="not_selected", remedy=results.SELECT_AGAIN)
        await desk.hands.dismiss()
        return result


def _refusal(picked: Pick) -> Content | None:
    if picked.lot is None and picked.reading.structures and picked.reading.camera:
        return answer(
            status="not_demolished",
            reason="No building of yours is there.",
            remedy="Call observe or flat_view, and aim at the building.",
        )
    if picked.lot and picked.lot.kind in (KEEP, SIGNPOST):
        reason = f"The {picked.name} cannot be demolished."
        return answer(status="not_demolished", reason=reason, remedy="Choose another building.")
    if picked.in_front:
        return answer(
            status="covered",
            building=picked.name,
            coveredBy={"building": picked.in_front.kind.name} | tile_fields(picked.in_front.middle),
            remedy="Call observe and aim by pixel at a part that shows, or demolish what hides it.",
        )
    return None


async def _strike(desk: CastleDesk, picked: Pick, before: Reading) -> Content:
    lot = picked.lot
    if lot:  # there is no undoing it, so ask once more what is under the pointer
        aimed = await hover(desk.hands, picked.point, lot.middle, before, PICTURE_REACH)
        if aimed.under and aimed.under not in lot.area:
            return answer(status="covered", building=picked.name, remedy=results.OBSERVE_OR_TILE)

    def gone(reading: Reading) -> bool:
        if lot and reading.structures:
            return all(structure.id != lot.id for structure in reading.structures)
        return reading.structures_map_wide < before.structures_map_wide

    await desk.hands.click(picked.point)
    if after := await desk.hands.see(gone, GONE_MS):
        refund = _refund(lot.kind, before, after) if lot else None
        if refund:
            desk.deliveries.discount(Good.WOOD, refund.get("wood", 0))
        tile = lot.middle._asdict() if lot else None
        return answer(status="demolished", building=picked.name, tile=tile, refund=refund)
    status = "not_demolished" if await desk.controls.read() else "unverified"
    return answer(status=status, building=picked.name, remedy=results.LOOK_FIRST)


def _refund(kind: Kind, before: Reading, after: Reading) -> dict[str, int]:
    """What came back. Any gain above half the cost was a delivery or a tax."""
    gains = {
        "wood": after.stock(Good.WOOD) - before.stock(Good.WOOD),
        "gold": after.gold - before.gold,
    }
    costs = results.cost_of(kind)
    return {name: min(max(gains[name], 0), cost // 2) for name, cost in costs.items()}
