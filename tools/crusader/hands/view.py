"""Moving the camera: by the minimap, and by bookmarks."""

from collections.abc import Callable

import attrs

from scorer.reading import Camera, Reading, Tile
from tools.crusader.facts import layout
from tools.crusader.facts.layout import Point
from tools.crusader.facts.projection import HEIGHT_PER_ROW, MINIMAP_SPAN, minimap_origin, to_pixel
from tools.crusader.facts.tiles import GRID, LOW_GROUND, Area, Extent, Survey, apart
from tools.crusader.hands.hands import HOTKEY_MS, Hands

MOST_CLICKS = 4
SETTLE_MS = 500
NEAR = 2  # tiles; a minimap pixel is less than one, but the view may sit a tile off
SAFE_EDGE, SAFE_BOTTOM = 20, 864  # the part of the screen where the tools aim
_WHOLE_GRID = Extent(-GRID, GRID, 0, 2 * GRID)


@attrs.frozen
class Place:
    """A tile, with what must be known of the land to bring it on screen."""

    tile: Tile
    height: int = LOW_GROUND
    extent: Extent = _WHOLE_GRID

    def pixel(self, camera: Camera) -> Point:
        x, y = to_pixel(camera, *self.tile, self.height)
        return round(x), round(y)

    def shown_by(self, camera: Camera) -> bool:
        """With room to spare for aiming a tile to either side."""
        return in_world(self.pixel(camera), spare=round(64 * camera.zoom))

    @property
    def view_centre(self) -> Tile:
        """High ground is drawn further up the screen, so the camera must go there."""
        lift = round((self.height - LOW_GROUND) / HEIGHT_PER_ROW / 2)
        return Tile(self.tile.x - lift, self.tile.y - lift)

    def centred_by(self, camera: Camera) -> bool:
        return apart(camera.centre, self.view_centre) <= NEAR


def in_world(point: Point, spare: int = 0) -> bool:
    x, y = point
    return (
        SAFE_EDGE + spare <= x <= layout.WIDTH - SAFE_EDGE - spare
        and SAFE_EDGE + spare // 2 <= y <= SAFE_BOTTOM - spare // 2
    )


async def locate(hands: Hands, tile: Tile) -> Place:
    tiles = await hands.controls.probe(Survey(Area.around(tile, 0)))
    return Place(tile, tiles.height_at(tile), tiles.extent) if tiles else Place(tile)


def minimap_point(across: float, down: float) -> Point:
    """Fractions of the minimap, held just inside its frame."""
    left, top, width, height = layout.MINIMAP_BOX
    across, down = (min(max(fraction, 0.01), 0.99) for fraction in (across, down))
    return round(left + width * across), round(top + height * down)


async def travel(hands: Hands, place: Place, enough: Callable[[Camera], bool]) -> Camera | None:
    """Click the minimap towards a place until `enough`. Returns where the camera ends up."""
    reading = await hands.clear()  # the minimap is dead while a building is in hand
    camera, stalls = reading.camera if reading else None, 0
    for _ in range(MOST_CLICKS):
        if camera is None or enough(camera) or stalls == 2:
            break
        moved = await _hop(hands, camera, place)
        stalls += moved is None
        camera = moved or camera
    return camera


async def _hop(hands: Hands, camera: Camera, place: Place) -> Camera | None:
    goal = place.view_centre
    left, top = minimap_origin(camera.centre, place.extent)
    u = min(max(goal.x - goal.y, left + 1), left + MINIMAP_SPAN - 1)
    v = min(max(goal.x + goal.y, top + 1), top + MINIMAP_SPAN - 1)
    await hands.click(minimap_point((u - left) / MINIMAP_SPAN, (v - top) / MINIMAP_SPAN))
    return await settle(hands, camera, Tile(round((u + v) / 2), round((v - u) / 2)))


async def settle(hands: Hands, before: Camera | None, goal: Tile | None = None) -> Camera | None:
    """The camera once it has left `before` and come to rest, or None if it never left."""

    def arrived(reading: Reading) -> bool:
        return bool(goal and reading.camera and apart(reading.camera.centre, goal) <= NEAR)

    reading = await hands.see(lambda r: r.camera not in (None, before), SETTLE_MS)
    if reading and not arrived(reading):
        reading = await hands.controls.until(arrived, SETTLE_MS) or await hands.read()
    return reading.camera if reading else None


async def bookmark(hands: Hands, slot: int) -> None:
    await hands.press(*layout.SET_BOOKMARK, str(slot))


async def recall(hands: Hands, slot: int, centre: Tile | None) -> bool:
    """Go to a bookmark, which keeps what is in hand. True if the camera was seen to get there."""
    if centre is None:
        await hands.press(*layout.GO_TO_BOOKMARK, str(slot))
        await hands.controls.hold(SETTLE_MS)
        return False
    for _ in range(2):
        await hands.press(*layout.GO_TO_BOOKMARK, str(slot))
        if await hands.see(
            lambda r: r.camera is not None and apart(r.camera.centre, centre) <= NEAR, HOTKEY_MS
        ):
            return True
    return False
