"""The ground. It never changes, so only what the camera has just brought into view is painted."""

from collections.abc import Iterator

import numpy as np
import pygame
from numpy.typing import NDArray

from arena.games.town.art.land.marks import Plan, brush
from arena.games.town.art.land.viewport import Lens, Viewport
from arena.games.town.art.pen.sprites import OVER, Cache
from tools.crusader.facts.tiles import TileMap

UNDERCOAT = (196, 154, 104)  # shows between the marks on steep ground
REACH = 2.1  # no mark spreads further from its place than this many units of u or v
ROUNDING = 3  # pixels that it may gain by being drawn and placed in whole ones
SIZES_KEPT = 3  # of picture: the model's, the video's and a watcher's

Indices = NDArray[np.intp]


class Terrain:
    def __init__(self, tiles: TileMap, cache: Cache) -> None:
        self._tiles, self._cache = tiles, cache
        self._marks = marks = Plan(tiles).marks()
        # Sorted by how far down the screen they lie, so that an area can find its own quickly.
        _, down = Lens(1, 1).place(marks.x, marks.y, marks.height)
        self._downwards = np.argsort(down.astype(np.int16), kind="stable")
        self._down = down[self._downwards]
        self._u = (marks.x - marks.y)[self._downwards]
        # Only the last view of each size: painting over it takes less time than new memory does.
        self._last: dict[int, tuple[Viewport, pygame.Surface]] = {}

    def shows(self, tiles: TileMap) -> bool:
        mine = self._tiles
        return mine.origin == tiles.origin and all(
            a is b or np.array_equal(a, b)
            for a, b in ((mine.ground, tiles.ground), (mine.height, tiles.height))
        )

    def draw(self, onto: pygame.Surface, view: Viewport) -> None:
        old, ground = self._last.pop(view.width, None) or (None, onto.copy())
        areas = [ground.get_rect()]
        if old and old.lens == view.lens:
            shift = old.left - view.left, old.top - view.top
            ground.scroll(*shift)
            areas = _outside(areas[0].move(shift), areas[0])
        for area in areas:
            self._paint(ground.subsurface(area), view.lens, area.move(view.left, view.top))
        onto.blit(ground)
        self._last[view.width] = view, ground
        if len(self._last) > SIZES_KEPT:
            del self._last[next(iter(self._last))]

    def make_brushes(self, lens: Lens) -> Iterator[None]:
        """All that this map uses. Yields before each."""
        for code in np.flatnonzero(np.bincount(self._marks.code)).tolist():
            yield
            self._cache.picture(brush, lens, code)

    def _touching(self, lens: Lens, area: pygame.Rect) -> Indices:
        """The marks that may reach into an area, in their order."""
        area = area.inflate(2 * ROUNDING, 2 * ROUNDING)
        rows = int(area.top / lens.row - REACH - 1), int(area.bottom / lens.row + REACH + 2)
        band = slice(*np.searchsorted(self._down, rows))
        u = self._u[band]
        low, high = area.left / lens.half - REACH, area.right / lens.half + REACH
        return np.sort(self._downwards[band][(u > low) & (u < high)])

    def _paint(self, onto: pygame.Surface, lens: Lens, area: pygame.Rect) -> None:
        onto.fill(UNDERCOAT)
        near = self._touching(lens, area)
        if not near.size:
            return
        marks, code = self._marks, self._marks.code[near]
        across, down = lens.place(marks.x[near], marks.y[near], marks.height[near])
        used = np.bincount(code) > 0
        brushes = [self._cache.picture(brush, lens, each) for each in np.flatnonzero(used).tolist()]
        surfaces, left, top = (np.array(column) for column in zip(*brushes, strict=True))
        chosen = np.cumsum(used)[code] - 1
        across += left[chosen] - area.left
        down += top[chosen] - area.top
        # Not a list: thousands of tuples alive at once would set off the garbage collector.
        places = zip(across.tolist(), down.tolist(), strict=True)
        onto.fblits(zip(surfaces[chosen].tolist(), places, strict=True), OVER)


def _outside(kept: pygame.Rect, whole: pygame.Rect) -> list[pygame.Rect]:
    """The parts of `whole` that `kept` does not cover."""
    if not (kept := kept.clip(whole)):
        return [whole]
    above = pygame.Rect(0, 0, whole.width, kept.top)
    below = pygame.Rect(0, kept.bottom, whole.width, whole.height - kept.bottom)
    before = pygame.Rect(0, kept.top, kept.left, kept.height)
    after = pygame.Rect(kept.right, kept.top, whole.width - kept.right, kept.height)
    return [area for area in (above, below, before, after) if area]
