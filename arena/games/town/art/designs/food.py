"""Where flour, bread and ale are made, and where ale is drunk."""

import cmath
import math

from arena.games.town.art.designs import props
from arena.games.town.art.designs.goods import icon
from arena.games.town.art.pen import palette as c
from arena.games.town.art.pen.palette import Vector
from arena.games.town.art.pen.sketch import Effect, Sketch, project
from arena.games.town.art.pen.solids import (
    Block,
    around,
    beam,
    box,
    dome,
    gable_roof,
    hip_roof,
    lathe,
    opening,
    yard,
)
from scorer.goods import Good

BAKERY_ROOFS = ((204, 110, 66), (214, 132, 78), (188, 96, 64))
BAKERY_VARIANTS = 6
SAIL_PHASES = 8  # in a quarter of a turn


def _sail(s: Sketch, hub: Vector, angle: float) -> None:
    def at(out: float, aside: float) -> Vector:
        reach = complex(out, aside) * cmath.rect(1, angle)
        return hub[0] + reach.real * 0.72, hub[1] - reach.real * 0.3, hub[2] + reach.imag

    cloth = at(0.4, 0), at(1.95, 0), at(1.95, 0.55), at(0.4, 0.42)
    s.cast(*cloth)
    s.patch(c.WHITE, *cloth)
    beam(s, c.WOOD, 1.4, *cloth, cloth[0])
    for rib in (0.8, 1.2, 1.6):
        beam(s, c.WOOD, 1.2, at(rib, 0), at(rib, 0.48))
    beam(s, c.TIMBER, 4, hub, at(2.05, 0))


def mill(s: Sketch, phase: int) -> None:
    yard(s, c.DUST, 3)
    lathe(s, c.masonry((240, 222, 186)), 1.4, 1.4, (1.15, 0), (0.8, 3.1))
    props.door(s, around(1.8, 1.8, 0.62, 2), "left", 0.45)
    lathe(s, c.tiling((128, 88, 60)), 1.4, 1.4, (0.95, 3.05), (0, 4.3))
    icon(s, Good.FLOUR, project((2.65, 2.1, 0.3)), 0.65)
    hub = 1.85, 2.4, 3.25
    for sail in range(4):
        _sail(s, hub, 0.5 + (sail - phase / SAIL_PHASES) * math.pi / 2)
    s.orb(c.TIMBER, project(hub), 5)


def bakery(s: Sketch, variant: int) -> None:
    """A town has these by the hundred, so they are not all alike."""
    yard(s, c.DUST, 4)
    walls = c.plaster(c.mix(c.WHITEWASH.colour, c.CREAM, variant % 3 / 2))
    roof = c.tiling(BAKERY_ROOFS[variant % len(BAKERY_ROOFS)])
    top = 1.4 + variant % 3 * 0.1
    if variant % 2:
        room = box(s, walls, Block(0.35, 0.35, 3.2, 2.2, top))
        props.door(s, room, "right", size=0.9)
        props.windows(s, room, "left", 0.55, 0.8)
        gable_roof(s, roof, walls, room, 0.9)
        x, y = 1.4, 2.9
    else:
        room = box(s, walls, Block(0.35, 0.35, 2.3, 3.1, top))
        props.door(s, room, "left", size=0.9)
        props.windows(s, room, "right", 0.55, 0.2)
        gable_roof(s, roof, walls, room, 0.9, "y")
        x, y = 3, 1.5
    props.trade_sign(
        s, Good.BREAD, ((room.x0 + room.x1) / 2, (room.y0 + room.y1) / 2, top + 0.85), 0.72
    )
    dome(s, c.plaster((224, 170, 116)), (x, y, 0), 0.8, 1.2)
    props.chimney(s, c.BRICK, around(x, y, 0.16, 1.6, 1.1))
    opening(s, c.ORANGE, around(x + 0.2, y + 0.25, 0.5, 1), "left", 0.55, (0.5, 0.55), 0.05)
    props.basket(s, Good.BREAD, 3.2, 3.3)


def brewery(s: Sketch) -> None:
    yard(s, c.DUST, 4)
    room = box(s, c.BRICK, Block(0.35, 0.35, 2.5, 2.7, 1.7))
    props.door(s, room, "left", 0.4)
    hip_roof(s, c.tiling((128, 78, 138)), room, 1.2)
    props.trade_sign(s, Good.HOPS, (1.4, 1.5, 2.85))
    copper = (232, 136, 66)
    lathe(s, c.BASALT, 3.15, 1.5, (0.7, 0), (0.7, 0.4))
    lathe(s, copper, 3.15, 1.5, (0.6, 0.4), (0.75, 0.9), (0.6, 1.35), (0.16, 1.75), (0.12, 2.4))
    s.effect(Effect.SMOKE, (3.15, 1.5, 2.4))
    for x, y, z in ((2.1, 3.4, 0), (3.4, 2.8, 0), (2.75, 3.4, 0), (3.4, 3.45, 0), (3.1, 3.3, 0.6)):
        props.barrel(s, x, y, z)


def inn(s: Sketch) -> None:
    taproom = Block(0.4, 0.4, 4.3, 3, 1.4)
    yard(s, c.DUST, 5)
    box(s, c.SANDSTONE, taproom)
    props.door(s, taproom, "left", 0.25)
    upstairs = box(s, c.WHITEWASH, taproom.grown(0.15).above(1.3))
    props.half_timber(s, upstairs, 4)
    for along in (0.125, 0.375, 0.625, 0.875):
        opening(s, c.GOLD, upstairs, "left", along, (0.34, 0.55), 0.3)
        opening(s, c.GOLD, upstairs, "right", along, (0.26, 0.55), 0.3)
    gable_roof(s, c.tiling((150, 44, 50)), c.WHITEWASH, upstairs, 1.3)
    props.trade_sign(s, Good.ALE, (2.35, 1.7, 4))
    props.barrel(s, 4.6, 3.3)
    for x in (2.1, 3.7):
        lathe(s, c.TIMBER, x, 4.2, (0.16, 0), (0.16, 0.4))
        lathe(s, c.WOOD, x, 4.2, (0.52, 0.4), (0.52, 0.5), lid=c.CUT_WOOD)
        icon(s, Good.ALE, project((x, 4.2, 0.72)), 0.45)
