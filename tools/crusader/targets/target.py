"""Where a tool is aimed: a pixel of the latest screenshot, or a tile."""

import attrs

from scorer.reading import Camera, Reading, Tile
from tools.crusader.desk import CastleDesk
from tools.crusader.facts import layout
from tools.crusader.facts.layout import Point
from tools.crusader.facts.projection import to_pixel, to_tile
from tools.crusader.facts.tiles import GRID, Area, Survey, TileMap
from tools.crusader.hands.aim import PICTURE_REACH, hover
from tools.crusader.hands.guard import on_screen
from tools.crusader.hands.view import in_world
from tools.crusader.results import OBSERVE_OR_TILE, without_none
from tools.fields import field

_SCALE = layout.WIDTH / layout.SCREENSHOT_WIDTH
_HIGHEST_ROWS = 16  # steps down the screen's diagonal that the highest ground can be lifted by
HUD_TOP = round(layout.WORLD_BOTTOM / _SCALE)  # in a screenshot


class TargetFailure(Exception):
    """A target that cannot be used. It is a result with a status, since a batch goes on."""

    def __init__(self, status: str, reason: str, remedy: str = OBSERVE_OR_TILE) -> None:
        super().__init__(reason)
        self.result = without_none(status=status, reason=reason, remedy=remedy)


def camera_moved() -> TargetFailure:
    return TargetFailure("camera_moved", "The view has moved since the screenshot.")


def not_on_screen() -> TargetFailure:
    return TargetFailure(
        "not_on_screen",
        "The tile could not be brought into view.",
        "Call map_overview to see where the map lies, then go_to_tile near it.",
    )


def to_window(x: int, y: int) -> Point:
    return round(x * _SCALE), round(y * _SCALE)


def to_screenshot(point: Point) -> dict[str, object]:
    return {"x": round(point[0] / _SCALE), "y": round(point[1] / _SCALE)}


@attrs.frozen(kw_only=True)
class Target:
    x: int | None = field("Screenshot pixel, with y.", default=None, least=0, most=9999)
    y: int | None = field(default=None, least=0, most=9999)
    tile_x: int | None = field("Or a tile, with tile_y.", default=None, least=1, most=GRID - 1)
    tile_y: int | None = field(default=None, least=1, most=GRID - 1)

    @property
    def pixel(self) -> Point | None:
        """In the window, and not yet checked."""
        if self.x is None or self.y is None or (self.tile_x, self.tile_y) != (None, None):
            return None
        return to_window(self.x, self.y)

    @property
    def tile(self) -> Tile | None:
        if self.tile_x is None or self.tile_y is None or (self.x, self.y) != (None, None):
            return None
        return Tile(self.tile_x, self.tile_y)

    def point(self) -> Point:
        """The pixel of a target that is no tile. Raises unless it lies on the land."""
        point = self.pixel
        if point is None:
            raise TargetFailure(
                "invalid_target",
                "A target is one whole pair.",
                "Send either x and y, or tile_x and tile_y.",
            )
        if point[1] >= layout.WORLD_BOTTOM or not on_screen(point):
            raise TargetFailure(
                "invalid_target",
                "That pixel is on the bottom bar, at the very edge or off the image.",
                f"Aim inside the image and above y = {HUD_TOP}, or by tile_x and tile_y.",
            )
        return point


def tile_at(camera: Camera, point: Point, tiles: TileMap | None) -> Tile:
    """The tile drawn at a pixel. High ground covers what lies behind it."""
    low = to_tile(camera, *point)
    if tiles:
        for step in range(_HIGHEST_ROWS, 0, -1):
            height = tiles.height_at(Tile(low.x + step, low.y + step))
            lifted = to_tile(camera, *point, height)
            if lifted != low and tiles.height_at(lifted) == height:
                return lifted
    return low


async def tile_under(desk: CastleDesk, camera: Camera, point: Point, reading: Reading) -> Tile:
    """The tile at a pixel that `camera` showed: by the game's word if it still does."""
    around = Area.around(to_tile(camera, *point), _HIGHEST_ROWS + 1)
    tile = tile_at(camera, point, await desk.controls.probe(Survey(around)))
    if reading.camera != camera:
        return tile
    return (await hover(desk.hands, point, tile, reading, PICTURE_REACH)).under or tile


def pixel_fields(camera: Camera | None, tile: Tile, height: int) -> dict[str, object]:
    """`x` and `y` in a screenshot, if this camera shows the tile."""
    if camera is None:
        return {}
    x, y = map(round, to_pixel(camera, *tile, height))
    return to_screenshot((x, y)) if in_world((x, y)) else {}
