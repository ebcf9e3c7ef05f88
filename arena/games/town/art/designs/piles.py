"""The heaps on a stockpile, each on two tiles by two."""

import itertools
import math

from arena.games.town.art.designs.goods import icon
from arena.games.town.art.designs.props import barrel, jar
from arena.games.town.art.pen import palette as c
from arena.games.town.art.pen.palette import dim
from arena.games.town.art.pen.sketch import Sketch, project
from arena.games.town.art.pen.solids import Block, around, box
from scorer.goods import Good

FULL = 16  # pieces in the picture of a full pile: four layers of four, or fewer and wider


def pile_size(good: Good, units: int) -> int:
    return min(FULL, math.ceil(FULL * units / good.pile))


def pile(s: Sketch, good: Good, pieces: int) -> None:
    if good in (Good.WOOD, Good.IRON):
        _bars(s, good, pieces)
        return
    places = [
        (0.44 + i * 0.56, 0.44 + j * 0.56, 0.0) for i, j in itertools.product(range(3), repeat=2)
    ]
    places += [
        (0.72 + i * 0.56, 0.72 + j * 0.56, 0.5) for i, j in itertools.product(range(2), repeat=2)
    ]
    places.append((1, 1, 1))
    for x, y, z in places[: math.ceil(pieces * len(places) / FULL)]:
        if good is Good.STONE:
            box(s, dim(c.CHALK, s.chance.uniform(0.92, 1.06)), around(x, y, 0.25, z + 0.5, z))
        elif good is Good.ALE:
            barrel(s, x, y, z)
        elif good is Good.PITCH:
            jar(s, (70, 64, 74), (x, y, z), within=c.BLACK)
        else:
            s.cast_round((x, y, z + 0.3), 0.3)
            icon(s, good, project((x, y, z + 0.35)), 0.78)


def _bars(s: Sketch, good: Good, pieces: int) -> None:
    """Each layer lies across the one below."""
    colour, thick = ((214, 164, 98), 0.26) if good is Good.WOOD else ((104, 112, 132), 0.2)
    for piece in range(pieces):
        layer, place = divmod(piece, 4)
        near, z = 0.2 + place * 0.42, layer * thick
        room = (near, 0.2, near + 0.32, 1.8) if layer % 2 else (0.2, near, 1.8, near + 0.32)
        box(s, dim(colour, s.chance.uniform(0.88, 1.08)), Block(*room, z + thick, z))
