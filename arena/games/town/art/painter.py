"""Paints a scene."""

import weakref
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pygame

from actors.game import Pixels
from arena.games.town.art.ahead import Wanted, sprites_for
from arena.games.town.art.hud.bar import draw_bar
from arena.games.town.art.hud.canvas import Canvas
from arena.games.town.art.hud.minimap import Minimap
from arena.games.town.art.hud.notices import draw_notices
from arena.games.town.art.land.scenery import Scenery
from arena.games.town.art.land.terrain import Terrain
from arena.games.town.art.land.viewport import Viewport
from arena.games.town.art.land.world import World
from arena.games.town.art.pen.sprites import Cache
from arena.games.town.scene import Scene
from tools.crusader.facts.layout import HEIGHT, WIDTH
from tools.crusader.facts.projection import ZOOMS, camera_at

_WIDE_ZOOMS = slice(2, None)  # which show most of the ground's brushes at once


class _Land(NamedTuple):
    version: int | None
    terrain: Terrain
    scenery: Scenery
    minimap: Minimap


class Painter:
    """The picture depends on the scene alone. What a painter keeps only makes the next one faster.

    It trusts a scene's `land_version` until `change_game`, and serves one thread at a time.
    """

    def __init__(self) -> None:
        self._cache = Cache()
        # Its keys lead back to it, so it would hold a finished game's pictures until a collection.
        weakref.finalize(self, self._cache.clear)
        self._land: _Land | None = None
        self._world: World | None = None
        self._drawn_ahead = set[tuple[int, Wanted | Terrain]]()  # with the width

    def paint(self, scene: Scene, width: int) -> Pixels:
        camera = scene.reading.camera
        if camera is None:
            raise ValueError("A scene needs a camera to be painted.")
        self._land = self._survey(scene)
        _, terrain, scenery, minimap = self._land

        height = round(width * HEIGHT / WIDTH)
        screen = pygame.Surface((width, height), 0, 32)
        view = Viewport.of(camera, scene.shift, width)
        above_the_bar = screen.subsurface(0, 0, view.width, view.height)
        terrain.draw(above_the_bar, view)
        if not (self._world and self._world.shows(view, scene.flat)):
            self._world = World(view, scene.flat, self._cache)
        self._world.draw(above_the_bar, scene, scenery)

        canvas = Canvas(screen, width / WIDTH, self._cache)
        draw_bar(canvas, scene)
        minimap.draw(canvas, camera)
        draw_notices(canvas, scene)
        return np.asarray(screen.get_view("0"), np.uint8).reshape(height, width, 4)

    def draw_ahead(self, scene: Scene, width: int) -> Iterator[None]:
        """Draw what a painted scene would need at any place and zoom. Yields before each piece."""
        assert self._land and scene.reading.camera
        terrain, centre = self._land.terrain, scene.reading.camera.centre
        lenses = [Viewport.of(camera_at(centre, zoom), (0, 0), width).lens for zoom in ZOOMS]
        for wanted in dict.fromkeys(sprites_for(scene)):
            if self._is_new(width, wanted):
                for lens in lenses:
                    yield
                    self._cache.sprite(lens.scale, *wanted)
        if self._is_new(width, terrain):
            for lens in lenses[_WIDE_ZOOMS]:
                yield from terrain.make_brushes(lens)

    def change_game(self) -> None:
        """The next scene is of another game, whose versions of the land are its own."""
        self._land = self._land and self._land._replace(version=None)

    def _is_new(self, width: int, subject: Wanted | Terrain) -> bool:
        new = (width, subject) not in self._drawn_ahead
        self._drawn_ahead.add((width, subject))
        return new

    def _survey(self, scene: Scene) -> _Land:
        known = self._land
        if not (known and known.terrain.shows(scene.tiles)):
            terrain, self._world = Terrain(scene.tiles, self._cache), None
        elif known.version != scene.land_version:
            terrain = known.terrain
        else:
            return known
        return _Land(scene.land_version, terrain, Scenery(scene.tiles), Minimap(scene))
