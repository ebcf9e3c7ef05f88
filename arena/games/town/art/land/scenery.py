"""What stands on the land and was not built: plants, rocks, herds and the campfire."""

import numpy as np

from arena.games.town.art.designs import castle, nature, people
from arena.games.town.art.land.relief import heights_at
from arena.games.town.art.land.stage import Stage
from arena.games.town.art.land.viewport import Numbers, Viewport
from arena.games.town.art.pen.sprites import Cache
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
REACH = 4.5  # half tiles from its foot, for the tallest palm and its shadow


class Scenery:
    """For one version of the land."""

    def __init__(self, tiles: TileMap) -> None:
        rows, columns = np.nonzero((tiles.cover != Cover.NONE) & (tiles.cover != Cover.FIELD))
        self._x, self._y = columns + float(tiles.origin.x), rows + float(tiles.origin.y)
        self._height = tiles.height[rows, columns].astype(np.float64)
        self._cover = tiles.cover[rows, columns]
        self._variant = (columns * 7 + rows * 13 + columns * rows // 3) % VARIANTS
        self._campfire = _middle_of_the_yard(tiles)

    def staged(self, view: Viewport, flat: bool, cache: Cache) -> Stage:
        stage, scale, designs = Stage(), view.lens.scale, FLAT_COVERS if flat else COVERS
        across, down = view.place(self._x, self._y, self._height)
        near = view.near(across, down, REACH)
        columns = (self._cover, self._variant, across, down, self._x + self._y)
        for cover, variant, x, y, depth in zip(*(c[near].tolist() for c in columns), strict=True):
            stage.add(cache.sprite(scale, designs[cover], variant), x, y, depth)
        if self._campfire:
            fire, depth = cache.sprite(scale, castle.campfire), np.add(*self._campfire[:2]).item()
            x, y = (pixels.item() for pixels in view.place(*self._campfire))
            stage.add(fire, x, y, depth)
            stage.add_effects(fire, x, y, depth, busy=True)
        return stage


def _middle_of_the_yard(tiles: TileMap) -> tuple[Numbers, Numbers, Numbers] | None:
    """Its x, y and height, as `Viewport.place` takes them."""
    rows, columns = np.nonzero(tiles.ground == Ground.YARD)
    if not rows.size:
        return None
    x, y = columns.mean(keepdims=True) + tiles.origin.x, rows.mean(keepdims=True) + tiles.origin.y
    return x, y, heights_at(tiles, x, y)
