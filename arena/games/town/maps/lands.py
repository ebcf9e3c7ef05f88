"""The geography of the three maps. Places are (right, down) on screen, in tiles from the keep."""

from collections.abc import Callable, Mapping

import attrs
import numpy as np

from arena.games.town.maps.sketch import FINE, Place, Sketch
from tools.crusader.facts.maps import MapName
from tools.crusader.facts.tiles import Cover, Ground


@attrs.frozen
class Land:
    draw: Callable[[Sketch], None]
    corners: tuple[Place, Place]  # top left and bottom right
    upright: bool = False  # its cliffs must stay at the back, or they would hide the town


def _oasis(sketch: Sketch) -> None:
    """Ore under the cliffs to the north, stone and palms to the west, grass to the south-west."""
    near = sketch.near
    sketch.signpost((-76, -4))
    plateau = 34 * FINE - sketch.distance(near((-62, -76)), near((14, -73)))
    sketch.lift(plateau, 130, 6, walkable=sketch.within(7, (-34, -55), (-34, -35)))
    sketch.flood(sketch.within(36, near((92, -60)), near((86, 40))))
    sketch.flood(sketch.within(40, near((76, 60)), near((40, 102))))

    pond = near((-38, 46))
    sketch.meadow(21 * FINE - sketch.distance(near((-18, 33)), near((-46, 46))))
    sketch.flood(sketch.within(5, pond, (pond[0] - 6, pond[1] + 2)))
    grove = sketch.distance(near((-33, 3)), near((-62, 16)))
    sketch.lay(Ground.SCRUB, (grove < 11 * FINE) & (sketch.ground == Ground.EARTH))
    sketch.deposit(Ground.IRON, 340, (-16, -25), (18, -24))
    sketch.deposit(Ground.STONE, 540, (-47, -17), (-56, -13))
    sketch.deposit(Ground.OIL, 60, (14, 50), (19, 47))

    sketch.scatter(Cover.TREE, 150, grove < 14 * FINE)
    sketch.scatter(Cover.TREE, 34, sketch.within(11, pond, (pond[0] - 8, pond[1] + 3)))
    sketch.scatter(Cover.TREE, 40, sketch.within(9, near((-70, 40)), near((-56, 66))))
    sketch.scatter(Cover.TREE, 24, sketch.within(7, near((44, -22)), near((42, 16))))
    sketch.scatter(Cover.BUSH, 45, sketch.ground == Ground.SCRUB)
    sketch.scatter(Cover.ROCK, 22, (plateau > -3 * FINE) & (plateau < 10 * FINE))
    _strew(sketch, cacti=26, bushes=24, outcrops=((-72, -28), (36, -36), (-4, 66)))
    sketch.herd((6, 36))
    sketch.herd((-20, 62))


def _desert(sketch: Sketch) -> None:
    """Two stone deposits 100 tiles up-left, ore strips 60 down-right, and nothing that grows."""
    near = sketch.near
    sketch.signpost((66, -6))
    for start, end in (((34, -84), (60, -72)), ((-92, 34), (-80, 46))):
        mesa = 15 * FINE - sketch.distance(near(start), near(end))
        sketch.lift(mesa, 60, 4, walkable=sketch.patches(14, 25))
        sketch.scatter(Cover.ROCK, 12, (mesa > -4 * FINE) & (mesa < 0))
    sketch.deposit(Ground.STONE, 380, (-84, -50), (-88, -56))
    sketch.deposit(Ground.STONE, 380, (-52, -82), (-59, -84))
    sketch.deposit(Ground.IRON, 150, (26, 54), (42, 44))
    sketch.deposit(Ground.IRON, 150, (51, 36), (58, 20))
    sketch.deposit(Ground.OIL, 60, (-34, 52), (-28, 55))
    outcrops = ((-74, -74), (-8, -74), (60, -30), (-72, -8), (-6, 58), (62, 56))
    _strew(sketch, cacti=154, bushes=0, outcrops=outcrops)


def _sinkhole(sketch: Sketch) -> None:
    """The keep stands on a ring of grass, above a basin that holds the ore and the stone."""
    near = sketch.near
    sketch.signpost((-36, -52))
    centre = sketch.distance((72, -22), (72, -34))
    # The rim is always a slope on the keep's side, where the ore is carried up.
    ways_down = sketch.within(34, (14, -4)) | sketch.patches(16, 15)
    sketch.lift(centre - 46 * FINE, 42, 5, walkable=ways_down)
    sketch.meadow(np.minimum(centre - 62 * FINE, 92 * FINE - centre))
    sketch.flood(sketch.within(4, near((96, -34)), near((98, -42))))
    sketch.deposit(Ground.IRON, 300, (52, -6), (59, 3))
    sketch.deposit(Ground.IRON, 300, (64, -24), (78, -20))
    sketch.deposit(Ground.IRON, 300, (78, 5), (90, -6))
    sketch.deposit(Ground.STONE, 640, (60, -55), (70, -57))
    sketch.deposit(Ground.OIL, 60, (42, -32), (45, -36))

    sketch.scatter(Cover.TREE, 110, sketch.within(14, near((-26, 26)), near((-20, 38))))
    for grove in ((2, -72), (62, 56), (140, 16), (136, -84), (58, -112)):
        sketch.scatter(Cover.TREE, 55, sketch.within(14, near(grove)))
    sketch.scatter(Cover.BUSH, 90, sketch.ground == Ground.SCRUB)
    sketch.scatter(Cover.ROCK, 30, (centre > 42 * FINE) & (centre < 46 * FINE))
    _strew(sketch, cacti=60, bushes=30, outcrops=((-30, -108), (148, 54), (150, -116), (6, 62)))
    sketch.herd((22, 44))
    sketch.herd((24, -92))


def _strew(sketch: Sketch, cacti: int, bushes: int, outcrops: tuple[Place, ...]) -> None:
    """What stands about on the dry land."""
    for place in outcrops:
        sketch.outcrop(place)
    dry = (sketch.ground == Ground.EARTH) & ~sketch.within(26, (0, 0))
    sketch.scatter(Cover.BUSH, bushes, dry)
    sketch.scatter(Cover.CACTUS, cacti, dry & sketch.patches(18, 0))


LANDS: Mapping[MapName, Land] = {
    "oasis": Land(_oasis, ((-86, -64), (68, 76)), upright=True),
    "desert": Land(_desert, ((-108, -104), (78, 72))),
    "sinkhole": Land(_sinkhole, ((-46, -134), (172, 78))),
}
