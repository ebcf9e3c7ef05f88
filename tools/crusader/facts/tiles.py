"""The tile map: what lies on each tile of a rectangle of the 800 x 800 grid."""

import enum
import functools
import math

import attrs
import numpy as np
from numpy.typing import NDArray

from scorer.reading import Tile
from tools.controls import Probe

GRID = 800
LOW_GROUND = 8  # the height of ordinary land


class Ground(enum.IntEnum):
    VOID = 0  # off the map
    EARTH = 1
    SCRUB = 2
    OASIS = 3
    STONE = 4
    IRON = 5
    OIL = 6
    YARD = 7  # round the keep's campfire: walkable, not buildable
    SLOPE = 8  # uneven: walkable, not buildable
    CLIFF = 9
    WATER = 10


class Cover(enum.IntEnum):
    NONE = 0
    TREE = 1
    BUSH = 2
    CACTUS = 3
    ROCK = 4
    FIELD = 5  # a farm's tile that the building table does not claim
    HERD = 6


def apart(one: Tile, other: Tile) -> int:
    """Steps over open ground, where a diagonal one counts as one."""
    return max(abs(one.x - other.x), abs(one.y - other.y))


def distance(one: Tile, other: Tile) -> int:
    """Whole tiles in a straight line."""
    return math.isqrt((one.x - other.x) ** 2 + (one.y - other.y) ** 2)


@attrs.frozen
class Area:
    """Tiles from `low` up to, but not including, `high`."""

    low: Tile
    high: Tile

    @classmethod
    def around(cls, centre: Tile, reach: int) -> "Area":
        return cls(
            Tile(centre.x - reach, centre.y - reach),
            Tile(centre.x + reach + 1, centre.y + reach + 1),
        )

    @classmethod
    def square(cls, corner: Tile, side: int) -> "Area":
        return cls(corner, Tile(corner.x + side, corner.y + side))

    def grown(self, tiles: int) -> "Area":
        low, high = self.low, self.high
        return Area(Tile(low.x - tiles, low.y - tiles), Tile(high.x + tiles, high.y + tiles))

    def overlaps(self, other: "Area") -> bool:
        across = self.low.x < other.high.x and other.low.x < self.high.x
        return across and self.low.y < other.high.y and other.low.y < self.high.y

    def __contains__(self, tile: Tile) -> bool:
        return self.low.x <= tile.x < self.high.x and self.low.y <= tile.y < self.high.y


@attrs.frozen
class Extent:
    """The playable map, which is a rectangle on screen: in u = x - y and v = x + y, inclusive."""

    u_low: int
    u_high: int
    v_low: int
    v_high: int


@attrs.frozen(eq=False, kw_only=True)
class TileMap:
    """Layers are indexed `[y - origin.y, x - origin.x]`."""

    origin: Tile
    ground: NDArray[np.uint8]
    cover: NDArray[np.uint8]
    height: NDArray[np.uint8]
    structure: NDArray[np.int16]  # the id of the record on the tile, or 0
    extent: Extent
    signposts: tuple[Tile, ...]  # corners, over the whole map
    signpost_reach: int  # the game's radius + 5

    @functools.cached_property
    def area(self) -> Area:
        rows, columns = self.ground.shape
        return Area(self.origin, Tile(self.origin.x + columns, self.origin.y + rows))

    def index(self, tile: Tile) -> tuple[int, int]:
        return tile.y - self.origin.y, tile.x - self.origin.x

    def window(self, area: Area) -> tuple[slice, slice]:
        """The slices of the layers for the part of `area` that they cover."""
        x, y = self.origin
        (left, top), (right, bottom) = area.low, area.high
        # A negative index would count from the far edge.
        rows = slice(max(top - y, 0), max(bottom - y, 0))
        columns = slice(max(left - x, 0), max(right - x, 0))
        return rows, columns

    def crop(self, area: Area) -> "TileMap":
        """A copy of the part of `area` that this map covers."""
        rows, columns = window = self.window(area)
        return attrs.evolve(
            self,
            origin=Tile(self.origin.x + columns.start, self.origin.y + rows.start),
            ground=self.ground[window].copy(),
            cover=self.cover[window].copy(),
            height=self.height[window].copy(),
            structure=self.structure[window].copy(),
        )

    def height_at(self, tile: Tile) -> int:
        return int(self.height[self.index(tile)]) if tile in self.area else LOW_GROUND


@attrs.frozen
class Survey(Probe[TileMap]):
    """Ask for the tiles of an area, or with None for the whole playable map."""

    area: Area | None = None
