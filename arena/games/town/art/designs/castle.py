"""The keep, its campfire, the stores and the signpost."""

from arena.games.town.art.designs import props
from arena.games.town.art.designs.goods import icon
from arena.games.town.art.designs.nature import boulder
from arena.games.town.art.pen import palette as c
from arena.games.town.art.pen.sketch import Effect, Sketch, circle, project
from arena.games.town.art.pen.solids import (
    Block,
    around,
    beam,
    box,
    disc,
    dome,
    lathe,
    opening,
    plot,
    yard,
)
from scorer.goods import FOODS, Good
from tools.crusader.facts.catalogue import PILE_OFFSETS


def _turret(s: Sketch, x: float, y: float) -> None:
    stone = c.masonry((238, 210, 160))
    lathe(s, stone, x, y, (0.98, 0), (0.82, 0.9), (0.82, 4.1))
    lathe(s, (150, 112, 80), x, y, (0.82, 4.1), (0.98, 4.3))
    lathe(s, stone, x, y, (0.98, 4.3), (0.98, 4.7))
    disc(s, (150, 112, 80), (x, y, 4.7), 0.76)
    for p in sorted(circle(9), key=lambda p: p.real + p.imag):
        box(s, stone.colour, around(x + p.real * 0.8, y + p.imag * 0.8, 0.13, 5.02, 4.7))
    for sill in (1.6, 3):
        props.windows(s, around(x + 0.3, y + 0.3, 0.46, 4), "left", sill, 0.5)


def _banner(s: Sketch, walls: Block, along: float) -> None:
    cloth = ((-0.04, 3.2), (0.04, 3.2), (0.04, 1.9), (0, 1.6), (-0.04, 1.9))
    s.patch(c.RED, *[walls.on("left", along + out, z) for out, z in cloth])
    s.oval(c.GOLD, project(walls.on("left", along, 2.55)), 3.5, 5)


def keep(s: Sketch) -> None:
    plot(s, c.FLAGSTONES, Block(0, 0, 7, 7))
    _turret(s, 1, 1)
    _turret(s, 1, 6)
    _turret(s, 6, 1)
    walls = box(s, c.SANDSTONE, Block(1.55, 1.55, 6.2, 6.2, 3.4), c.paving((168, 130, 94)))
    props.battlements(s, c.SANDSTONE.colour, walls, 7)
    hall = box(s, c.WHITEWASH, around(3.6, 3.6, 1.25, 5.4, 3.4))
    props.windows(s, hall, "left", 1.1, 0.2, 0.5, 0.8)
    props.windows(s, hall, "right", 1.1, 0.2, 0.5, 0.8)
    dome(s, c.TEAL, (3.6, 3.6, 5.4), 1.15, 1.5)
    s.effect(Effect.FLAG, (3.6, 3.6, 6.85))
    props.door(s, walls, "left", 0.39, 1.8)
    _banner(s, walls, 0.12)
    _banner(s, walls, 0.65)
    props.windows(s, walls, "right", 2, 0.42, 0.62, 0.82)
    _turret(s, 6, 6)


def campfire(s: Sketch) -> None:
    """Round the origin."""
    with s.on_floor():
        disc(s, (150, 116, 82), (0, 0, 0), 0.95)
        disc(s, c.BLACK, (0, 0, 0), 0.45)
        for p in sorted(circle(10), key=lambda p: p.real + p.imag):
            boulder(s, c.GREY, p.real * 0.56, p.imag * 0.56, 0.17, 0.16)
    beam(s, c.TIMBER, 6, (-0.35, 0, 0.05), (0.35, 0, 0.1))
    beam(s, c.TIMBER, 6, (0, -0.35, 0.05), (0, 0.35, 0.1))
    s.effect(Effect.SMOKE, (0, 0, 0.7))
    s.effect(Effect.FLAME, (0, 0, 0.05))


def stockpile(s: Sketch) -> None:
    plot(s, c.FLAGSTONES, Block(0, 0, 5, 5))
    with s.on_floor():
        for x, y in PILE_OFFSETS:
            box(s, c.TIMBER, Block(x, y, x + 2, y + 2, 0.08).grown(-0.06), c.OLD_BOARDS)


def granary(s: Sketch, foods: int) -> None:
    """`foods` has a bit for each kind of food in store."""
    yard(s, c.DUST, 4)
    lathe(s, c.SANDSTONE, 1.8, 1.8, (1.5, 0), (1.5, 0.6))
    lathe(s, c.WHITEWASH, 1.8, 1.8, (1.45, 0.6), (1.45, 2.1))
    props.door(s, around(2.3, 2.3, 0.85, 2), "left", 0.42, 1.15)
    lathe(s, c.THATCH, 1.8, 1.8, (1.75, 2), (0.9, 3.1), (0, 3.9))
    s.orb(c.TIMBER, project((1.8, 1.8, 3.9)), 4)
    places = (3.6, 1.3), (1.0, 3.6), (3.6, 2.4), (3.4, 3.4)
    for bit, (good, (x, y)) in enumerate(zip(FOODS, places, strict=True)):
        if foods >> bit & 1:
            props.basket(s, good, x, y)
        else:
            box(s, c.WOOD, around(x, y, 0.27, 0.28), c.DARK)


def armory(s: Sketch) -> None:
    plot(s, c.paving(c.GREY), Block(0, 0, 4, 4))
    stone = c.masonry((156, 156, 164))
    walls = box(s, stone, Block(0.3, 0.3, 3.6, 3.6, 2.3), c.paving((120, 120, 128)))
    props.battlements(s, stone.colour, walls, 5)
    opening(s, c.IRON, walls, "left", 0.5, (0.95, 1.5))
    for at, colour in ((walls.on("left", 0.16, 1.4), c.RED), (walls.on("left", 0.84, 1.4), c.BLUE)):
        shield = (-9 - 12j, 9 - 6j, 8 + 8j, 14j, -8 + 2j)
        s.fill(colour, *[project(at) + point for point in shield])
        s.oval(c.GOLD, project(at), 3)
    for along in (0.25, 0.5, 0.75):
        icon(s, Good.SWORDS, project(walls.on("right", along, 1.25)), 0.8)


def signpost(s: Sketch) -> None:
    yard(s, c.DUST, 2)
    boulder(s, c.GREY, 1, 1, 0.4, 0.3)
    beam(s, c.TIMBER, 7, (1, 1, 0.2), (1, 1, 2.3))
    for z, way in ((1.95, 1), (1.35, -1)):
        nail = project((1, 1, z))
        board = (-10 - 7j, 24 - 7j, 34 + 0j, 24 + 7j, -10 + 7j)
        s.fill(c.TIMBER, *[nail + point * way + 2j for point in board])
        s.fill(c.CREAM, *[nail + point * way for point in board])
        s.stroke(c.DARK, 2, nail - 3 * way, nail + 21 * way)
