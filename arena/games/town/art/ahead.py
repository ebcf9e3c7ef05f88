"""The sprites that a town may soon need, wherever the camera goes."""

import itertools
from collections.abc import Iterator
from typing import Any

from arena.games.town.art.designs import food, goods, people
from arena.games.town.art.designs.buildings import DESIGNS, building
from arena.games.town.art.designs.piles import pile, pile_size
from arena.games.town.art.land.scenery import COVERS, VARIANTS
from arena.games.town.scene import Scene
from tools.crusader.facts.catalogue import OX_TETHER, STOCKPILE

Wanted = tuple[Any, ...]  # a design and its arguments, as `Cache.sprite` takes them

_POSES = tuple(itertools.product((1, -1), set(people.STRIDES), (False, True)))


def sprites_for(scene: Scene) -> Iterator[Wanted]:
    """Some come more than once. One that is left out is drawn when a picture needs it."""
    for standing in scene.buildings:
        design = DESIGNS[standing.kind]
        for step in range(food.SAIL_PHASES if design.moves else 1):
            yield building, standing.kind, design.look(standing, step)
        if standing.kind is STOCKPILE:
            piles = ((good, units) for good, units in standing.stock if good and units)
            yield from ((pile, good, pile_size(good, units)) for good, units in piles)
    yield from itertools.product(COVERS.values(), range(VARIANTS))
    jobs = {figure.job for figure in scene.figures}
    for outfit in {*people.PEASANTS, *filter(None, map(people.OUTFITS.get, jobs))}:
        yield from ((people.person, outfit, *pose) for pose in _POSES)
    if OX_TETHER in jobs:
        yield from ((people.ox_team, *pose) for pose in _POSES)
    yield from ((goods.carried, figure.load) for figure in scene.figures if figure.load)
    for kind, design in DESIGNS.items():  # what may yet be built, and each stage of its growth
        yield from ((building, kind, look) for look in range(design.best + 1))
