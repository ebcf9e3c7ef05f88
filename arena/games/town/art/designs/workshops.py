"""The five makers of arms. Each has its own roof, its sign and its work on show."""

from arena.games.town.art.designs import props
from arena.games.town.art.designs.goods import icon
from arena.games.town.art.pen import palette as c
from arena.games.town.art.pen.palette import Finish
from arena.games.town.art.pen.sketch import Effect, Sketch, project
from arena.games.town.art.pen.solids import (
    Block,
    around,
    beam,
    box,
    disc,
    gable_roof,
    hip_roof,
    lathe,
    opening,
    post,
    yard,
)
from scorer.goods import Good


def _shop(s: Sketch, walls: Finish, room: Block) -> Block:
    yard(s, c.DUST, 4)
    box(s, walls, room)
    props.door(s, room, "left", 0.28)
    props.windows(s, room, "right", 0.65, 0.5)
    return room


def fletcher(s: Sketch) -> None:
    room = _shop(s, c.WHITEWASH, Block(0.35, 0.35, 3.3, 2.4, 1.6))
    gable_roof(s, c.tiling((74, 142, 76)), c.BOARDS, room, 1.1)
    props.trade_sign(s, Good.BOWS, (1.8, 1.4, 2.7))
    for foot in (2.6, 3.5):
        beam(s, c.TIMBER, 4, (foot, 3.5, 0), (3.05, 3.3, 1.2))
    target = project((3.05, 3.5, 0.8))
    for colour, radius in ((c.STRAW, 19), (c.WHITE, 16), (c.RED, 12), (c.WHITE, 8), (c.RED, 4)):
        s.oval(colour, target, radius * 0.88, radius)


def poleturner(s: Sketch) -> None:
    room = _shop(s, c.BOARDS, Block(0.35, 0.35, 2.4, 3.4, 1.6))
    gable_roof(s, c.tiling((232, 184, 62)), c.BOARDS, room, 1.1, "y")
    props.trade_sign(s, Good.SPEARS, (1.4, 1.9, 2.7))
    for y in (0.7, 1.3, 1.9, 2.5, 3.1):
        beam(s, c.CUT_WOOD, 3.5, (3.55, y, 0), (3.35, y, 1.9))
        neck = project((3.35, y, 1.9))
        s.fill(c.IRON, neck + 2j, neck - 5.5 - 5j, neck - 1 - 20j, neck + 5 - 5j)
        s.fill(c.STEEL, neck, neck - 4 - 5j, neck - 1 - 18j)
    beam(s, c.TIMBER, 4, (3.5, 0.4, 0), (3.5, 0.4, 0.9), (3.5, 3.4, 0.9), (3.5, 3.4, 0))


def blacksmith(s: Sketch) -> None:
    room = _shop(s, c.BASALT, Block(0.35, 0.35, 2.9, 2.5, 1.6))
    gable_roof(s, c.tiling((66, 62, 70)), c.BASALT, room, 1)
    props.trade_sign(s, Good.SWORDS, (1.3, 1.4, 2.6))
    forge = box(s, c.BRICK, Block(2.7, 1.6, 3.8, 2.8, 1.2))
    props.chimney(s, c.BRICK, Block(2.95, 1.8, 3.6, 2.45, 3, 1.2))
    opening(s, c.ORANGE, forge, "left", 0.5, (0.7, 0.8), 0.15)
    s.effect(Effect.FLAME, forge.on("left", 0.5, 0.15))
    lathe(s, c.TIMBER, 2, 3.4, (0.3, 0), (0.28, 0.3))
    anvil = (-8, 8, 4 - 6j, 12 - 10j, 12 - 16j, -20 - 16j, -11 - 10j, -4 - 7j)
    s.fill(c.BLACK, *[project((2, 3.4, 0.3)) + point for point in anvil])
    s.stroke(c.STEEL, 2, project((2, 3.4, 0.8)) - 18, project((2, 3.4, 0.8)) + 12)


def tanner(s: Sketch) -> None:
    room = _shop(s, c.ADOBE, Block(0.35, 0.35, 2.5, 2.4, 1.5))
    hip_roof(s, c.thatch((140, 92, 56)), room, 1.1)
    props.trade_sign(s, Good.LEATHER_ARMOUR, (1.4, 1.4, 2.55))
    frame = Block(2.5, 0.4, 3.5, 2.2)
    beam(
        s,
        c.TIMBER,
        4,
        *[frame.on("right", along, z) for along, z in ((0, 0), (0, 1.7), (1, 1.7), (1, 0))],
    )
    pelt = (
        (0.08, 1.6),
        (0.5, 1.45),
        (0.92, 1.6),
        (0.76, 0.95),
        (0.92, 0.3),
        (0.5, 0.42),
        (0.08, 0.3),
        (0.24, 0.95),
    )
    s.patch((214, 142, 74), *[frame.on("right", along, z) for along, z in pelt])
    for x, y, dye in ((3.3, 3, c.GOLD), (1.3, 3.35, c.RED), (2.4, 3.4, c.HIDE)):
        lathe(s, c.CHALK, x, y, (0.48, 0), (0.48, 0.38))
        disc(s, dye, (x, y, 0.38), 0.38)


def armorer(s: Sketch) -> None:
    room = _shop(s, c.LIMESTONE, Block(0.35, 0.35, 3.3, 2.5, 1.7))
    hip_roof(s, c.tiling((104, 138, 182)), room, 1.1)
    props.chimney(s, c.LIMESTONE, around(2.9, 1.2, 0.22, 2.9, 2.1))
    props.trade_sign(s, Good.METAL_ARMOUR, (1.6, 1.4, 2.8))
    for x, y in ((3.55, 2.9), (2.3, 3.45)):
        post(s, c.TIMBER, x, y, 0.6)
        chest = project((x, y, 0.85))
        icon(s, Good.METAL_ARMOUR, chest, 0.85)
        s.orb(c.STEEL, chest - 20j, 7.5, 8)
        s.stroke(c.BLACK, 2, chest - 5 - 20j, chest + 5 - 20j)
        s.oval(c.RED, chest + 2 - 30j, 5, 3)
