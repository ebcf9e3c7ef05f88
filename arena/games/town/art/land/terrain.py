"""The ground. It never changes, so it is painted once, in patches, as the camera comes by."""

import numpy as np
import pygame
from numpy.typing import NDArray

from arena.games.town.art.land.marks import Plan, brush
from arena.games.town.art.land.viewport import Lens, Viewport
from arena.games.town.art.pen.sprites import OVER, Cache, Layer
from tools.crusader.facts.tiles import TileMap

PATCH = 256, 192  # pixels
UNDERCOAT = (196, 154, 104)  # shows between the marks on steep ground
REACH = 2.1  # no mark spreads further from its place than this many units of u or v

Indices = NDArray[np.intp]


class Terrain:
    def __init__(self, tiles: TileMap, cache: Cache) -> None:
        self._tiles, self._cache = tiles, cache
        self._marks = marks = Plan(tiles).marks()
        # Sorted by how far down the screen they lie, so that a patch can find its own quickly.
        _, down = Lens(1, 1).place(marks.x, marks.y, marks.height)
        self._downwards = np.argsort(down.astype(np.int16), kind="stable")
        self._down = down[self._downwards]
        self._u = (marks.x - marks.y)[self._downwards]

    def shows(self, tiles: TileMap) -> bool:
        mine = self._tiles
        return mine.origin == tiles.origin and all(
            a is b or np.array_equal(a, b)
            for a, b in ((mine.ground, tiles.ground), (mine.height, tiles.height))
        )

    def draw(self, onto: pygame.Surface, view: Viewport) -> None:
        wide, high = PATCH
        for top in range(view.top // high * high, view.top + view.height, high):
            for left in range(view.left // wide * wide, view.left + view.width, wide):
                patch = self._cache.picture(self._patch, view.lens, left, top)
                onto.blit(patch, (left - view.left, top - view.top))

    def _touching(self, lens: Lens, left: int, top: int) -> Indices:
        """The marks that may reach into a patch, in their order."""
        rows = int(top / lens.row - REACH - 1), int((top + PATCH[1]) / lens.row + REACH + 2)
        band = slice(*np.searchsorted(self._down, rows))
        u = self._u[band]
        within = (u > (left - 1) / lens.half - REACH) & (
            u < (left + PATCH[0] + 1) / lens.half + REACH
        )
        return np.sort(self._downwards[band][within])

    def _patch(self, lens: Lens, left: int, top: int) -> pygame.Surface:
        near = self._touching(lens, left, top)
        x, y, height, code = self._marks
        across, down = lens.place(x[near], y[near], height[near])
        codes = code[near].tolist()
        brushes = {code: self._cache.picture(brush, lens, code) for code in set(codes)}
        layers = map(brushes.__getitem__, codes)
        patch = pygame.Surface(PATCH, 0, 32)
        patch.fill(UNDERCOAT)
        # Not a list: thousands of tuples alive at once would set off the garbage collector.
        patch.fblits(map(Layer.at, layers, (across - left).tolist(), (down - top).tolist()), OVER)
        return patch
