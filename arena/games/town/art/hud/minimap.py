"""The minimap: a window on the land that follows the camera."""

import numpy as np
import pygame

from arena.games.town.art.designs.buildings import DESIGNS
from arena.games.town.art.hud.canvas import IVORY, Canvas
from arena.games.town.art.land.dabs import TONES, Coat, colour_of
from arena.games.town.art.land.marks import COATS
from arena.games.town.art.pen import palette as c
from arena.games.town.scene import Scene
from scorer.reading import Camera
from tools.crusader.facts.layout import MINIMAP_BOX
from tools.crusader.facts.projection import MINIMAP_SPAN, minimap_origin
from tools.crusader.facts.tiles import Cover, Ground

COVERS = {Cover.TREE: c.PINE, Cover.BUSH: c.LEAF, Cover.CACTUS: c.LAWN, Cover.ROCK: c.GREY}
_COATS = dict.fromkeys(Ground, Coat.SAND) | COATS | {Ground.WATER: Coat.DEEP}
_OWN = {Ground.VOID: c.BLACK, Ground.CLIFF: c.SOIL}


def _packed(colour: c.Colour) -> int:
    return int.from_bytes(colour)


GROUNDS = np.array(
    [_packed(_OWN.get(ground) or colour_of(_COATS[ground], TONES // 2)) for ground in Ground],
    np.uint32,
)


class Minimap:
    """The colour of every tile, for one version of the land."""

    def __init__(self, scene: Scene) -> None:
        self._tiles = tiles = scene.tiles
        self._colours = GROUNDS.take(tiles.ground)
        for cover, colour in COVERS.items():
            self._colours[tiles.cover == cover] = _packed(colour)
        for standing in scene.buildings:
            row, column = tiles.index(standing.corner)
            side, colour = standing.kind.side, DESIGNS[standing.kind].colour
            self._colours[row : row + side, column : column + side] = _packed(colour)
        self._last: tuple[object, pygame.Surface] | None = None

    def draw(self, canvas: Canvas, camera: Camera) -> None:
        room = canvas.rect(MINIMAP_BOX)
        if not self._last or self._last[0] != (camera, room):
            self._last = (camera, room), self._picture(camera, room.size)
        canvas.surface.blit(self._last[1], room)

    def _picture(self, camera: Camera, size: tuple[int, int]) -> pygame.Surface:
        left, top = minimap_origin(camera.centre, self._tiles.extent)
        across, down = (pixels / MINIMAP_SPAN for pixels in size)
        u = left + (np.arange(size[0])[:, None] + 0.5) / across
        v = top + (np.arange(size[1]) + 0.5) / down
        rows, columns = self._colours.shape
        column = np.rint((u + v) / 2 - self._tiles.origin.x).astype(int).clip(0, columns - 1)
        row = np.rint((v - u) / 2 - self._tiles.origin.y).astype(int).clip(0, rows - 1)
        picture = pygame.Surface(size, 0, 32)
        pygame.surfarray.blit_array(picture, self._colours[row, column])
        x, y = camera.centre
        window = pygame.Rect(0, 0, round(2 * camera.across * across), round(camera.down * down))
        window.center = round((x - y - left) * across), round((x + y - top) * down)
        pygame.draw.rect(picture, IVORY, window, max(1, size[0] // 100))
        return picture
