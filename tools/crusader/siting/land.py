"""The deposits, farmland and groves of a whole map."""

import attrs
import numpy as np

from scorer.reading import Tile
from tools.crusader.facts.ground import Mask
from tools.crusader.facts.tiles import Cover, Ground, TileMap, distance
from tools.crusader.siting.routes import regions

_CELL = 4  # tiles; what lies in neighbouring cells counts as one patch


@attrs.frozen
class Patch:
    centre: Tile  # always one of its own tiles, even if it is a ring
    tiles: int
    low: Tile
    high: Tile


def trees(tiles: TileMap) -> Mask:
    return np.asarray(tiles.cover == Cover.TREE.value)


def ground_of(tiles: TileMap, ground: Ground) -> Mask:
    return np.asarray(tiles.ground == ground.value)


def patches(tiles: TileMap, mask: Mask, origin: Tile) -> list[Patch]:
    """Nearest to `origin` first."""
    rows, columns = np.divmod(np.flatnonzero(mask), mask.shape[1])
    cells = np.zeros((mask.shape[0] // _CELL + 2, mask.shape[1] // _CELL + 2), np.bool_)
    for down, across in ((0, 0), (0, 1), (1, 0), (1, 1)):
        cells[rows // _CELL + down, columns // _CELL + across] = True
    labels = regions(cells)[rows // _CELL, columns // _CELL]
    found = []
    for label in range(1, int(labels.max(initial=0)) + 1):
        mine = labels == label
        xs, ys = columns[mine] + tiles.origin.x, rows[mine] + tiles.origin.y
        count = len(xs)
        middle = ((xs - xs.sum() // count) ** 2 + (ys - ys.sum() // count) ** 2).argmin()
        found.append(
            Patch(
                Tile(int(xs[middle]), int(ys[middle])),
                count,
                Tile(int(xs.min()), int(ys.min())),
                Tile(int(xs.max()), int(ys.max())),
            )
        )
    return sorted(found, key=lambda patch: distance(patch.centre, origin))


def nearest(tiles: TileMap, mask: Mask, origin: Tile) -> Tile | None:
    rows, columns = np.divmod(np.flatnonzero(mask), mask.shape[1])
    if not len(rows):
        return None
    xs, ys = columns + tiles.origin.x, rows + tiles.origin.y
    index = ((xs - origin.x) ** 2 + (ys - origin.y) ** 2).argmin()
    return Tile(int(xs[index]), int(ys[index]))
