"""build_structure: check each placement's target and price, then hand it to an `Order`."""

from typing import ClassVar

import attrs

from scorer.reading import Tile
from tools.content import Content
from tools.crusader import results
from tools.crusader.build.attempts import ONE_MARKETPLACE, Status
from tools.crusader.build.order import Order
from tools.crusader.build.placer import Placer
from tools.crusader.desk import SHOT_SECONDS, CastleDesk, Shot
from tools.crusader.facts.catalogue import MARKETPLACE, Kind
from tools.crusader.facts.names import KINDS, building_field
from tools.crusader.facts.tiles import apart
from tools.crusader.results import answer, without_none
from tools.crusader.siting.lots import Lot, lots_of
from tools.crusader.targets.target import Target, TargetFailure, camera_moved, tile_at, tile_under
from tools.declaration import Tool
from tools.fields import field

RETRIES_PER_CALL = 24
AIM_SECONDS = SHOT_SECONDS - 10  # the placement must be over before the screenshot is too old
_GAPS = "The game was unreadable for a while, so a refusal may be missing."


@attrs.frozen(kw_only=True)
class Placement(Target):
    name: str = building_field()
    exact: bool = field("Never move it, even if it breaks an access rule.", default=False)

    @property
    def kind(self) -> Kind:
        return KINDS[self.name]


@attrs.frozen
class BuildStructure(Tool[CastleDesk]):
    """Place buildings in order, one action each. A target is the middle of the footprint; the
    camera goes to a tile by itself. If the spot is blocked, on wrong ground or breaks an access
    rule, the building goes to the nearest fit within its side + 1 tiles (4 at least, 11 for an
    orchard): `moved` says why, and `tile` where it stands. With no fit nothing is built, and
    `nearestFit` suggests a spot. Each result is checked against the game."""

    name: ClassVar[str] = "build_structure"
    placements: tuple[Placement, ...] = field(least=1, most=8)

    async def run(self, desk: CastleDesk) -> Content:
        desk.turn.require_action()
        if any(placement.pixel for placement in self.placements):
            desk.latest_shot()  # raises if there is none to aim at
            desk.turn.needs_screenshot = True
        reading = await desk.hands.read()
        if reading is None:
            return results.unavailable()
        batch, old_notices = _Batch(desk, Placer(desk, reading)), len(desk.controls.notices)
        entries = []
        for index, placement in enumerate(self.placements):
            try:
                entry = await batch.build(placement, later=self.placements[index + 1 :])
            except TargetFailure as failure:
                entry = failure.result
            entries.append({"building": placement.name} | entry)
        await batch.placer.finish()
        after = await desk.controls.read()
        gaps = after is None or any(notice.gap_ms for notice in desk.controls.notices[old_notices:])
        return answer(
            placements=entries,
            feedbackCoverage="partial" if gaps else "complete",
            placementMode=after.mode if after else None,
            note=_GAPS if gaps else None,
        )


@attrs.define
class _Batch:
    desk: CastleDesk
    placer: Placer
    spare_retries: int = RETRIES_PER_CALL

    async def build(self, wish: Placement, later: tuple[Placement, ...]) -> dict[str, object]:
        desk, kind = self.desk, wish.kind
        shot = None if wish.tile else self._shot_for(wish)
        if kind is MARKETPLACE and lots_of(self.placer.reading, kind):
            return {"status": "already_built", "remedy": ONE_MARKETPLACE}
        if not desk.turn.actions_left:
            return {"status": Status.NOT_PLACED, "remedy": results.NEXT_REPLY}
        if missing := results.shortfall(kind, self.placer.reading):
            desk.turn.spend_action()
            return {
                "status": Status.NOT_PLACED,
                "missing": missing,
                "retrySkipped": "not_enough_resources",
                "remedy": results.to_afford(kind, missing),
            }
        self.placer.view = None
        if tile := await self._tile_of(wish, shot):
            entry = await self._place_on(tile, wish, shot, later)
        else:
            entry = await self._place_at_pixel(wish)
        if entry["status"] is Status.NOT_SELECTED:
            desk.void_shot(BuildStructure.name)
        desk.turn.spend_action()
        desk.note_change()
        return without_none(x=wish.x, y=wish.y) | entry

    def _shot_for(self, wish: Placement) -> Shot:
        """The screenshot that a target other than a tile is aimed at. Raises if it cannot be."""
        wish.point()  # raises if it is no pixel of the land
        shot, camera = self.desk.shot, self.placer.reading.camera
        if shot is None or shot.voided_by:
            raise camera_moved()  # not an error, which would hide what the batch has built
        if self.desk.seconds_since(shot.tick) > AIM_SECONDS:
            raise TargetFailure("screenshot_expired", "The screenshot is too old to aim at.")
        nudged = camera and shot.camera and apart(camera.centre, shot.camera.centre) <= 1
        if not (shot.shows(camera) or (nudged and self.placer.returned)):
            raise camera_moved()
        return shot

    async def _tile_of(self, wish: Placement, shot: Shot | None) -> Tile | None:
        """None for a pixel, if the game does not say where its camera is."""
        if shot and shot.camera and self.placer.reading.camera:
            return await tile_under(self.desk, shot.camera, wish.point(), self.placer.reading)
        return wish.tile

    async def _place_on(
        self, tile: Tile, wish: Placement, shot: Shot | None, later: tuple[Placement, ...]
    ) -> dict[str, object]:
        order = Order(
            placer=self.placer,
            wanted=Lot.around(tile, wish.kind),
            estate=await self.placer.survey(),
            shot=shot,
            claimed=self._claims(later),
            spare_retries=self.spare_retries,
        )
        entry = await (order.place_exactly() if wish.exact else order.place_nearby())
        self.spare_retries -= order.retries
        return entry

    async def _place_at_pixel(self, wish: Placement) -> dict[str, object]:
        attempt = await self.placer.place_at_pixel(wish.kind, wish.point())
        return attempt.result(wish.kind) | without_none(
            retrySkipped="no_reader_camera" if attempt.fault else None,
            view=self.placer.view,
            remedy=attempt.remedy(wish.kind),
        )

    def _claims(self, later: tuple[Placement, ...]) -> list[Lot]:
        """The lots that the rest of the batch asks for."""
        camera, claims = self.desk.shot.camera if self.desk.shot else None, []
        for wish in later:
            if tile := tile_at(camera, wish.pixel, None) if camera and wish.pixel else wish.tile:
                claims.append(Lot.around(tile, wish.kind))
        return claims
