"""The people and oxen, laid out for one frame."""

import functools
from collections.abc import Callable, Sequence

import numpy as np

from arena.games.town.art.designs import goods, people
from arena.games.town.art.land.buildings import footprints
from arena.games.town.art.land.relief import heights_at
from arena.games.town.art.land.stage import Stage
from arena.games.town.art.land.viewport import Numbers, Viewport
from arena.games.town.art.pen.sprites import Cache, Sprite
from arena.games.town.scene import Figure, Scene, Standing
from scorer.goods import Good
from tools.crusader.facts.catalogue import OX_TETHER

REACH = 2.5  # half tiles from its feet, for an ox and its driver


def staged_figures(
    scene: Scene, fields: Sequence[Standing], view: Viewport, step: int, cache: Cache
) -> Stage:
    """`fields` are the buildings that people walk about in."""
    stage, figures = Stage(), scene.figures
    # A crowd has few sprites, and this finds one again faster than the cache does.
    sprite_of = functools.cache(functools.partial(cache.sprite, view.lens.scale))
    x, y = np.array([f.x for f in figures], float), np.array([f.y for f in figures], float)
    across, down = view.place(x, y, heights_at(scene.tiles, x, y))
    seen = view.near(across, down, REACH)
    columns = (np.flatnonzero(seen), across[seen], down[seen], _depths(x[seen], y[seen], fields))
    for at, left, top, depth in zip(*(column.tolist() for column in columns), strict=True):
        figure = figures[at]
        if figure.load and figure.job is not OX_TETHER:
            stage.add(sprite_of(goods.carried, figure.load), left, top, depth + 0.01)
        stage.add(_body(figure, step, sprite_of), left, top, depth)
    return stage


def _body(figure: Figure, step: int, sprite_of: Callable[..., Sprite]) -> Sprite:
    id_, job, _, _, (dx, dy), load = figure
    stride = people.STRIDES[(step + id_) % len(people.STRIDES)] if dx or dy else 0
    facing = 1 if dx > dy or (dx == dy and id_ % 2) else -1
    if job is OX_TETHER:
        return sprite_of(people.ox_team, facing, stride, load is Good.STONE)
    outfit = people.OUTFITS.get(job) or people.PEASANTS[id_ % len(people.PEASANTS)]
    return sprite_of(people.person, outfit, facing, stride, dx + dy < 0)


def _depths(x: Numbers, y: Numbers, fields: Sequence[Standing]) -> Numbers:
    """Someone at work in a field or a pit is drawn over it, even in its back half."""
    left, top, side = footprints(fields)[:, :, None]
    within = (x > left - 0.5) & (x < left + side - 0.5) & (y > top - 0.5) & (y < top + side - 0.5)
    return np.asarray(np.maximum(x + y, (within * (left + top + side - 0.9)).max(0, initial=0)))
