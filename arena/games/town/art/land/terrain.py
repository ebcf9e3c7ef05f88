"""The ground. It never changes, so it is painted once, in patches, as the camera comes by."""

import functools

import numpy as np
import pygame
from numpy.typing import NDArray

from arena.games.town.art.designs import terrain as litter
from arena.games.town.art.land.dabs import TONES, VARIANTS, Coat, dab, noise
from arena.games.town.art.land.view import Lens, View, Whole
from arena.games.town.art.pen.sprites import OVER, Cache, Layer
from tools.crusader.ground import Mask
from tools.crusader.tiles import Ground, TileMap

PATCH = 384, 256  # pixels
BEYOND = (44, 33, 28)  # what shows past the edge of the map
STRATUM = 12  # the height of one layer of a cliff; a smaller drop is a slope
REACH = 2.1  # no mark spreads further from its tile's middle than this many half tiles

COATS = {
    Ground.SCRUB: Coat.SCRUB,
    Ground.OASIS: Coat.GRASS,
    Ground.YARD: Coat.YARD,
    Ground.STONE: Coat.GRAVEL,
    Ground.IRON: Coat.ORE,
    Ground.OIL: Coat.OIL,
    Ground.CLIFF: Coat.SCREE,
}
# What lies about on each ground, and on what share of its tiles.
LITTER = (
    (Ground.EARTH, litter.ripples, 0.07),
    (Ground.EARTH, litter.pebbles, 0.025),
    (Ground.SLOPE, litter.pebbles, 0.5),
    (Ground.SCRUB, litter.dry_tufts, 0.3),
    (Ground.OASIS, litter.tufts, 0.25),
    (Ground.WATER, litter.waves, 0.1),
    (Ground.STONE, litter.slabs, 0.7),
    (Ground.IRON, litter.nuggets, 0.75),
    (Ground.OIL, litter.slick, 0.6),
    (Ground.CLIFF, litter.crag, 0.55),
)
DESIGNS = (*(design for _, design, _ in LITTER), litter.stratum)
FIRST_DESIGN = len(Coat)  # a mark's brush is a coat, or from here on one of DESIGNS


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


class Terrain:
    def __init__(self, tiles: TileMap, cache: Cache) -> None:
        self.tiles, self._cache = tiles, cache
        self._marks = _Marks(tiles).in_order()
        self._placed = functools.lru_cache(maxsize=4)(self._place)
        self._brush = functools.lru_cache(maxsize=2000)(self._make_brush)

    def shows(self, tiles: TileMap) -> bool:
        mine = self.tiles
        return mine.origin == tiles.origin and all(
            a is b or np.array_equal(a, b)
            for a, b in ((mine.ground, tiles.ground), (mine.height, tiles.height))
        )

    def draw(self, onto: pygame.Surface, view: View) -> None:
        wide, high = PATCH
        for top in range(view.top // high * high, view.top + view.height, high):
            for left in range(view.left // wide * wide, view.left + view.width, wide):
                patch = self._cache.surface(self._patch, view.lens, left, top)
                onto.blit(patch, (left - view.left, top - view.top))

    def _place(self, lens: Lens) -> tuple[NDArray[np.int32], NDArray[np.int32]]:
        x, y, height, _ = self._marks
        across, down = lens.place(x, y, height)
        return across.astype(np.int32), down.astype(np.int32)

    def _patch(self, lens: Lens, left: int, top: int) -> pygame.Surface:
        across, down = self._placed(lens)
        wide, high = int(REACH * lens.half) + 2, int(REACH * lens.row) + 2
        rows = np.flatnonzero((down > top - high) & (down < top + PATCH[1] + high))
        near = rows[(across[rows] > left - wide) & (across[rows] < left + PATCH[0] + wide)]
        codes, which = np.unique(self._marks[3][near].astype(np.int64), return_inverse=True)
        brushes = [self._brush(lens, code) for code in codes.tolist()]
        xs = across[near] - left + np.array([brush.left for brush in brushes], int)[which]
        ys = down[near] - top + np.array([brush.top for brush in brushes], int)[which]
        surfaces = [brush.surface for brush in brushes]
        patch = pygame.Surface(PATCH, 0, 32)
        patch.fill(BEYOND)
        places = zip(xs.tolist(), ys.tolist(), strict=True)
        patch.fblits(zip(map(surfaces.__getitem__, which.tolist()), places, strict=True), OVER)
        return patch

    def _make_brush(self, lens: Lens, code: int) -> Layer:
        brush, look = divmod(code, TONES * VARIANTS)
        if brush >= FIRST_DESIGN:
            return self._cache.sprite(lens.scale, DESIGNS[brush - FIRST_DESIGN], look).layers[-1]
        surface = dab(lens, Coat(brush), *divmod(look, VARIANTS))
        return Layer(surface, -surface.width // 2, -surface.height // 2)


class _Marks:
    """Works out every brush mark of a map, and the order in which to make them."""

    def __init__(self, tiles: TileMap) -> None:
        self._tiles = tiles
        self._height = tiles.height.astype(np.int64)
        self._chance = np.random.default_rng(0)
        self._found: list[NDArray[np.float64]] = []
        self._land()
        self._water()
        self._cliffs()
        for number, (ground, _, share) in enumerate(LITTER):
            chosen = (tiles.ground == ground) & (self._chance.random(tiles.ground.shape) < share)
            self._add(chosen, FIRST_DESIGN + number, self._any(6), self._height, 0.3)

    def in_order(self) -> NDArray[np.float64]:
        """Rows of x, y, height and brush code. Of two marks that overlap, the higher is nearer."""
        x, y, height, _, turn = marks = np.concatenate(self._found, axis=1)
        return marks[:4, np.argsort((height // STRATUM * 32 + turn) * 2000 + x + y, kind="stable")]

    def _land(self) -> None:
        ground, shape = self._tiles.ground, self._height.shape
        down, across = np.gradient(self._height)
        sunlit = np.clip((across - down) * 0.05, -0.3, 0.25)
        drift = 0.2 * noise(4, shape, 16) + 0.12 * noise(5, shape, 5) + 0.05 * noise(6, shape, 1.5)
        tone = 0.56 + drift + sunlit
        covered = ~spread(~np.isin(ground, (Ground.OASIS, Ground.SCRUB, Ground.WATER)))
        self._coat((ground != Ground.VOID) & ~covered, Coat.SAND, tone + self._height / 900)
        for kind, coat in COATS.items():
            self._coat(ground == kind, coat, tone + drift / 2)

    def _water(self) -> None:
        water = self._tiles.ground == Ground.WATER
        depth = depth_inside(water | (self._tiles.ground == Ground.VOID), TONES)
        middle = np.full(water.shape, 0.5)
        self._coat(spread(water & (depth == 0)), Coat.DAMP, middle)
        self._coat(water & (depth == 0), Coat.FOAM, middle)
        self._coat(water & (depth <= 1), Coat.SHALLOWS, middle)
        swell = 0.08 * noise(7, water.shape, 5)
        self._coat(water & (depth > 0), Coat.DEEP, 1.05 - depth / (TONES + 1) + swell)

    def _cliffs(self) -> None:
        """Stack rock under each tile that stands well above a tile in front of it."""
        on_map = self._tiles.ground != Ground.VOID
        wide = np.pad(np.where(on_map, self._height, 255), (0, 1), constant_values=255)
        foot = np.minimum.reduce([wide[1:, :-1], wide[:-1, 1:], wide[1:, 1:]])
        steep = on_map & (self._height - foot >= STRATUM)
        for drop in range(0, int((self._height - foot).max(initial=0)), STRATUM):
            level = self._height - drop
            look = level // STRATUM % 3 * 4 + self._any(4)
            self._add(
                steep & (level > foot), FIRST_DESIGN + len(LITTER), look, level, 0.12, turn=-1
            )

    def _any(self, choices: int) -> Whole:
        return self._chance.integers(choices, size=self._height.shape, dtype=np.uint8).astype(int)

    def _coat(self, where: Mask, coat: Coat, tone: NDArray[np.floating]) -> None:
        tones = np.clip(tone * TONES, 0, TONES - 1).astype(np.int64)
        self._add(where, coat, tones * VARIANTS + self._any(VARIANTS), self._height, 0.1)

    def _add(
        self,
        where: Mask,
        brush: int,
        look: Whole,
        height: Whole,
        stray: float,
        turn: int | None = None,
    ) -> None:
        rows, columns = np.nonzero(where)
        x, y = self._chance.uniform(-stray, stray, (2, len(rows)))
        left, top = self._tiles.origin
        code = brush * TONES * VARIANTS + look[where]
        turns = np.full(len(rows), min(brush, FIRST_DESIGN) if turn is None else turn)
        self._found.append(
            np.stack([x + columns + left, y + rows + top, height[where], code, turns])
        )
