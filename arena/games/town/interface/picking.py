"""What a pixel of the world shows: high ground hides low, and a building hides what is behind."""

import itertools
from collections.abc import Iterable

import attrs
import numpy as np

from arena.games.town.art.heights import HEIGHT_PX
from arena.games.town.economy import Economy
from arena.games.town.interface.screen import Screen
from arena.games.town.interface.view import clamp
from scorer.reading import Camera, Structure, Tile
from tools.crusader.facts.catalogue import kind_of
from tools.crusader.facts.layout import WIDTH, WORLD_BOTTOM, Point
from tools.crusader.facts.projection import steps, to_pixel, to_tile
from tools.crusader.facts.tiles import LOW_GROUND, Area


@attrs.frozen
class Picked:
    tile: Tile
    building: Structure | None = None


class Picker:
    """Keeps its last answer, since the game is read far more often than the pointer moves.

    The answer holds a building's record as it was then, stock and all, and a click puts that record
    into the state that is hashed. So whatever looks at odd moments, as the video does, must `peek`.
    """

    def __init__(self, economy: Economy) -> None:
        self._economy = economy
        levels = np.flatnonzero(np.bincount(economy.tiles.height.ravel()))
        self._levels_down = [int(level) for level in levels[::-1]]
        self._asked: object = None
        self._answer: Picked | None = None

    def under_pointer(self, screen: Screen) -> Picked | None:
        """None while the pointer is on the bar."""
        if (question := self._question(screen)) != self._asked:
            self._asked, self._answer = question, self._pick(screen)
        return self._answer

    def peek(self, screen: Screen) -> Picked | None:
        """The same, but a new answer is not kept."""
        return self._answer if self._question(screen) == self._asked else self._pick(screen)

    def _question(self, screen: Screen) -> object:
        placing, land = screen.in_hand is not None, self._economy.land_version
        return screen.noticed_pointer, screen.view, screen.flat, placing, land

    def _pick(self, screen: Screen) -> Picked | None:
        (x, y), (right, down) = screen.noticed_pointer, screen.view.shift
        if y >= WORLD_BOTTOM:
            return None
        camera, pixel = screen.view.camera, (x - right, y - down)
        tile = self._ground(camera, pixel)
        if screen.in_hand:  # a site may lie behind a building
            return Picked(tile)
        if hits := list(self._pictures(camera, pixel, screen.flat)):
            _, building = max(hits, key=lambda hit: hit[0])
            return Picked(_onto(building, tile), building)
        return Picked(tile, self._owner(tile))

    def _owner(self, tile: Tile) -> Structure | None:
        """The paths between a stockpile's piles are in no record's square, but are part of it."""
        tiles = self._economy.tiles
        owner = tiles.structure[tiles.index(tile)] if tile in tiles.area else 0
        records = self._economy.structures() if owner else ()
        return next((record for record in records if record.id == owner), None)

    def _ground(self, camera: Camera, pixel: Point) -> Tile:
        """Follow the line of sight down until it meets the land."""
        tiles, levels = self._economy.tiles, self._levels_down
        near, far = to_tile(camera, *pixel, levels[0]), to_tile(camera, *pixel, levels[-1])
        # Most of a map is flat, so begin no higher than the land that the line passes over.
        passed_over = tiles.height[tiles.window(Area(far, Tile(near.x + 1, near.y + 1)))]
        highest = int(passed_over.max(initial=LOW_GROUND))
        for level in itertools.dropwhile(lambda level: level > highest, levels):
            tile = to_tile(camera, *pixel, level)
            if tiles.height_at(tile) >= level:
                return tile
        return far

    def _pictures(
        self, camera: Camera, pixel: Point, flat: bool
    ) -> Iterable[tuple[float, Structure]]:
        """Each building whose picture holds the pixel, with how far to the front it is met.

        A picture is taken to be a block: the footprint, drawn up to the picture's height.
        """
        half, row = steps(camera)
        u = camera.centre.x - camera.centre.y + (pixel[0] - WIDTH / 2) / half
        for building in self._economy.structures():
            (x, y), side = building.corner, building.side
            depth = side - abs(x - y - u)  # half the footprint, in rows, where the pixel crosses it
            if depth < 0 or not (kind := kind_of(building.type, side)):
                continue
            to_middle, height = (side - 1) / 2, self._economy.tiles.height_at(building.corner)
            below = (pixel[1] - to_pixel(camera, x + to_middle, y + to_middle, height)[1]) / row
            roof = below + (0 if flat else HEIGHT_PX[kind] * camera.zoom / row)
            if below <= depth and roof >= -depth:
                yield x + y + 2 * to_middle + min(depth, roof), building


def _onto(building: Structure, tile: Tile) -> Tile:
    """The building's tile that is nearest to this one."""
    area = Area.square(building.corner, building.side)
    return Tile(
        clamp(tile.x, area.low.x, area.high.x - 1), clamp(tile.y, area.low.y, area.high.y - 1)
    )
