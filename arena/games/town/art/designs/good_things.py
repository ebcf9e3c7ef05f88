"""What pleases people."""

import itertools

from arena.games.town.art.designs import props
from arena.games.town.art.designs.nature import cypress, foliage
from arena.games.town.art.designs.people import bear, bystander
from arena.games.town.art.pen import palette as c
from arena.games.town.art.pen.palette import Colour
from arena.games.town.art.pen.sketch import Sketch, circle, project
from arena.games.town.art.pen.solids import (
    Block,
    around,
    beam,
    box,
    disc,
    gable_roof,
    lathe,
    opening,
    plot,
    post,
    yard,
)
from arena.games.town.art.pen.sprites import sketched

FESTIVE = (c.RED, c.GOLD, c.BLUE, c.PINK, c.WHITE)


def _lawn(s: Sketch, side: int) -> None:
    plot(s, c.CHALK, Block(0, 0, side, side).grown(-0.05))
    plot(s, c.LAWN, Block(0, 0, side, side).grown(-0.2))


def _flower_bed(s: Sketch, x: float, y: float, colour: Colour) -> None:
    disc(s, c.PINE, (x, y, 0.05), 0.52)
    for p in (*circle(7), 0j):
        s.orb(colour, project((x + p.real * 0.34, y + p.imag * 0.34, 0.16)), 4.4)


def maypole(s: Sketch) -> None:
    with s.on_floor():
        disc(s, c.LAWN, (1.5, 1.5, 0), 1.45)
    for band in range(8):
        beam(s, (c.WHITE, c.RED)[band % 2], 6, (1.5, 1.5, band * 0.4), (1.5, 1.5, band * 0.4 + 0.4))
    for p, colour in zip(circle(10), itertools.cycle(FESTIVE)):
        beam(
            s,
            colour,
            2.8,
            (1.5, 1.5, 3.1),
            (1.5 + p.real * 0.5, 1.5 + p.imag * 0.5, 1.5),
            (1.5 + p.real * 1.25, 1.5 + p.imag * 1.25, 0.3),
        )
    foliage(s, c.LEAF, (1.5, 1.5, 3.15), 11)
    s.orb(c.GOLD, project((1.5, 1.5, 3.5)), 5)


def dancing_bear(s: Sketch) -> None:
    yard(s, c.DUST, 5)
    lathe(s, c.striped(c.RED), 2.5, 2.5, (2.05, 0), (2.05, 0.28), lid=c.RED)
    disc(s, c.CREAM, (2.5, 2.5, 0.28), 1.82)
    lathe(s, c.striped(c.BLUE, c.GOLD), 2.4, 2.4, (0.62, 0.28), (0.62, 0.7), lid=c.GOLD)
    s.paste(sketched(bear), project((2.4, 2.4, 0.7)), 1.1)
    bystander(s, project((3.7, 1.9, 0.28)), c.PURPLE, -1)


def shrub_garden(s: Sketch) -> None:
    _lawn(s, 2)
    for x, y, radius in ((0.65, 0.65, 17), (1.4, 0.7, 13), (0.7, 1.4, 13), (1.35, 1.35, 11)):
        foliage(s, (58, 128, 62), (x, y, radius / 42), radius)


def town_garden(s: Sketch) -> None:
    _lawn(s, 3)
    plot(s, c.CREAM, Block(1.38, 0.2, 1.62, 2.8))
    plot(s, c.CREAM, Block(0.2, 1.38, 2.8, 1.62))
    beds = itertools.product((0.8, 2.2), repeat=2)
    for (x, y), colour in zip(beds, (c.RED, c.GOLD, (170, 110, 220), c.PINK), strict=True):
        _flower_bed(s, x, y, colour)


def large_garden(s: Sketch) -> None:
    _lawn(s, 4)
    for x, y in ((0.6, 0.6), (0.6, 3.4), (3.4, 0.6)):
        cypress(s, x, y, 2)
    lathe(s, c.CHALK, 2, 2, (1.1, 0), (1.1, 0.28), lid=c.WHITE)
    disc(s, c.WATER, (2, 2, 0.28), 0.92)
    lathe(s, c.CHALK, 2, 2, (0.16, 0.28), (0.12, 0.8), (0.42, 0.98), lid=c.WATER)
    spout = project((2, 2, 1))
    for way in (-1, 1):
        s.stroke(
            (206, 238, 248),
            2.4,
            spout,
            spout + 4 * way - 20j,
            spout + 14 * way - 16j,
            spout + 24 * way + 14j,
        )
    _flower_bed(s, 3.3, 3.3, c.PINK)


def statue(s: Sketch) -> None:
    box(s, c.LIMESTONE, around(1, 1, 0.85, 0.2))
    box(s, c.LIMESTONE, around(1, 1, 0.48, 1.1, 0.2))
    foot, bronze = project((1, 1, 1.1)), (84, 168, 146)
    s.fill(c.dim(bronze, 0.62), *[foot + p for p in (-8 - 42j, 9 - 42j, 15 + 0j, -12 + 0j)])
    s.fill(bronze, *[foot + p for p in (-8 - 42j, 3 - 42j, 3 + 1j, -10 + 0j)])
    s.stroke(bronze, 5, foot + 6 - 38j, foot + 17 - 50j)
    s.stroke(c.dim(bronze, 0.8), 3, foot + 17 - 46j, foot + 19 - 76j)
    s.orb(bronze, foot - 10 - 25j, 7, 11)
    s.orb(bronze, foot - 48j, 6.5)
    s.cast((0.8, 0.8, 1), (1.2, 1.2, 1), (1, 1, 2.8))


def shrine(s: Sketch) -> None:
    box(s, c.LIMESTONE, around(1, 1, 0.88, 0.2))
    niche = box(s, c.WHITEWASH, Block(0.4, 0.45, 1.6, 1.3, 1.5, 0.2))
    opening(s, c.BLUE, niche, "left", 0.5, (0.75, 1.1), 0.1)
    s.orb(c.GOLD, project(niche.on("left", 0.5, 0.7)), 4.5, 10)
    gable_roof(s, c.tiling(c.GOLD), c.WHITEWASH, niche, 0.55, "y")
    props.cross(s, niche.on("left", 0.5, 2), 0.8)
    for x in (0.4, 1.6):
        post(s, c.WHITE, x, 1.7, 0.55, 4)
        s.oval(c.ORANGE, project((x, 1.7, 0.66)), 2.4, 4)
