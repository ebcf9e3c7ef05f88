"""Measures of a generated map: what can be walked to, and how much fits on it."""

import numpy as np
from scipy import ndimage

from tools.crusader.facts.catalogue import GRANARY, KEEP, STOCKPILE
from tools.crusader.facts.ground import Verdict, verdicts
from tools.crusader.facts.tiles import Area, Cover, Ground


def first_buildings(start):
    stores = [(STOCKPILE, corner) for corner in start.stockpiles]
    return [(KEEP, start.keep), (GRANARY, start.granary), *stores]


def with_first_buildings(start):
    tiles = start.tiles.crop(start.tiles.area)
    for kind, corner in first_buildings(start):
        tiles.structure[tiles.window(Area.square(corner, kind.side))] = 1
    return tiles


def reachable(start):
    """On foot from the campfire, with no diagonal step and round everything that stands."""
    tiles = with_first_buildings(start)
    land = ~np.isin(tiles.ground, (Ground.VOID, Ground.CLIFF, Ground.WATER))
    regions, _ = ndimage.label(land & (tiles.cover == Cover.NONE) & (tiles.structure == 0))
    return regions == regions[tiles.index(start.campfire)]


def from_keep(start):
    """How far right and down the screen each tile is from the keep, in tiles."""
    rows, columns = np.indices(start.tiles.ground.shape)
    row, column = start.tiles.index(KEEP.middle(start.keep))
    dx, dy = columns - column, rows - row
    return (dx - dy) / 2**0.5, (dx + dy) / 2**0.5


def pack(tiles, kind, where, count, lane=0):
    """Fill `tiles` with up to `count` buildings whose corners are in `where`. Returns how many."""
    corners = (verdicts(tiles, kind) == Verdict.FITS) & where
    placed, pitch = 0, kind.side + lane
    for row, column in np.argwhere(corners).tolist():
        if placed < count and corners[row, column]:
            corners[row : row + pitch, max(column - pitch + 1, 0) : column + pitch] = False
            tiles.structure[row : row + pitch, column : column + pitch] = 1
            placed += 1
    return placed
