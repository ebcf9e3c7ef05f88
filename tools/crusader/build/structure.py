"""build_structure: a batch of placements, each moved a little if its own spot will not do."""

import itertools
from collections.abc import Iterator
from typing import ClassVar

import attrs

from scorer.reading import Tile
from tools.content import Content
from tools.crusader import results
from tools.crusader.build.placer import Attempt, Placer, Status
from tools.crusader.desk import SHOT_SECONDS, CastleDesk
from tools.crusader.facts.catalogue import MARKETPLACE, Kind
from tools.crusader.facts.layout import Point
from tools.crusader.facts.names import KINDS, building_field
from tools.crusader.facts.tiles import LOW_GROUND, Area
from tools.crusader.hands.view import apart
from tools.crusader.results import answer, fields, tile_fields
from tools.crusader.siting.causes import obstacles
from tools.crusader.siting.lots import Lot, lots_of
from tools.crusader.siting.plot import Estate, Fault, Plot
from tools.crusader.siting.search import alternatives
from tools.crusader.targets.target import (
    Target,
    TargetFailure,
    camera_moved,
    not_on_screen,
    pixel_fields,
    tile_at,
    tile_under,
    to_window,
)
from tools.declaration import Tool
from tools.fields import field

RETRIES, RETRIES_PER_CALL = 6, 24
SUGGESTION_REACH = 12
SIGNPOST_SHADOW = 3  # tiles round a too-close refusal that are not tried either
SHOT_SPARE_SECONDS = 10  # a pixel placement needs this much of the screenshot's life
LAST_RETRY_SECONDS = 34

ALREADY_BUILT = {
    "status": "already_built",
    "remedy": "A town has one Marketplace, and yours stands. Use it with market_trade.",
}


@attrs.frozen(kw_only=True)
class Placement(Target):
    name: str = building_field()
    exact: bool = field("Never move it, even if it breaks an access rule.", default=False)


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
        if not desk.turn.actions_left:
            desk.turn.spend_action()
        if any(placement.by_pixel for placement in self.placements):
            desk.latest_shot()
            desk.turn.needs_screenshot = True
        reading = await desk.hands.read()
        if reading is None:
            return answer(status="unavailable", remedy=results.UNREADABLE)
        batch, told = _Batch(desk, Placer(desk, reading)), len(desk.controls.notices)
        entries = [
            {"building": placement.name} | await batch.build(placement, self.placements[index:])
            for index, placement in enumerate(self.placements, 1)
        ]
        await batch.placer.finish()
        after = await desk.controls.read()
        gaps = after is None or any(notice.gap_ms for notice in desk.controls.notices[told:])
        return answer(
            placements=entries,
            feedbackCoverage="partial" if gaps else "complete",
            placementMode=after.mode if after else None,
            note="The game was unreadable for a while, so a refusal may be missing."
            if gaps
            else None,
        )


@attrs.define
class _Retries:
    """The story of one placement's other spots."""

    count: int = 0
    method: str | None = None
    skipped: str | None = None
    stopped: str | None = None


@attrs.define
class _Batch:
    desk: CastleDesk
    placer: Placer
    retries_left: int = RETRIES_PER_CALL

    async def build(self, wish: Placement, later: tuple[Placement, ...]) -> dict[str, object]:
        kind, self.placer.view = KINDS[wish.name], None
        try:
            point = None if wish.tile else self._usable(wish.point())
            if kind is MARKETPLACE and lots_of(self.placer.reading, kind):
                return dict(ALREADY_BUILT)
            if not self.desk.turn.actions_left:
                return fields(status=Status.NOT_PLACED, remedy=results.NEXT_REPLY)
            if missing := results.shortfall(kind, self.placer.reading):
                self.desk.turn.spend_action()
                return fields(
                    status=Status.NOT_PLACED,
                    missing=missing,
                    retrySkipped="not_enough_resources",
                    remedy=results.to_afford(kind, missing),
                )
            entry = await self._build(kind, wish, point, later)
        except TargetFailure as failure:
            return failure.result
        self.desk.turn.spend_action()
        self.desk.note_change()
        return fields(x=wish.x, y=wish.y) | entry

    def _usable(self, point: Point) -> Point:
        shot, camera = self.desk.latest_shot(), self.placer.reading.camera
        if self.desk.seconds_since(shot.tick) > SHOT_SECONDS - SHOT_SPARE_SECONDS:
            raise TargetFailure("screenshot_expired", "The screenshot is too old to aim at.")
        nudged = camera and shot.camera and apart(camera.centre, shot.camera.centre) <= 1
        if not (shot.shows(camera) or (nudged and self.placer.returned)):
            raise camera_moved()
        return point

    async def _build(
        self, kind: Kind, wish: Placement, point: Point | None, later: tuple[Placement, ...]
    ) -> dict[str, object]:
        tile = wish.tile
        if point:
            camera = self.desk.latest_shot().camera
            if camera is None or self.placer.reading.camera is None:
                attempt = await self.placer.place_at_pixel(kind, point)
                skipped = "no_reader_camera" if attempt.fault else None
                return self._entry(kind, attempt, _Retries(skipped=skipped))
            tile = await tile_under(self.desk, camera, point, self.placer.reading)
        assert tile
        wanted, estate = Lot(kind, kind.corner(tile)), await self.placer.survey()
        fault = Plot(estate, kind, Area.around(wanted.corner, 0)).fault(wanted) if estate else None
        if wish.exact:
            attempt = await self._first_try(wanted)
            access = fault if fault and fault.is_access else None
            entry = fields(access=access) | self._entry(kind, attempt, _Retries())
        else:
            entry = await self._build_nearby(
                wanted, fault, estate, self._claims(later), bool(point)
            )
        if estate and fault is Fault.BLOCKED and entry.get("tile") != wanted.middle._asdict():
            entry |= fields(blockedBy=obstacles(estate, wanted) or None)
        return entry

    async def _first_try(self, lot: Lot) -> Attempt:
        attempt = await self.placer.place(lot)
        if attempt.status is Status.NOT_ON_SCREEN:
            raise not_on_screen()
        return attempt

    async def _build_nearby(
        self, wanted: Lot, fault: Fault | None, estate: Estate | None, avoid: list[Lot], aged: bool
    ) -> dict[str, object]:
        kind, retries = wanted.kind, _Retries()
        # A spot that the map already rules out is not clicked while there is another to try.
        attempt = None if _movable(fault) else await self._first_try(wanted)
        why = attempt.fault if attempt else fault
        if _movable(why) and fault is not Fault.NOT_ADJACENT:
            spots = _spots(estate, wanted, avoid)
            shadows = [wanted] if attempt and why is Fault.NEAR_SIGNPOST else []
            attempt = await self._retry(spots, shadows, retries, aged) or attempt
            if retries.count:
                retries.method = "tile_map" if estate else "offsets"
            elif not retries.stopped:
                retries.skipped = "no_free_spot_nearby"
        if attempt is None and fault and not fault.is_access:
            attempt = await self._first_try(wanted)  # the game has the last word, and its own words
        attempt = attempt or Attempt(Status.NOT_PLACED, fault)
        entry = self._entry(kind, attempt, retries)
        if attempt.status is Status.PLACED:
            if retries.count and attempt.tile:
                offset = {
                    "x": attempt.tile.x - wanted.middle.x,
                    "y": attempt.tile.y - wanted.middle.y,
                }
                at = self._pixel_of(attempt.tile, estate) if aged else None
                entry |= fields(moved=why, offsetTiles=offset, at=at)
        elif estate and _movable(why) and not retries.count:
            fit = next(alternatives(estate, wanted, SUGGESTION_REACH, avoid), None)
            entry |= fields(reach=_reach(kind), nearestFit=tile_fields(fit.middle) if fit else None)
            if fit:
                entry["remedy"] = "Send nearestFit as the target, or call find_sites."
        return entry

    def _pixel_of(self, tile: Tile, estate: Estate | None) -> dict[str, object] | None:
        """Where the screenshot that was aimed at shows a tile."""
        height = estate.tiles.height_at(tile) if estate else LOW_GROUND
        return pixel_fields(self.desk.latest_shot().camera, tile, height) or None

    async def _retry(
        self, spots: Iterator[Lot], shadows: list[Lot], retries: _Retries, aged: bool
    ) -> Attempt | None:
        attempt = None
        clear = (
            lot
            for lot in spots
            if all(apart(lot.corner, s.corner) > SIGNPOST_SHADOW for s in shadows)
        )
        for lot in itertools.islice(clear, RETRIES):
            retries.stopped = self._reason_to_stop(aged)
            if retries.stopped:
                break
            retries.count += 1
            self.retries_left -= 1
            attempt = await self.placer.place(lot)
            if attempt.status is Status.NOT_SELECTED:
                retries.stopped = "placement_mode_ended"
            elif attempt.status is Status.NOT_ON_SCREEN:
                retries.stopped = "camera_moved"
            if not _movable(attempt.fault):
                break
            if attempt.fault is Fault.NEAR_SIGNPOST:
                shadows.append(lot)
        return attempt

    def _reason_to_stop(self, aged: bool) -> str | None:
        if aged and self.desk.seconds_since(self.desk.latest_shot().tick) >= LAST_RETRY_SECONDS:
            return "image_too_old"
        return None if self.retries_left else "attempt_limit"

    def _claims(self, later: tuple[Placement, ...]) -> list[Lot]:
        """The lots that the rest of the batch asks for."""
        camera, claims = self.desk.shot.camera if self.desk.shot else None, []
        for wish in later:
            tile = wish.tile
            if camera and wish.by_pixel and wish.x is not None and wish.y is not None:
                tile = tile_at(camera, to_window(wish.x, wish.y), None)
            if tile:
                claims.append(Lot(KINDS[wish.name], KINDS[wish.name].corner(tile)))
        return claims

    def _entry(self, kind: Kind, attempt: Attempt, retries: _Retries) -> dict[str, object]:
        placed, fault = attempt.status is Status.PLACED, attempt.fault
        if attempt.status is Status.NOT_SELECTED:
            self.desk.void_shot(BuildStructure.name)
        return fields(
            status=attempt.status,
            evidence=attempt.evidence,
            tile=attempt.tile._asdict() if attempt.tile else None,
            cost=(results.cost_of(kind) or None) if placed else None,
            feedback=attempt.feedback or None,
            access=fault if fault and fault.is_access else None,
            reason=fault if fault and not fault.is_access else None,
            cursorTile=attempt.cursor._asdict() if attempt.cursor else None,
            retries=retries.count or None,
            retryMethod=retries.method,
            retrySkipped=None if placed else retries.skipped,
            retryStopped=retries.stopped,
            view=self.placer.view,
            remedy=remedy(kind, attempt),
        )


def remedy(kind: Kind, attempt: Attempt) -> str | None:
    if attempt.status is Status.PLACED:
        return None
    if attempt.status is Status.NOT_SELECTED:
        return results.SELECT_AGAIN
    if attempt.status is Status.UNVERIFIED:
        return results.LOOK_FIRST
    if attempt.status is Status.REJECTED and attempt.fault is None:
        return results.to_afford(kind, results.cost_of(kind))
    if kind.store and attempt.fault is Fault.NOT_ADJACENT:
        return results.to_expand(kind.store)
    return results.FIND_SITES


def _movable(fault: Fault | None) -> bool:
    return fault not in (None, Fault.NOT_ADJACENT)


def _reach(kind: Kind) -> int:
    return max(4, kind.side + 1)


def _spots(estate: Estate | None, wanted: Lot, avoid: list[Lot]) -> Iterator[Lot]:
    if estate:
        return alternatives(estate, wanted, _reach(wanted.kind), avoid)
    (x, y), kind = wanted.corner, wanted.kind
    guesses = (
        Lot(kind, Tile(x + dx * step, y + dy * step))
        for step in (2, _reach(kind))
        for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1))
    )
    return (lot for lot in guesses if all(lot.gap(other) >= 0 for other in avoid))
