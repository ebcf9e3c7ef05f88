"""The trees and the deer."""

from collections.abc import Callable

import numpy as np

from arena.games.town.economy.estimates import ESTIMATES
from arena.games.town.economy.roads import Place
from scorer.reading import Tile
from tools.crusader.facts.tiles import Cover, TileMap


class Wilds:
    def __init__(self, tiles: TileMap) -> None:
        self.trees = dict.fromkeys(_places(tiles, Cover.TREE), ESTIMATES.land.loads_per_tree)
        self.herds = dict.fromkeys(_places(tiles, Cover.HERD), 0)  # when each next has a deer
        self._by_distance: dict[tuple[Place, Cover], list[Place]] = {}

    def nearest_tree(self, hut: Place, usable: Callable[[Place], bool]) -> Place | None:
        return self._nearest(hut, Cover.TREE, self.trees, usable)

    def nearest_deer(self, post: Place, usable: Callable[[Place], bool]) -> Place | None:
        return self._nearest(post, Cover.HERD, self.herds, usable)

    def _nearest(
        self, home: Place, cover: Cover, left: dict[Place, int], usable: Callable[[Place], bool]
    ) -> Place | None:
        # Nothing new ever grows, so one sorting serves a hut for good.
        places = self._by_distance.get((home, cover))
        if places is None:
            places = sorted(left, key=home.gap_squared)
        elif len(places) > len(left):
            places = [at for at in places if at in left]
        self._by_distance[home, cover] = places
        return next(filter(usable, places), None)


def _places(tiles: TileMap, cover: Cover) -> list[Place]:
    return [
        Place(Tile(tiles.origin.x + column, tiles.origin.y + row))
        for row, column in np.argwhere(tiles.cover == cover).tolist()
    ]
