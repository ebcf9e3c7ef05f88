"""The game's own rule of where a building may stand. Town enforces it; the tools predict by it."""

import enum

import numpy as np
from numpy.typing import NDArray

from scorer.reading import Tile
from tools.crusader.facts.catalogue import Kind, Needs
from tools.crusader.facts.tiles import Area, Cover, Ground, TileMap

Mask = NDArray[np.bool_]

FERTILE_TILES = 50  # of oasis grass under a farm
DEPOSITS = {
    Needs.STONE: (Ground.STONE, 8),
    Needs.IRON: (Ground.IRON, 4),
    Needs.OIL: (Ground.OIL, 1),
}


class Verdict(enum.IntEnum):
    FITS = 0
    BLOCKED = 1
    NEAR_SIGNPOST = 2
    NOT_FARMLAND = 3
    NOT_FERTILE = 4
    NO_DEPOSIT = 5


def free(tiles: TileMap) -> Mask:
    """Tiles that are empty and could be built on."""
    land = (tiles.ground >= Ground.EARTH) & (tiles.ground <= Ground.OIL)
    return np.asarray(land & (tiles.cover == Cover.NONE) & (tiles.structure == 0))


def passable(tiles: TileMap) -> Mask:
    """Tiles that can be walked over unless they are built on. Trees and fields are no obstacle."""
    land = (tiles.ground >= Ground.EARTH.value) & (tiles.ground <= Ground.SLOPE.value)
    return np.asarray(land & (tiles.cover != Cover.ROCK.value))


def count_under(mask: Mask, side: int) -> NDArray[np.int32]:
    """For each corner, the true tiles in its square. Tiles past the edge count as false."""
    rows, columns = mask.shape
    padded = np.zeros((rows + side, columns + side), np.int32)
    padded[1 : rows + 1, 1 : columns + 1] = mask
    sums: NDArray[np.int32] = padded.cumsum(0, dtype=np.int32).cumsum(1, dtype=np.int32)
    return sums[side:, side:] - sums[:-side, side:] - sums[side:, :-side] + sums[:-side, :-side]


def verdicts(tiles: TileMap, kind: Kind) -> NDArray[np.uint8]:
    """The verdict for each corner of the map. A store must also touch its kind: see `touches`."""
    side = kind.side
    found: NDArray[np.uint8] = np.zeros(tiles.ground.shape, np.uint8)
    if kind.needs is Needs.FARMLAND:
        oasis = tiles.ground == Ground.OASIS
        found[count_under(oasis, side) < FERTILE_TILES] = Verdict.NOT_FERTILE
        farmland = oasis | (tiles.ground == Ground.SCRUB)
        found[count_under(farmland, side) < side * side] = Verdict.NOT_FARMLAND
    elif kind.needs:
        ground, least = DEPOSITS[kind.needs]
        found[count_under(tiles.ground == ground, side) < least] = Verdict.NO_DEPOSIT
    if not kind.near_signpost:
        ys, xs = np.arange(found.shape[0])[:, None], np.arange(found.shape[1])
        for row, column in map(tiles.index, tiles.signposts):
            near = (ys - row) ** 2 + (xs - column) ** 2 <= tiles.signpost_reach**2
            found[near] = Verdict.NEAR_SIGNPOST
    found[count_under(free(tiles), side) < side * side] = Verdict.BLOCKED
    return found


def verdict(tiles: TileMap, kind: Kind, corner: Tile) -> Verdict:
    if corner not in tiles.area:
        return Verdict.BLOCKED
    return Verdict(verdicts(tiles.crop(Area.square(corner, kind.side)), kind)[0, 0])


def touches(corner: Tile, side: int, other: Tile, other_side: int) -> bool:
    """Whether two footprints share part of an edge."""
    gap_x = max(corner.x - (other.x + other_side), other.x - (corner.x + side))
    gap_y = max(corner.y - (other.y + other_side), other.y - (corner.y + side))
    return max(gap_x, gap_y) == 0 and min(gap_x, gap_y) < 0
