"""Pointing at a building that stands, which the picture of a neighbour may hide."""

from collections.abc import Iterator

import attrs

from scorer.reading import Camera, Reading, Structure, Tile
from tools.crusader import results
from tools.crusader.desk import CastleDesk
from tools.crusader.facts.layout import Point
from tools.crusader.facts.projection import to_pixel
from tools.crusader.hands import view
from tools.crusader.hands.aim import PICTURE_REACH, hover
from tools.crusader.siting.lots import Lot, lots
from tools.crusader.targets.target import (
    Target,
    TargetFailure,
    camera_moved,
    not_on_screen,
    tile_under,
)

PANEL_MS = 2500
ROOF_PIXELS = 40  # above the back corner, at zoom 1
_SHADOW = 4  # tiles behind a building that its picture may hide


@attrs.frozen
class Pick:
    lot: Lot | None  # None if the building table has nothing there
    point: Point
    reading: Reading
    in_front: Lot | None = None  # what a click would take instead

    @property
    def name(self) -> str | None:
        return self.lot.kind.name if self.lot else None


def lot_at(reading: Reading, tile: Tile) -> Lot | None:
    return next((lot for lot in lots(reading.structures) if tile in lot.area), None)


def open_record(reading: Reading) -> Structure | None:
    """That of the building whose panel is open."""
    panel = reading.panel
    return next((s for s in reading.structures if s.id == panel.id), None) if panel else None


async def pick(desk: CastleDesk, target: Target) -> Pick:
    """Leave the pointer on the target's building. Charges the action, once the target is good."""
    desk.turn.require_action()
    if target.tile:
        picked = await _pick_tile(desk, target.tile)
    else:
        picked = await _pick_pixel(desk, target.point())
    desk.turn.spend_action()
    return picked


async def _empty_handed(desk: CastleDesk) -> Reading:
    reading = await desk.hands.clear()
    if reading is None:
        raise TargetFailure("unverified", "The game could not be read.", results.LOOK_FIRST)
    return reading


async def _pick_pixel(desk: CastleDesk, point: Point) -> Pick:
    shot = desk.fresh_shot()
    reading = await _empty_handed(desk)
    desk.turn.needs_screenshot = True
    if not shot.shows(reading.camera):
        raise camera_moved()
    tile = await tile_under(desk, reading.camera, point, reading) if reading.camera else None
    return Pick(lot_at(reading, tile) if tile else None, point, reading)


async def _pick_tile(desk: CastleDesk, tile: Tile) -> Pick:
    reading = await _empty_handed(desk)
    hands, lot = desk.hands, lot_at(reading, tile)
    place = await view.locate(hands, lot.middle if lot else tile)
    camera = await view.travel(hands, place, place.shown_by)
    if camera is None or not view.in_world(place.pixel(camera)):
        raise not_on_screen()
    reading, in_front = await hands.read() or reading, None
    if lot is None:
        return Pick(None, place.pixel(camera), reading)
    for point in filter(view.in_world, _points(camera, lot, place.height)):
        aimed = await hover(hands, point, lot.middle, reading, PICTURE_REACH)
        reading = aimed.reading
        if aimed.under is None:  # the game does not say, so judge by what stands in front
            return Pick(lot, point, reading, _shading(reading, lot))
        if aimed.under in lot.area:
            return Pick(lot, point, reading)
        in_front = in_front or lot_at(reading, aimed.under)
    if in_front is None:
        raise not_on_screen()  # behind a cliff
    return Pick(lot, place.pixel(camera), reading, in_front)


def _points(camera: Camera, lot: Lot, height: int) -> Iterator[Point]:
    """The footprint's middle, its back corner, the roof, then the two side corners."""
    (x, y), far = lot.corner, lot.kind.side - 1
    roof = ROOF_PIXELS * camera.zoom
    for dx, dy, up in ((far / 2, far / 2, 0), (0, 0, 0), (0, 0, roof), (far, 0, 0), (0, far, 0)):
        across, down = to_pixel(camera, x + dx, y + dy, height)
        yield round(across), round(down - up)


def _shading(reading: Reading, lot: Lot) -> Lot | None:
    ahead = (Tile(lot.middle.x + n, lot.middle.y + n) for n in range(lot.kind.side + _SHADOW))
    others = [other for other in lots(reading.structures) if other != lot]
    return next((other for tile in ahead for other in others if tile in other.area), None)


async def open_picked(desk: CastleDesk, picked: Pick) -> Reading | None:
    """The reading that shows the panel which the click opened. Close it with `dismiss`."""
    desk.hands.tray = None
    for _ in range(2 if picked.lot else 1):
        await desk.hands.click(picked.point)
        if reading := await desk.hands.see(lambda r: r.panel is not None, PANEL_MS):
            return reading
    return None
