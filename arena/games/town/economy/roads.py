"""Where people can walk from the campfire, and the shortest routes between places."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from arena.games.town.economy.flood import Flood
from scorer.reading import Tile
from tools.crusader.facts.ground import passable
from tools.crusader.facts.tiles import TileMap

Route = NDArray[np.intp]  # tile numbers, from a door of one place to a door of another

KEPT_FLOODS = 32
KEPT_ROUTES = 20_000


class Place(NamedTuple):
    """A square that people walk to. Every open tile along its sides is a door."""

    corner: Tile
    side: int = 1
    hub: bool = False  # many routes end here, so they share one flood

    def gap_squared(self, other: "Place") -> int:
        """Between the middles, in half tiles."""
        x = 2 * (self.corner.x - other.corner.x) + self.side - other.side
        y = 2 * (self.corner.y - other.corner.y) + self.side - other.side
        return x * x + y * y


class Roads:
    """The length of a route depends on the land alone, never on what happens to be cached."""

    def __init__(self, tiles: TileMap, campfire: Tile) -> None:
        # A closed border saves every bounds check.
        self._land = np.pad(passable(tiles), 1)
        self._walkable = self._land.copy()
        self._origin = Tile(tiles.origin.x - 1, tiles.origin.y - 1)
        self._width: int = self._land.shape[1]
        self._campfire = self._number(campfire)
        self._open = bytearray(self._land.size)  # walkable, and joined to the campfire
        self._doors: dict[Place, list[int]] = {}
        self._floods: dict[Place, Flood] = {}
        self._routes: dict[tuple[Place, Place], tuple[Route, Route, int]] = {}
        self._closures = 0
        self._survey()

    def close(self, place: Place) -> None:
        self._closures += 1
        may_divide = self._may_divide(place)
        self._walkable[self._window(place)] = False
        if may_divide:
            self._survey()
        else:
            self._open_grid()[self._window(place)] = False

    def reopen(self, place: Place) -> None:
        window = self._window(place)
        self._walkable[window] = self._land[window]
        self._survey()
        # Any route may now have a shorter rival.
        self._floods.clear()
        self._routes.clear()

    def reaches(self, place: Place) -> bool:
        return any(map(self._open.__getitem__, self._doors_of(place)))

    def route(self, start: Place, end: Place) -> Route:
        """The campfire must reach both places."""
        if (start.hub, start) > (end.hub, end):
            return self.route(end, start)[::-1]
        key = start, end
        route, needs, checked = self._routes.get(key) or self._find(start, end)
        if checked != self._closures and not self._open_grid().take(needs).all():
            route, needs, _ = self._find(start, end)
        if len(self._routes) >= KEPT_ROUTES:
            self._routes.clear()
        self._routes[key] = route, needs, self._closures
        return route

    def tile(self, number: int) -> Tile:
        row, column = divmod(number, self._width)
        return Tile(self._origin.x + column, self._origin.y + row)

    def _find(self, start: Place, end: Place) -> tuple[Route, Route, int]:
        """A route, the tiles that must stay open for it, and when they last were."""
        starts, flood = self._open_doors(start), self._floods.pop(end, None)
        tiles = flood.walk_from(starts) if flood else None
        if flood is None or tiles is None:
            flood = Flood(self._open, self._width, self._open_doors(end))
            tiles = flood.walk_from(starts)
        if end.hub:
            self._floods[end] = flood
            if len(self._floods) > KEPT_FLOODS:
                del self._floods[next(iter(self._floods))]
        route = np.array(tiles, np.intp)
        across = np.diff(route % self._width)  # a diagonal step also needs the tiles beside it
        needs = np.concatenate([route, route[:-1] + across, route[1:] - across])
        return route, needs, self._closures

    def _survey(self) -> None:
        regions, _ = ndimage.label(self._walkable)
        self._open_grid()[:] = self._walkable & (regions == regions.flat[self._campfire])

    def _may_divide(self, place: Place) -> bool:
        """False if the open tiles round it form one unbroken arc, which any walk can follow."""
        box = self._open_grid()[self._window(place, margin=1)]
        ring = np.concatenate([box[0, :-1], box[:-1, -1], box[-1, :0:-1], box[:0:-1, 0]])
        return bool(np.count_nonzero(ring != np.roll(ring, 1)) > 2)

    def _open_doors(self, place: Place) -> list[int]:
        return [door for door in self._doors_of(place) if self._open[door]]

    def _doors_of(self, place: Place) -> list[int]:
        if place not in self._doors:
            first, width, side = self._number(place.corner), self._width, place.side
            self._doors[place] = [
                first + offset
                for i in range(side)
                for offset in (i - width, i * width - 1, i * width + side, i + side * width)
            ]
        return self._doors[place]

    def _number(self, tile: Tile) -> int:
        return (tile.y - self._origin.y) * self._width + tile.x - self._origin.x

    def _window(self, place: Place, margin: int = 0) -> tuple[slice, slice]:
        top, left = divmod(self._number(place.corner), self._width)
        high = place.side + margin
        return slice(top - margin, top + high), slice(left - margin, left + high)

    def _open_grid(self) -> NDArray[np.bool_]:
        return np.frombuffer(self._open, np.bool_).reshape(self._land.shape)
