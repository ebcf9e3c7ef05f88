"""Every brush mark that makes up the ground of a map, and the order in which to make them."""

from typing import NamedTuple

import numpy as np

from arena.games.town.art.designs import terrain as litter
from arena.games.town.art.land.dabs import TONES, VARIANTS, Coat, dab, noise
from arena.games.town.art.land.relief import MARGIN, beyond_the_edge, depth_inside, dunes, spread
from arena.games.town.art.land.viewport import Lens, Numbers, Whole
from arena.games.town.art.pen.palette import mix
from arena.games.town.art.pen.sprites import Layer, faded, rasterise, sketched
from tools.crusader.facts.ground import Mask
from tools.crusader.facts.tiles import Ground, TileMap

STRATUM = 12  # the height of one layer of a cliff; a smaller drop is a slope
SHELF = 10  # tiles from the shore to the deepest water
LOOKS = TONES * VARIANTS

DUSK = (206, 188, 182)  # the light past the edge
SHADES = 4  # steps from full light to that

COATS = {
    Ground.SLOPE: Coat.BANK,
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
    (Ground.WATER, litter.waves, 0.14),
    (Ground.STONE, litter.slabs, 0.55),
    (Ground.IRON, litter.nuggets, 0.55),
    (Ground.OIL, litter.slick, 0.3),
    (Ground.CLIFF, litter.crag, 0.4),
)
DESIGNS = (*(design for _, design, _ in LITTER), litter.stratum)
FIRST_DESIGN = len(Coat)  # a mark's brush is a coat, or from here on one of DESIGNS


class Marks(NamedTuple):
    x: Numbers
    y: Numbers
    height: Numbers
    code: Whole  # for `brush`


def brush(lens: Lens, code: int) -> Layer:
    unshaded, shade = divmod(code, SHADES)
    number, look = divmod(unshaded, LOOKS)
    if number < FIRST_DESIGN:
        surface = dab(lens, Coat(number), *divmod(look, VARIANTS))
        layer = Layer(surface, -surface.width // 2, -surface.height // 2)
    else:
        sketch = sketched(DESIGNS[number - FIRST_DESIGN], look)
        (layer,) = rasterise(sketch, lens.scale, shadows=False).layers
    return faded(layer, mix((255, 255, 255), DUSK, shade / (SHADES - 1)), 1) if shade else layer


class Plan:
    """Past the edge of the map the land runs on as it was at the edge, in shade."""

    def __init__(self, tiles: TileMap) -> None:
        self._origin = tiles.origin.x - MARGIN, tiles.origin.y - MARGIN
        source, astray = beyond_the_edge(tiles)
        self._shade = np.minimum((astray + 2) // 3, SHADES - 1)
        self._ground, self._height = tiles.ground[source], tiles.height[source].astype(np.int64)
        self._ground[astray > MARGIN] = Ground.VOID
        wide = np.pad(self._height, (0, 1), mode="edge")
        self._foot = np.minimum.reduce([wide[1:, :-1], wide[:-1, 1:], wide[1:, 1:]])
        self._steep = (self._height - self._foot >= STRATUM) & (self._ground == Ground.CLIFF)
        self._chance = np.random.default_rng(0)
        self._found: list[tuple[Marks, Whole]] = []

    def marks(self) -> Marks:
        self._land()
        self._water()
        self._cliffs()
        luck = self._chance.random(self._ground.shape)
        for number, (ground, _, share) in enumerate(LITTER):
            # The offset keeps two kinds of litter on one ground off each other's tiles.
            chosen = (self._ground == ground) & ((luck + number / 3) % 1 < share)
            self._add(chosen, FIRST_DESIGN + number, self._any(6), self._height, (-0.3, 0.3))
        order = np.argsort(np.concatenate([turns for _, turns in self._found]), kind="stable")
        columns = zip(*(marks for marks, _ in self._found), strict=True)
        return Marks(*(np.concatenate(column)[order] for column in columns))

    def _land(self) -> None:
        ground, shape = self._ground, self._height.shape
        down, across = np.gradient(self._height)
        sunlit = np.clip((across - down) * 0.05, -0.3, 0.25)
        drift = 0.2 * noise(4, shape, 16) + 0.12 * noise(5, shape, 5) + 0.05 * noise(6, shape, 1.5)
        tone = 0.56 + drift + sunlit
        covered = ~spread(~np.isin(ground, (Ground.OASIS, Ground.SCRUB, Ground.WATER)))
        tone_of_sand = tone + dunes(shape) + self._height / 900 - 0.2 * self._under_cliffs()
        self._coat(~covered & (ground != Ground.VOID) & ~self._steep, Coat.SAND, tone_of_sand)
        for kind, coat in COATS.items():
            self._coat(ground == kind, coat, tone + drift / 2)
        # On a ramp the tiles lie far apart on screen, so more marks go between them.
        for drop in (STRATUM // 2, STRATUM):
            between = (ground == Ground.SLOPE) & (self._height - self._foot > drop + 2)
            self._coat(between, Coat.BANK, tone - 0.15, drop)

    def _water(self) -> None:
        water = self._ground == Ground.WATER
        depth = depth_inside(water | (self._ground == Ground.VOID), SHELF)
        self._coat(spread(water & (depth == 0)), Coat.DAMP, np.full(water.shape, 0.5))
        # Marks on the corners between tiles as well make the shore less of a staircase.
        wide = np.pad(water, (0, 1)).astype(np.uint8)
        inlet = wide[:-1, :-1] + wide[1:, :-1] + wide[:-1, 1:] + wide[1:, 1:] == 3
        for coat in (Coat.FOAM, Coat.SHALLOWS):
            self._add(water & (depth <= 1), coat, self._any(VARIANTS), self._height, (0, 0.05))
            self._add(inlet, coat, self._any(VARIANTS), self._height, (0.5, 0.5))
        swell = 0.08 * noise(7, water.shape, 5)
        self._coat(water & (depth > 0), Coat.DEEP, 1.05 - depth / (SHELF + 2) + swell)

    def _under_cliffs(self) -> Whole:
        """2 right at the foot of a cliff, 1 a little further out, and 0 in the open."""
        behind = np.roll(self._steep, (1, 1), (0, 1))
        return np.asarray(behind.astype(np.int64) + spread(behind))

    def _cliffs(self) -> None:
        """Stack rock under each tile that stands well above a tile in front of it."""
        for drop in range(0, int((self._height - self._foot).max(initial=0)), STRATUM):
            level = self._height - drop
            look = np.minimum(level // 36, 3) * 8 + self._any(8)
            where = self._steep & (level > self._foot)
            self._add(where, FIRST_DESIGN + len(LITTER), look, level, (-0.2, 0.2), turn=-1)

    def _any(self, choices: int) -> Whole:
        return self._chance.integers(choices, size=self._height.shape, dtype=np.uint8).astype(int)

    def _coat(self, where: Mask, coat: Coat, tone: Numbers, drop: int = 0) -> None:
        tones = np.clip(tone * TONES, 0, TONES - 1).astype(np.int64)
        look = tones * VARIANTS + self._any(VARIANTS)
        self._add(where, coat, look, self._height - drop, (-0.1, 0.1))

    def _add(
        self,
        where: Mask,
        number: int,
        look: Whole,
        height: Whole,
        stray: tuple[float, float],
        turn: int | None = None,
    ) -> None:
        """Of two marks that overlap, the higher is the nearer. On one level they go by `turn`."""
        at = rows, columns = np.nonzero(where)
        x, y = self._chance.uniform(*stray, (2, len(rows)))
        code = (number * LOOKS + look[at]) * SHADES + self._shade[at]
        turn = min(number, FIRST_DESIGN) if turn is None else turn
        # One number that sorts by level, then by turn, then from the back to the front.
        turns = (height[at] // STRATUM * 32 + turn) * 4096 + rows + columns
        left, top = self._origin
        self._found.append(
            (Marks(x + columns + left, y + rows + top, height[at].astype(np.float64), code), turns)
        )
