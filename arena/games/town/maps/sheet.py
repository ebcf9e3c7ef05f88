"""The sheet that a map is drawn on, and the brushes.

A place is (right, down) on the screen, in tiles from the middle of the keep. Shapes are plain
discs and strips, measured on a sheet that noise has crumpled, which gives them natural outlines.
"""

import attrs
import numpy as np
from numpy.typing import NDArray

from arena.games.town.maps.noise import SWELL, Dice, Field
from scorer.reading import Tile
from tools.crusader.facts.ground import Mask
from tools.crusader.facts.tiles import GRID, LOW_GROUND, Cover, Extent, Ground, TileMap

Place = tuple[int, int]

FINE = 16  # distances are in sixteenths of a tile
DIAGONAL = 181  # 256 / sqrt(2): a step of u or v, in 256ths of a tile
# A crumple's wavelength in tiles; its depth in sixteenths; and how many tiles from the keep it
# begins to flatten out, so that no draw can push a cliff into the town.
CRUMPLES = ((29, 88, 44), (12, 44, 22), (5, 16, 1))
SIGNPOST_REACH = 12
HERD = 7
HOME = 21  # tiles round the keep in which nothing grows


@attrs.frozen
class Turn:
    """One of the eight ways to lay a rectangle down."""

    mirror: bool = False
    flip: bool = False
    swap: bool = False

    def __call__(self, place: Place) -> Place:
        right, down = reversed(place) if self.swap else place
        return -right if self.mirror else right, -down if self.flip else down


class Sheet:
    def __init__(self, dice: Dice, turn: Turn, corners: tuple[Place, Place], stray: int) -> None:
        """`stray` is how many tiles a feature may lie from where it is asked for."""
        self._dice, self._turn, self._stray = dice, turn, stray
        (left, right), (top, bottom) = map(sorted, zip(*map(turn, corners), strict=True))
        half_u, half_v = (right - left) * 128 // DIAGONAL, (bottom - top) * 128 // DIAGONAL
        reach = (half_u + half_v) // 2
        self._side = side = 2 * reach + 1
        self._origin = Tile(GRID // 2 - reach, GRID // 2 - reach)
        self._extent = Extent(-half_u, half_u, GRID - half_v, GRID + half_v)
        self.keep = _step(Tile(GRID // 2, GRID // 2), (-(left + right) // 2, -(top + bottom) // 2))

        xs = np.arange(side, dtype=np.int32) + self._origin.x
        ys = xs[:, None]
        self._on_map = (abs(xs - ys) <= half_u) & (abs(xs + ys - GRID) <= half_v)
        dx, dy = xs - self.keep.x, ys - self.keep.y
        squared = dx * dx + dy * dy
        self._right = (dx - dy) * DIAGONAL * FINE // 256 + self._crumple(squared)
        self._down = (dx + dy) * DIAGONAL * FINE // 256 + self._crumple(squared)
        self._kept_clear = squared <= HOME**2
        self._lots = dice.white(side)
        self._spaced = _peaks(dice.white(side))

        self.ground = np.full((side, side), Ground.EARTH, np.uint8)
        self.cover = np.zeros((side, side), np.uint8)
        self.height = np.full((side, side), LOW_GROUND, np.uint8)
        self._signposts: list[Tile] = []

    def _crumple(self, from_keep_squared: Field) -> Field:
        total = np.zeros_like(from_keep_squared)
        for wavelength, depth, calm in CRUMPLES:
            local_depth = depth * from_keep_squared.clip(0, calm**2) // calm**2
            total += self._dice.smooth(self._side, wavelength) * local_depth // SWELL
        return total

    def near(self, place: Place) -> Place:
        """This place on the standard map, and somewhere about it on any other."""
        right, down = (at + self._dice.between(-self._stray, self._stray) for at in place)
        return right, down

    def distance(self, start: Place, end: Place | None = None) -> Field:
        """From each tile to a place, or to the line between two, in sixteenths."""
        (x0, y0), (x1, y1) = self._turn(start), self._turn(end or start)
        right, down = self._right - x0 * FINE, self._down - y0 * FINE
        if length := (x1 - x0) ** 2 + (y1 - y0) ** 2:
            along = (right * (x1 - x0) + down * (y1 - y0)).clip(0, length * FINE)
            right, down = right - along * (x1 - x0) // length, down - along * (y1 - y0) // length
        # A square root is rounded correctly on every machine, so its whole part is exact.
        return np.asarray(np.sqrt(right * right + down * down), np.int32)

    def within(self, radius: int, start: Place, end: Place | None = None) -> Mask:
        return self.distance(start, end) <= radius * FINE

    def patches(self, wavelength: int, level: int) -> Mask:
        """Blotches all over: half the land at level 0, and none at 100."""
        return self._dice.smooth(self._side, wavelength) * 100 > level * SWELL

    def lay(self, ground: Ground, where: Mask) -> None:
        """Level land takes the new ground; water, cliffs and slopes stay."""
        self.ground[where & (self.ground <= Ground.OIL)] = ground

    def deposit(self, ground: Ground, size: int, start: Place, end: Place) -> None:
        """Exactly `size` tiles along a line, so that every layout is as rich as the next."""
        distance = self.distance(self.near(start), self.near(end))
        level = self._bare() & (self.height == LOW_GROUND)
        self.ground.flat[_least(distance, size, level)] = ground

    def meadow(self, depth: Field) -> None:
        """Grass where `depth` is positive, in a ragged fringe of scrub."""
        self.lay(Ground.SCRUB, depth + self._dice.smooth(self._side, 5) // 8 > -4 * FINE)
        self.lay(Ground.OASIS, depth > 0)

    def flood(self, where: Mask) -> None:
        self.ground[where] = Ground.WATER

    def lift(self, depth: Field, top: int, width: int, walkable: Mask) -> None:
        """High ground where `depth` is positive. Its edge is cliff, or slope where `walkable`."""
        edge = (depth > 0) & (depth < width * FINE)
        self.ground[edge] = np.where(walkable, Ground.SLOPE, Ground.CLIFF)[edge]
        climb = depth.clip(0, width * FINE) * (top - LOW_GROUND) // (width * FINE)
        self.height = np.maximum(self.height, (LOW_GROUND + climb).astype(np.uint8))

    def scatter(self, cover: Cover, count: int, where: Mask) -> None:
        """Stand up to `count` things on soil. No two touch, so they never close a way."""
        spots = self._spaced & self._bare()
        self.cover.flat[_least(self._lots, count, spots & where)] = cover

    def herd(self, place: Place) -> None:
        distance = self.distance(self.near(place))
        self.cover.flat[_least(distance, HERD, self._spaced & self._bare())] = Cover.HERD

    def outcrop(self, place: Place) -> None:
        """A knot of rock, with boulders round it."""
        distance = self.distance(self.near(place))
        self.cover[(distance <= 2 * FINE) & self._bare()] = Cover.ROCK
        self.scatter(Cover.ROCK, 6, (distance > 4 * FINE) & (distance < 8 * FINE))

    def signpost(self, place: Place) -> None:
        corner = _step(self.keep, self._turn(self.near(place)))
        row, column = corner.y - self._origin.y, corner.x - self._origin.x
        self._kept_clear[row - 2 : row + 4, column - 2 : column + 4] = True
        self._signposts.append(corner)

    def _bare(self) -> Mask:
        soil = self._on_map & (self.ground <= Ground.OASIS)
        return np.asarray(soil & (self.cover == Cover.NONE) & ~self._kept_clear)

    def tiles(self) -> TileMap:
        return TileMap(
            origin=self._origin,
            ground=self.ground * self._on_map,
            cover=self.cover,
            height=np.where(self._on_map, self.height, np.uint8(LOW_GROUND)),
            structure=np.zeros(self.ground.shape, np.int16),
            extent=self._extent,
            signposts=tuple(self._signposts),
            signpost_reach=SIGNPOST_REACH,
        )


def _step(tile: Tile, by: Place) -> Tile:
    right, down = by
    return Tile(
        tile.x + (down + right) * DIAGONAL // 256, tile.y + (down - right) * DIAGONAL // 256
    )


def _least(field: Field, count: int, where: Mask) -> NDArray[np.intp]:
    """The flat indices of the tiles of `where` at which the field is lowest."""
    places = np.flatnonzero(where)
    return places[np.argsort(field.flat[places], kind="stable")[:count]]


def _peaks(field: Field) -> Mask:
    """Tiles above all eight neighbours: about one in nine, evenly spread, and never touching."""
    side, padded = len(field), np.pad(field, 1)
    shifts = [(row, column) for row in range(3) for column in range(3) if (row, column) != (1, 1)]
    return np.asarray(np.all([field > padded[r : r + side, c : c + side] for r, c in shifts], 0))
