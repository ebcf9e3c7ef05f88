"""Everything that stands on the ground, drawn from the back to the front."""

from collections.abc import Sequence

import numpy as np
import pygame

from arena.games.town.art.designs import castle, effects, goods, overlays, people
from arena.games.town.art.designs.buildings import DESIGNS, OPEN_GROUND, building
from arena.games.town.art.designs.piles import pile, pile_size
from arena.games.town.art.heights import HEIGHT_PX
from arena.games.town.art.land.relief import heights_at
from arena.games.town.art.land.scenery import Scenery
from arena.games.town.art.land.stage import Stage
from arena.games.town.art.land.view import Numbers, View, Whole
from arena.games.town.art.pen.sketch import Effect, project
from arena.games.town.art.pen.sprites import OVER, Cache, Sprite
from arena.games.town.scene import Figure, Ghost, Scene, Standing
from scorer.goods import Good
from tools.crusader.facts.catalogue import OX_TETHER, PILE_OFFSETS, STOCKPILE

TICKS_PER_STEP = 4  # of a walk, or of any other movement
IN_FRONT = 10_000  # a depth that nothing on the map reaches


class World:
    """One frame."""

    def __init__(self, scene: Scene, scenery: Scenery, view: View, cache: Cache) -> None:
        self._scene, self._view, self._cache = scene, view, cache
        self._scale = view.lens.scale
        self._step = scene.reading.tick // TICKS_PER_STEP
        self._stage = Stage()
        self._open: list[Standing] = []  # the fields and pits in view
        self._add_buildings()
        self._stage.extend(scenery.staged(view, scene.flat))
        if scenery.campfire:
            self._add_campfire(*scenery.campfire)
        self._add_figures()

    def draw(self, onto: pygame.Surface) -> None:
        self._stage.draw(onto)
        if self._scene.ghost:
            self._draw_ghost(onto, self._scene.ghost)

    def _add_effects(self, sprite: Sprite, x: int, y: int, depth: float, busy: bool) -> None:
        for effect, across, down in sprite.effects:
            if busy or effect is not Effect.SMOKE:
                phase = (self._step + int(depth) * 3) % effects.PHASES
                layer = self._cache.picture(effects.frame, self._scale, effect, phase)
                self._stage.add_upright(layer, x + across, y + down, depth)

    def _corners(self, x: Numbers, y: Numbers, side: Numbers) -> tuple[Whole, Whole]:
        """The origins of the sketches of footprints, which lie at the height of their middles."""
        heights = heights_at(self._scene.tiles, x + side // 2, y + side // 2)
        return self._view.place(x - 0.5, y - 0.5, heights)

    def _add_buildings(self) -> None:
        buildings = self._scene.buildings
        x, y, side = _footprints(buildings)
        across, down = self._corners(x, y, side)
        near = self._view.near(across, down, side + 4)
        # Of two squares that overlap on screen, the one whose middle is lower is in front.
        columns = (near, across[near], down[near], (x + y + side - 1)[near])
        for at, left, top, depth in zip(*(column.tolist() for column in columns), strict=True):
            self._add_building(buildings[at], left, top, depth)

    def _add_building(self, standing: Standing, x: int, y: int, depth: float) -> None:
        kind, cache, scale = standing.kind, self._cache, self._scale
        if self._scene.flat:
            self._stage.add(cache.sprite(scale, overlays.footprint, kind), x, y, depth)
        else:
            sprite = cache.sprite(scale, building, kind, DESIGNS[kind].stage(standing, self._step))
            self._stage.add(sprite, x, y, depth)
            self._add_effects(sprite, x, y, depth, standing.busy)
            if kind is STOCKPILE:
                self._add_piles(standing, x, y, depth)
            elif kind in OPEN_GROUND:
                self._open.append(standing)
        if standing.no_access:
            lift = 0 if self._scene.flat else HEIGHT_PX[kind]
            down = (project((kind.side / 2, kind.side / 2, 0)).imag - lift) * scale[1]
            self._stage.add(cache.sprite(scale, overlays.no_entry), x, y + round(down), IN_FRONT)

    def _add_piles(self, standing: Standing, x: int, y: int, depth: float) -> None:
        lens = self._view.lens
        for (dx, dy), (good, units) in zip(PILE_OFFSETS, standing.stock, strict=False):
            if good and units:
                sprite = self._cache.sprite(self._scale, pile, good, pile_size(good, units))
                across, down = round((dx - dy) * lens.half), round((dx + dy) * lens.row)
                self._stage.add(sprite, x + across, y + down, depth + dx + dy - 3)

    def _add_campfire(self, x: Numbers, y: Numbers, height: Numbers) -> None:
        across, down = self._view.place(x, y, height)
        fire, depth = self._cache.sprite(self._scale, castle.campfire), (x + y).item()
        self._stage.add(fire, across.item(), down.item(), depth)
        self._add_effects(fire, across.item(), down.item(), depth, busy=True)

    def _add_figures(self) -> None:
        figures = self._scene.figures
        x, y = np.array([f.x for f in figures], float), np.array([f.y for f in figures], float)
        across, down = self._view.place(x, y, heights_at(self._scene.tiles, x, y))
        near = self._view.near(across, down, 2.5)
        columns = (near, across[near], down[near], self._depths(x[near], y[near]))
        for at, left, top, depth in zip(*(column.tolist() for column in columns), strict=True):
            self._add_figure(figures[at], left, top, depth)

    def _depths(self, x: Numbers, y: Numbers) -> Numbers:
        """Someone at work in a field or a pit is drawn over it, even in its back half."""
        left, top, side = _footprints(self._open)[:, :, None]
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
                self._stage.add_upright(burden, x, y, depth + 0.01)
        self._stage.add(sprite, x, y, depth)

    def _draw_ghost(self, onto: pygame.Surface, ghost: Ghost) -> None:
        across, down = self._corners(*_footprints([ghost]))
        layer = self._cache.picture(overlays.ghost, self._scale, ghost.kind, ghost.fits)
        onto.fblits([layer.at(across.item(), down.item())], OVER)


def _footprints(buildings: Sequence[Standing | Ghost]) -> Numbers:
    """Three rows: the x and y of each corner, and each side."""
    xs, ys = [b.corner.x for b in buildings], [b.corner.y for b in buildings]
    return np.array([xs, ys, [b.kind.side for b in buildings]], float)
