"""Everything that stands on the ground, drawn from the back to the front."""

import pygame

from arena.games.town.art.designs import effects, overlays
from arena.games.town.art.land.buildings import Buildings, footprints, origins
from arena.games.town.art.land.figures import staged_figures
from arena.games.town.art.land.scenery import Scenery
from arena.games.town.art.land.stage import Stage
from arena.games.town.art.land.viewport import Viewport
from arena.games.town.art.pen.sprites import OVER, Cache
from arena.games.town.scene import Ghost, Scene
from tools.crusader.facts.tiles import TileMap

TICKS_PER_STEP = 4  # of a walk, or of any other movement


class World:
    """One view of one terrain. It keeps what it has laid out, for the frames that follow."""

    def __init__(self, view: Viewport, flat: bool, cache: Cache) -> None:
        self._view, self._flat, self._cache = view, flat, cache
        self._scale = view.lens.scale
        self._buildings = Buildings(view, flat, cache)
        self._scenery: Scenery | None = None
        self._staged_scenery = Stage()

    def shows(self, view: Viewport, flat: bool) -> bool:
        return (view, flat) == (self._view, self._flat)

    def draw(self, onto: pygame.Surface, scene: Scene, scenery: Scenery) -> None:
        if scenery is not self._scenery:
            self._scenery = scenery
            self._staged_scenery = scenery.staged(self._view, self._flat, self._cache)
        frame, step = Stage(), scene.reading.tick // TICKS_PER_STEP
        buildings = self._buildings.in_view(scene, step)
        for part in (*(stage for _, stage in buildings), self._staged_scenery):
            frame.extend(part)
            for effect, x, y, depth in part.effects:
                phase = (step + int(depth) * 3) % effects.PHASES  # so that no two keep time
                layer = self._cache.picture(effects.frame, self._scale, effect, phase)
                frame.add_upright(layer, x, y, depth)
        # Whatever needs a kind of land is a field or a pit, and not a house.
        fields = [] if self._flat else [b for b, _ in buildings if b.kind.needs]
        frame.extend(staged_figures(scene, fields, self._view, step, self._cache))
        frame.draw(onto)
        if scene.ghost:
            self._draw_ghost(onto, scene.ghost, scene.tiles)

    def _draw_ghost(self, onto: pygame.Surface, ghost: Ghost, tiles: TileMap) -> None:
        across, down = origins(self._view, tiles, *footprints([ghost]))
        layer = self._cache.picture(overlays.ghost, self._scale, ghost.kind, ghost.fits)
        onto.fblits([layer.at(across.item(), down.item())], OVER)
