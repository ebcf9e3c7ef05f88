"""Everything that stands on the ground, drawn from the back to the front."""

from operator import itemgetter

import numpy as np
import pygame

from arena.games.town.art.designs import castle, effects, goods, nature, overlays, people
from arena.games.town.art.designs.buildings import DESIGNS, OPEN_GROUND, building
from arena.games.town.art.designs.piles import pile, pile_size
from arena.games.town.art.heights import HEIGHT_PX
from arena.games.town.art.land.view import Numbers, View, Whole
from arena.games.town.art.pen.sketch import Effect, project
from arena.games.town.art.pen.sprites import OVER, Blit, Cache, Sprite
from arena.games.town.scene import Figure, Ghost, Scene, Standing
from scorer.goods import Good
from tools.crusader.facts.catalogue import OX_TETHER, PILE_OFFSETS, STOCKPILE
from tools.crusader.facts.tiles import Cover, Ground, TileMap

COVERS = {
    Cover.TREE: nature.palm,
    Cover.BUSH: nature.bush,
    Cover.CACTUS: nature.cactus,
    Cover.ROCK: nature.rock,
    Cover.HERD: people.camel,
}
FLAT_COVERS = COVERS | {Cover.TREE: nature.stump, Cover.ROCK: nature.flat_rock}
VARIANTS = 6
TICKS_PER_STEP = 4  # of a walk, or of any other movement
IN_FRONT = 10_000  # a depth that nothing on the map reaches


class Scenery:
    """Where the plants, the rocks and the campfire are, for one version of the land."""

    def __init__(self, tiles: TileMap) -> None:
        rows, columns = np.nonzero((tiles.cover != Cover.NONE) & (tiles.cover != Cover.FIELD))
        self.x, self.y = columns + float(tiles.origin.x), rows + float(tiles.origin.y)
        self.height = tiles.height[rows, columns].astype(np.float64)
        variant = (columns * 7 + rows * 13 + columns * rows // 3) % VARIANTS
        self.look = tiles.cover[rows, columns].astype(np.int64) * VARIANTS + variant
        yard = np.argwhere(tiles.ground == Ground.YARD)
        self.campfire = (yard.mean(0)[::-1] + tiles.origin).tolist() if len(yard) else None


class World:
    """One frame. Floors and shadows go down first, then all that is upright, by depth."""

    def __init__(self, scene: Scene, scenery: Scenery, view: View, cache: Cache) -> None:
        self._scene, self._view, self._cache = scene, view, cache
        self._scale = view.lens.scale
        self._step = scene.reading.tick // TICKS_PER_STEP
        self._floors: list[Blit] = []
        self._uprights: list[tuple[float, Blit]] = []
        self._open: list[Standing] = []
        self._add_buildings()
        self._add_scenery(scenery)
        self._add_figures()

    def draw(self, onto: pygame.Surface) -> None:
        self._uprights.sort(key=itemgetter(0))
        onto.fblits(self._floors, OVER)
        onto.fblits(map(itemgetter(1), self._uprights), OVER)
        if self._scene.ghost:
            self._draw_ghost(onto, self._scene.ghost)

    def _add(self, sprite: Sprite, x: int, y: int, depth: float) -> None:
        floor, upright, _ = sprite
        if floor:
            self._floors.append(floor.at(x, y))
        if upright:
            self._uprights.append((depth, upright.at(x, y)))

    def _add_effects(self, sprite: Sprite, x: int, y: int, depth: float, busy: bool) -> None:
        for effect, across, down in sprite.effects:
            if busy or effect is not Effect.SMOKE:
                phase = (self._step + int(depth) * 3) % effects.PHASES
                layer = self._cache.picture(effects.frame, self._scale, effect, phase)
                self._uprights.append((depth, layer.at(x + across, y + down)))

    def _heights(self, x: Numbers, y: Numbers) -> Numbers:
        """Between two tiles the height is between theirs, so that a walker climbs smoothly."""
        tiles = self._scene.tiles
        last_row, last_column = np.array(tiles.height.shape) - 2
        across, down = x - tiles.origin.x, y - tiles.origin.y
        column, row = (
            np.clip(across.astype(int), 0, last_column),
            np.clip(down.astype(int), 0, last_row),
        )
        across, down = across - column, down - row
        back = tiles.height[row, column] * (1 - across) + tiles.height[row, column + 1] * across
        front = (
            tiles.height[row + 1, column] * (1 - across)
            + tiles.height[row + 1, column + 1] * across
        )
        return np.asarray(back * (1 - down) + front * down)

    def _corners(self, x: Numbers, y: Numbers, side: Numbers) -> tuple[Whole, Whole]:
        """The origins of the sketches of footprints, which lie at the height of their middles."""
        return self._view.place(x - 0.5, y - 0.5, self._heights(x + side // 2, y + side // 2))

    def _add_buildings(self) -> None:
        buildings, view = self._scene.buildings, self._view
        places = [(*standing.corner, standing.kind.side) for standing in buildings]
        x, y, side = np.array(places, np.float64).reshape(-1, 3).T
        across, down = self._corners(x, y, side)
        # Of two squares that overlap on screen, the one whose middle is lower is in front.
        depths = (x + y + side - 1).tolist()
        for at in view.near(across, down, side + 4).tolist():
            self._add_building(buildings[at], int(across[at]), int(down[at]), depths[at])

    def _add_building(self, standing: Standing, x: int, y: int, depth: float) -> None:
        kind, cache, scale = standing.kind, self._cache, self._scale
        if self._scene.flat:
            self._add(cache.sprite(scale, overlays.footprint, kind), x, y, depth)
        else:
            sprite = cache.sprite(scale, building, kind, DESIGNS[kind].stage(standing, self._step))
            self._add(sprite, x, y, depth)
            self._add_effects(sprite, x, y, depth, standing.busy)
            if kind is STOCKPILE:
                self._add_piles(standing, x, y, depth)
            elif kind in OPEN_GROUND:
                self._open.append(standing)
        if standing.no_access:
            lift = 0 if self._scene.flat else HEIGHT_PX[kind]
            down = (project((kind.side / 2, kind.side / 2, 0)).imag - lift) * scale[1]
            self._add(cache.sprite(scale, overlays.no_entry), x, y + round(down), IN_FRONT)

    def _add_piles(self, standing: Standing, x: int, y: int, depth: float) -> None:
        lens = self._view.lens
        for (dx, dy), (good, units) in zip(PILE_OFFSETS, standing.stock, strict=False):
            if good and units:
                sprite = self._cache.sprite(self._scale, pile, good, pile_size(good, units))
                across, down = round((dx - dy) * lens.half), round((dx + dy) * lens.row)
                self._add(sprite, x + across, y + down, depth + dx + dy - 3)

    def _add_scenery(self, scenery: Scenery) -> None:
        designs = FLAT_COVERS if self._scene.flat else COVERS
        across, down = self._view.place(scenery.x, scenery.y, scenery.height)
        near = self._view.near(across, down, 4.5)
        sprites = {
            look: self._cache.sprite(self._scale, designs[Cover(look // VARIANTS)], look % VARIANTS)
            for look in np.unique(scenery.look[near]).tolist()
        }
        columns = (scenery.look, across, down, scenery.x + scenery.y)
        for look, x, y, depth in zip(*(column[near].tolist() for column in columns), strict=True):
            self._add(sprites[look], x, y, depth)
        if scenery.campfire:
            x, y = np.array([scenery.campfire]).T
            (left,), (top,) = self._view.place(x, y, self._heights(x, y))
            fire = self._cache.sprite(self._scale, castle.campfire)
            self._add(fire, int(left), int(top), sum(scenery.campfire))
            self._add_effects(fire, int(left), int(top), sum(scenery.campfire), busy=True)

    def _add_figures(self) -> None:
        figures = self._scene.figures
        x, y = np.array([(figure.x, figure.y) for figure in figures], np.float64).reshape(-1, 2).T
        across, down = self._view.place(x, y, self._heights(x, y))
        near = self._view.near(across, down, 2.5)
        columns = (near, across[near], down[near], self._depths(x[near], y[near]))
        for at, left, top, depth in zip(*(column.tolist() for column in columns), strict=True):
            self._add_figure(figures[at], left, top, depth)

    def _depths(self, x: Numbers, y: Numbers) -> Numbers:
        """Someone at work in a field or a pit is drawn over it, even in its back half."""
        places = [(*standing.corner, standing.kind.side) for standing in self._open]
        left, top, side = np.array(places, np.float64).reshape(-1, 3).T[:, :, None]
        within = (
            (x > left - 0.5) & (x < left + side - 0.5) & (y > top - 0.5) & (y < top + side - 0.5)
        )
        return np.asarray(np.maximum(x + y, (within * (left + top + side - 0.9)).max(0, initial=0)))

    def _add_figure(self, figure: Figure, x: int, y: int, depth: float) -> None:
        dx, dy = figure.heading
        stride = people.STRIDES[(self._step + figure.id) % 4] if dx or dy else 0
        facing = 1 if dx > dy or (dx == dy and figure.id % 2) else -1
        cache, scale, load = self._cache, self._scale, figure.load
        if figure.job is OX_TETHER:
            sprite = cache.sprite(scale, people.ox_team, facing, stride, load is Good.STONE)
        else:
            outfit = (
                people.OUTFITS.get(figure.job) or people.PEASANTS[figure.id % len(people.PEASANTS)]
            )
            sprite = cache.sprite(scale, people.person, outfit, facing, stride, dx + dy < 0)
            if load:
                (burden,) = cache.sprite(scale, goods.carried, load).layers
                self._uprights.append((depth + 0.01, burden.at(x, y)))
        self._add(sprite, x, y, depth)

    def _draw_ghost(self, onto: pygame.Surface, ghost: Ghost) -> None:
        x, y, side = np.array([(*ghost.corner, ghost.kind.side)], np.float64).T
        (left,), (top,) = self._corners(x, y, side)
        layer = self._cache.picture(overlays.ghost, self._scale, ghost.kind, ghost.fits)
        onto.fblits([layer.at(int(left), int(top))], OVER)
