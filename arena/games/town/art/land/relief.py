"""Shapes of the land, worked out for many tiles at once."""

import numpy as np

from arena.games.town.art.land.dabs import noise
from arena.games.town.art.land.viewport import Numbers, Whole
from tools.crusader.facts.ground import Mask
from tools.crusader.facts.tiles import TileMap

MARGIN = 126  # in u and v: as far past the edge of the map as the widest view can see


def spread(mask: Mask) -> Mask:
    """The mask and its four neighbours."""
    wide = np.pad(mask, 1)
    return np.asarray(mask | wide[:-2, 1:-1] | wide[2:, 1:-1] | wide[1:-1, :-2] | wide[1:-1, 2:])


def depth_inside(mask: Mask, most: int) -> Whole:
    """How many steps each tile is from the mask's edge."""
    depth = np.zeros(mask.shape, np.int64)
    for _ in range(most):
        mask = ~spread(~mask)
        depth += mask
    return depth


def beyond_the_edge(tiles: TileMap) -> tuple[tuple[Whole, Whole], Whole]:
    """For each tile of a grid wider by MARGIN: the tile that it copies, and how far out it is."""
    extent, (left, top), (rows, columns) = tiles.extent, tiles.origin, tiles.ground.shape
    y, x = np.ogrid[top - MARGIN : top + rows + MARGIN, left - MARGIN : left + columns + MARGIN]
    u, v = x - y, x + y
    outside = extent.u_low - u, u - extent.u_high, extent.v_low - v, v - extent.v_high
    astray = np.maximum.reduce(outside).clip(0)
    # So that a coast or a cliff does not run on dead straight.
    wander = (np.minimum(astray / 2, 8) * noise(11, astray.shape, 14)).astype(int)
    inset = np.minimum(astray, 1)
    u = (u + wander).clip(extent.u_low + inset, extent.u_high - inset)
    v = (v + wander).clip(extent.v_low + inset, extent.v_high - inset)
    row, column = (v - u) // 2 - top, (u + v) // 2 - left
    return (row.clip(0, rows - 1), column.clip(0, columns - 1)), astray


def dunes(shape: tuple[int, int]) -> Numbers:
    """Light and shade on open sand: a long rise towards the sun, then a short drop."""
    rows, columns = np.ogrid[: shape[0], : shape[1]]
    wave = ((columns + 0.45 * rows) / 15 + 0.9 * noise(9, shape, 20)) % 1
    light = np.minimum(wave / 0.85, (1 - wave) / 0.15) - 0.5
    return np.asarray(light * (0.2 + 0.2 * noise(10, shape, 30)))


def heights_at(tiles: TileMap, x: Numbers, y: Numbers) -> Numbers:
    """Between two tiles the height is between theirs, so that a walker climbs smoothly."""
    height, (rows, columns) = tiles.height, tiles.height.shape
    x, y = x - tiles.origin.x, y - tiles.origin.y
    column, row = x.clip(0, columns - 2).astype(int), y.clip(0, rows - 2).astype(int)
    across, down = x - column, y - row
    back = height[row, column] * (1 - across) + height[row, column + 1] * across
    front = height[row + 1, column] * (1 - across) + height[row + 1, column + 1] * across
    return np.asarray(back * (1 - down) + front * down)
