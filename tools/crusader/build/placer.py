"""One click on the ground: bring the tile into view, take the building, aim, and see what came."""

import attrs

from scorer.goods import Good
from scorer.reading import Camera, Mode, Reading, Structure
from tools.crusader.build.attempts import Attempt, Status
from tools.crusader.desk import CastleDesk
from tools.crusader.facts import messages
from tools.crusader.facts.catalogue import STOCKPILE, Kind
from tools.crusader.facts.ground import Verdict
from tools.crusader.facts.layout import Point
from tools.crusader.facts.tiles import Survey
from tools.crusader.hands import menu, view
from tools.crusader.hands.aim import Aim, aim
from tools.crusader.hands.view import Place
from tools.crusader.siting.faults import Fault
from tools.crusader.siting.lots import Lot, lots, lots_of
from tools.crusader.siting.plot import Estate

RESULT_MS = 2000
LATE_BUILDING_MS = 300  # a refusal from before can reappear just ahead of the new building
RETURN_SLOT = 9

# None where the spot is not to blame.
_REFUSALS = {
    **dict.fromkeys(messages.BY_VERDICT.values(), Fault.WRONG_GROUND),
    **dict.fromkeys(messages.NOT_ADJACENT.values(), Fault.NOT_ADJACENT),
    messages.BY_VERDICT[Verdict.NEAR_SIGNPOST]: Fault.NEAR_SIGNPOST,
    messages.OFF_DEPOSIT: Fault.WRONG_GROUND,
    messages.WOOD_NEEDED: None,
    messages.GOLD_NEEDED: None,
}


@attrs.define
class Placer:
    """Lives for one call, and keeps the building in hand between its clicks."""

    desk: CastleDesk
    reading: Reading  # the latest that we have acted on
    in_hand: Kind | None = None
    view: str | None = None  # how the camera was last moved for a placement
    returned: bool = False  # by bookmark, which may be a tile off

    async def survey(self) -> Estate | None:
        tiles = await self.desk.controls.probe(Survey())
        return Estate(tiles, self.reading) if tiles else None

    async def place(self, lot: Lot) -> Attempt:
        place = await self._show(lot)
        if place is None:
            return Attempt(Status.NOT_ON_SCREEN)
        if not await self._take(lot.kind):
            return Attempt(Status.NOT_SELECTED)
        camera = self.reading.camera
        if camera is None or not view.in_world(place.pixel(camera)):
            return Attempt(Status.NOT_ON_SCREEN)
        aimed = await aim(self.desk.hands, place, camera, self.reading)
        if aimed.under not in (None, place.tile):
            return Attempt(Status.NOT_PLACED, Fault.BLOCKED, cursor=aimed.under)
        return await self._click(lot.kind, aimed)

    async def place_at_pixel(self, kind: Kind, point: Point) -> Attempt:
        """For when the game does not say where its camera is."""
        if not await self._take(kind):
            return Attempt(Status.NOT_SELECTED)
        return await self._click(kind, Aim(point, None, self.reading))

    async def finish(self) -> None:
        if self.in_hand:
            await self.desk.hands.dismiss()

    async def _refresh(self) -> None:
        self.reading = await self.desk.hands.read() or self.reading

    async def _show(self, lot: Lot) -> Place | None:
        """Bring a lot into view, if it is not. None if that fails."""
        hands, camera = self.desk.hands, self.reading.camera
        place = await view.locate(hands, lot.middle)
        if camera and not place.shown_by(camera):
            await hands.clear()
            self.in_hand = None
            await menu.turn_towards(hands, lot.kind)  # the page fades in while the camera travels
            camera = await view.travel(hands, place, place.shown_by)
            self.view = "moved_to_tile"
            await self._refresh()
        return place if camera and view.in_world(place.pixel(camera)) else None

    async def _take(self, kind: Kind) -> bool:
        """Get the building in hand, with the view where it was. False if the menu failed."""
        hands = self.desk.hands
        if self.in_hand is kind and menu.holds(self.reading, kind):
            return True
        if self.in_hand is None or self.reading.mode is not Mode.PLACING:
            await hands.clear()
        # Choosing a store sends the camera to the first of its kind.
        jumps = bool(kind.store and lots_of(self.reading, kind))
        camera = self.reading.camera
        if jumps:
            await menu.turn_towards(hands, kind)
            await view.bookmark(hands, RETURN_SLOT)
        reading = await menu.select(hands, kind)
        self.in_hand = kind if reading else None
        if reading is None:
            return False
        self.reading = reading
        if jumps:
            await self._go_back(camera)
        return True

    async def _go_back(self, camera: Camera | None) -> None:
        hands = self.desk.hands
        # The jump may come after the selection, or not at all if we were there already.
        if camera and not await hands.controls.until(lambda r: r.camera != camera, view.SETTLE_MS):
            return
        await view.recall(hands, RETURN_SLOT, camera.centre if camera else None)
        self.view, self.returned = "moved_back_to_tile", True
        await self._refresh()

    async def _click(self, kind: Kind, aimed: Aim) -> Attempt:
        controls, before = self.desk.controls, aimed.reading
        known = {structure.id for structure in before.structures if structure.type == kind.type}
        # A refusal stays on screen for a while, so one of these may be about an earlier click.
        old = {*before.messages} | {
            notice.text
            for notice in controls.notices[-8:]
            if controls.now.ms - notice.at.ms <= messages.SHOWN_MS
        }

        def built(reading: Reading) -> bool:
            return _evidence(kind, known, before, reading) is not None

        def decided(reading: Reading) -> bool:
            return built(reading) or any(text not in old for text in _refusals(reading))

        await self.desk.hands.click(aimed.point)
        after = await controls.until(decided, RESULT_MS) or await controls.read()
        if after and not built(after) and decided(after):
            after = await controls.until(built, LATE_BUILDING_MS) or after
        if after is None:
            return Attempt(Status.UNVERIFIED)
        self.reading = after
        if evidence := _evidence(kind, known, before, after):
            new = lots(_new(kind, known, after))
            return Attempt(Status.PLACED, evidence=evidence, tile=new[0].middle if new else None)
        refusals = _refusals(after)
        if new_texts := [text for text in refusals if text not in old]:
            if kind is STOCKPILE:  # a refusal sends the camera away, with the stockpile in hand
                await view.settle(self.desk.hands, before.camera)
                await self._refresh()
            return Attempt(Status.REJECTED, refusals[new_texts[0]], tuple(new_texts))
        if refusals:
            return Attempt(Status.POSSIBLY_REJECTED, Fault.BLOCKED, tuple(refusals))
        return Attempt(Status.NOT_PLACED, Fault.BLOCKED)


def _refusals(reading: Reading) -> dict[str, Fault | None]:
    return {
        text: fault
        for text in reading.messages
        for words, fault in _REFUSALS.items()
        if words.casefold() in text.casefold()
    }


def _new(kind: Kind, known: set[int], reading: Reading) -> list[Structure]:
    return [s for s in reading.structures if s.type == kind.type and s.id not in known]


def _evidence(kind: Kind, known: set[int], before: Reading, after: Reading) -> str | None:
    if before.structures and after.structures:
        return "own_buildings" if _new(kind, known, after) else None
    # The building table could not be read.
    paid = before.stock(Good.WOOD) - after.stock(Good.WOOD), before.gold - after.gold
    if any(paid) and paid == (kind.wood, kind.gold):
        return "cost"
    return "structure_count" if after.structures_map_wide > before.structures_map_wide else None
