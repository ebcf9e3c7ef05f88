"""The geography of the three maps. Places are (right, down) on screen, in tiles from the keep."""

from collections.abc import Callable, Mapping

import attrs
import numpy as np

from arena.games.town.maps.sheet import FINE, Place, Sheet
from tools.crusader.facts.maps import MapName
from tools.crusader.facts.tiles import Cover, Ground


@attrs.frozen
class Land:
    draw: Callable[[Sheet], None]
    corners: tuple[Place, Place]  # top left and bottom right
    upright: bool = False  # its cliffs must stay at the back, or they would hide the town


def _oasis(sheet: Sheet) -> None:
    """Ore under the cliffs to the north, stone and palms to the west, grass to the south-west."""
    near = sheet.near
    sheet.signpost((-76, -4))
    plateau = 34 * FINE - sheet.distance(near((-62, -76)), near((14, -73)))
    sheet.lift(plateau, 130, 6, walkable=sheet.within(7, (-34, -55), (-34, -35)))
    sheet.flood(sheet.within(36, near((92, -60)), near((86, 40))))
    sheet.flood(sheet.within(40, near((76, 60)), near((40, 102))))

    pond = near((-38, 46))
    sheet.meadow(21 * FINE - sheet.distance(near((-18, 33)), near((-46, 46))))
    sheet.flood(sheet.within(5, pond, (pond[0] - 6, pond[1] + 2)))
    grove = sheet.distance(near((-33, 3)), near((-62, 16)))
    sheet.lay(Ground.SCRUB, (grove < 11 * FINE) & (sheet.ground == Ground.EARTH))
    sheet.deposit(Ground.IRON, 340, (-16, -25), (18, -24))
    sheet.deposit(Ground.STONE, 540, (-47, -17), (-56, -13))
    sheet.deposit(Ground.OIL, 60, (14, 50), (19, 47))

    sheet.scatter(Cover.TREE, 150, grove < 14 * FINE)
    sheet.scatter(Cover.TREE, 34, sheet.within(11, pond, (pond[0] - 8, pond[1] + 3)))
    sheet.scatter(Cover.TREE, 40, sheet.within(9, near((-70, 40)), near((-56, 66))))
    sheet.scatter(Cover.TREE, 24, sheet.within(7, near((44, -22)), near((42, 16))))
    sheet.scatter(Cover.BUSH, 45, sheet.ground == Ground.SCRUB)
    sheet.scatter(Cover.ROCK, 22, (plateau > -3 * FINE) & (plateau < 10 * FINE))
    _strew(sheet, cacti=26, bushes=24, outcrops=((-72, -28), (36, -36), (-4, 66)))
    sheet.herd((6, 36))
    sheet.herd((-20, 62))


def _desert(sheet: Sheet) -> None:
    """Two stone deposits 100 tiles up-left, ore strips 60 down-right, and nothing that grows."""
    near = sheet.near
    sheet.signpost((66, -6))
    for start, end in (((34, -84), (60, -72)), ((-92, 34), (-80, 46))):
        mesa = 15 * FINE - sheet.distance(near(start), near(end))
        sheet.lift(mesa, 60, 4, walkable=sheet.patches(14, 25))
        sheet.scatter(Cover.ROCK, 12, (mesa > -4 * FINE) & (mesa < 0))
    sheet.deposit(Ground.STONE, 380, (-84, -50), (-88, -56))
    sheet.deposit(Ground.STONE, 380, (-52, -82), (-59, -84))
    sheet.deposit(Ground.IRON, 150, (26, 54), (42, 44))
    sheet.deposit(Ground.IRON, 150, (51, 36), (58, 20))
    sheet.deposit(Ground.OIL, 60, (-34, 52), (-28, 55))
    outcrops = ((-74, -74), (-8, -74), (60, -30), (-72, -8), (-6, 58), (62, 56))
    _strew(sheet, cacti=154, bushes=0, outcrops=outcrops)


def _sinkhole(sheet: Sheet) -> None:
    """The keep stands on a ring of grass, above a basin that holds the ore and the stone."""
    near = sheet.near
    sheet.signpost((-36, -52))
    centre = sheet.distance((72, -22), (72, -34))
    # The rim is always a slope on the keep's side, where the ore is carried up.
    ways_down = sheet.within(34, (14, -4)) | sheet.patches(16, 15)
    sheet.lift(centre - 46 * FINE, 42, 5, walkable=ways_down)
    sheet.meadow(np.minimum(centre - 62 * FINE, 92 * FINE - centre))
    sheet.flood(sheet.within(4, near((96, -34)), near((98, -42))))
    sheet.deposit(Ground.IRON, 300, (52, -6), (59, 3))
    sheet.deposit(Ground.IRON, 300, (64, -24), (78, -20))
    sheet.deposit(Ground.IRON, 300, (78, 5), (90, -6))
    sheet.deposit(Ground.STONE, 640, (60, -55), (70, -57))
    sheet.deposit(Ground.OIL, 60, (42, -32), (45, -36))

    sheet.scatter(Cover.TREE, 110, sheet.within(14, near((-26, 26)), near((-20, 38))))
    for grove in ((2, -72), (62, 56), (140, 16), (136, -84), (58, -112)):
        sheet.scatter(Cover.TREE, 55, sheet.within(14, near(grove)))
    sheet.scatter(Cover.BUSH, 90, sheet.ground == Ground.SCRUB)
    sheet.scatter(Cover.ROCK, 30, (centre > 42 * FINE) & (centre < 46 * FINE))
    _strew(sheet, cacti=60, bushes=30, outcrops=((-30, -108), (148, 54), (150, -116), (6, 62)))
    sheet.herd((22, 44))
    sheet.herd((24, -92))


def _strew(sheet: Sheet, cacti: int, bushes: int, outcrops: tuple[Place, ...]) -> None:
    """What stands about on the dry land."""
    for place in outcrops:
        sheet.outcrop(place)
    dry = (sheet.ground == Ground.EARTH) & ~sheet.within(26, (0, 0))
    sheet.scatter(Cover.BUSH, bushes, dry)
    sheet.scatter(Cover.CACTUS, cacti, dry & sheet.patches(18, 0))


LANDS: Mapping[MapName, Land] = {
    "oasis": Land(_oasis, ((-86, -64), (68, 76)), upright=True),
    "desert": Land(_desert, ((-108, -104), (78, 72))),
    "sinkhole": Land(_sinkhole, ((-46, -134), (172, 78))),
}
