"""What frightens people."""

from arena.games.town.art.designs import props
from arena.games.town.art.designs.people import bystander
from arena.games.town.art.pen import palette as c
from arena.games.town.art.pen.sketch import Effect, Sketch, circle, project
from arena.games.town.art.pen.solids import (
    Block,
    around,
    beam,
    box,
    disc,
    lathe,
    opening,
    plot,
    post,
    yard,
)

GRIM = (146, 122, 98)


def gallows(s: Sketch) -> None:
    yard(s, GRIM, 2)
    box(s, c.OLD_BOARDS, around(1, 1, 0.85, 0.45), c.BOARDS)
    for x, y in ((0.35, 1.5), (1.65, 0.5)):
        beam(s, c.TIMBER, 7, (x, y, 0.45), (x, y, 2.6))
    beam(s, c.TIMBER, 7, (0.2, 1.62, 2.55), (1.8, 0.38, 2.55))
    knot = project((1, 1, 1.75))
    s.stroke(c.WHITE, 2.6, project((1, 1, 2.55)), knot)
    s.stroke(c.WHITE, 2.6, *[knot + 9j + complex(p.real * 6, p.imag * 9) for p in circle(10) * 2])


def gibbet(s: Sketch) -> None:
    yard(s, GRIM, 2)
    beam(s, c.DARK, 7, (0.5, 1.5, 0), (0.5, 1.5, 3), (1.5, 0.6, 3))
    beam(s, c.DARK, 4, (0.5, 1.5, 2.4), (0.85, 1.2, 3))
    hook = project((1.35, 0.75, 3))
    s.stroke(c.BLACK, 2, hook, hook + 14j)
    props.skull(s, hook + 30j)
    s.stroke(c.WHITE, 7, hook + 40j, hook + 60j)
    for bar in (-14, -5, 5, 14):
        s.stroke(c.BLACK, 2, hook + 14j, hook + bar + 24j, hook + bar + 64j)
    for hoop in (24j, 44j, 64j):
        s.stroke(c.BLACK, 2.6, hook - 15 + hoop, hook + hoop + 3j, hook + 15 + hoop)


def cesspit(s: Sketch) -> None:
    yard(s, (122, 100, 66), 5)
    with s.on_floor():
        disc(s, (74, 54, 36), (2.5, 2.5, 0), 2.1)
        disc(s, (104, 108, 38), (2.58, 2.58, 0), 1.85)
        for _ in range(16):
            spot = s.chance.uniform(1.5, 3.6), s.chance.uniform(1.5, 3.6), 0
            disc(
                s, s.chance.choice(((142, 152, 52), (88, 68, 34))), spot, s.chance.uniform(0.1, 0.3)
            )
    privy = box(s, c.OLD_BOARDS, Block(0.3, 0.3, 1.3, 1.3, 1.5), c.DARK)
    props.door(s, privy, "left")
    for x, y in ((1.8, 3), (2.7, 2.4), (3.4, 1.8)):
        rising = [project((x, y, 0.2 + n * 0.22)) + (3 if n % 2 else -3) for n in range(5)]
        s.stroke((176, 200, 84), 2.2, *rising)
    props.barrel(s, 4.4, 4.2, lid=c.SOIL)


def stocks(s: Sketch) -> None:
    yard(s, GRIM, 3)
    box(s, c.masonry(c.GREY), around(1.5, 1.5, 1.15, 0.25))
    middle = project((1.5, 1.5, 1.2))
    bystander(s, project((1.4, 1.4, 0.25)), c.BLUE)
    for x, y in ((0.85, 2), (2.15, 1)):
        beam(s, c.TIMBER, 7, (x, y, 0.25), (x, y, 1.65))
    s.stroke(c.TIMBER, 25, middle - 38 - 3j, middle + 38 + 3j)
    s.stroke(c.CUT_WOOD, 20, middle - 36 - 3j, middle + 36 + 3j)
    s.stroke(c.DARK, 1.6, middle - 36 - 3j, middle + 36 + 3j)
    for offset, size in ((-21 - 2j, 4), (0j, 7), (21 + 2j, 4)):
        s.oval(c.DARK, middle + offset, size + 1.6)
        s.orb(c.SKIN, middle + offset, size)


def burning_stake(s: Sketch) -> None:
    yard(s, GRIM, 3)
    with s.on_floor():
        disc(s, (58, 50, 48), (1.5, 1.5, 0), 1.25)
    lathe(s, c.Material(c.TIMBER, 99, 0.14, 0.4), 1.5, 1.5, (0.95, 0), (0.2, 0.9))
    beam(s, c.DARK, 8, (1.5, 1.5, 0.8), (1.5, 1.5, 2.9))
    for z in (1.7, 1.85, 2):
        s.stroke(c.CREAM, 2, project((1.5, 1.5, z)) - 5, project((1.5, 1.5, z)) + 5 + 2j)
    for at in ((1.6, 1.6, 0.75), (1.2, 2.1, 0.2), (2.1, 1.2, 0.2), (2, 2, 0.1)):
        s.effect(Effect.FLAME, at)


def dungeon(s: Sketch) -> None:
    plot(s, c.paving((124, 118, 114)), Block(0, 0, 5, 5).grown(-0.1))
    walls = box(
        s, c.masonry((88, 84, 92)), Block(0.5, 0.5, 4.4, 4.2, 1.5), c.paving((100, 96, 102))
    )
    grate = around(2.45, 2.35, 1.05, 0)
    s.patch((14, 12, 16), *grate.corners(1.5))
    opening(s, (14, 12, 16), walls, "left", 0.5, (1.3, 1.25))
    for bar in range(6):
        x, y = grate.x0 + bar * 0.42, grate.y0 + bar * 0.42
        beam(s, c.GREY, 2, (x, grate.y0, 1.5), (x, grate.y1, 1.5))
        beam(s, c.GREY, 2, (grate.x0, y, 1.5), (grate.x1, y, 1.5))
        beam(s, c.GREY, 2, *[walls.on("left", 0.37 + bar * 0.052, z) for z in (0, 1.05)])
    for along in (0.3, 0.7):
        props.skull(s, project(walls.on("right", along, 0.85)), 1.4)


def stretching_rack(s: Sketch) -> None:
    yard(s, GRIM, 3)
    bed = Block(0.3, 1, 2.7, 2, 0.7, 0.5)
    for x, y, _ in bed.corners(0):
        post(s, c.DARK, x, y, 0.6, 6)
    box(s, c.TIMBER, bed, c.OLD_BOARDS)
    for x in (0.4, 2.6):
        beam(s, c.CUT_WOOD, 9, (x, 0.9, 0.85), (x, 2.1, 0.85))
    for y in (1.25, 1.75):
        beam(s, c.SKIN, 2.9, (0.45, y, 0.85), (1.2, 1.5, 0.8), (1.8, 1.5, 0.8), (2.55, y, 0.85))
    beam(s, c.WHITE, 10, (1.15, 1.5, 0.8), (1.9, 1.5, 0.8))
    s.orb(c.SKIN, project((0.98, 1.5, 0.86)), 5)
    props.wheel(s, c.RED, (2.6, 2.2, 0.85), 0.5)


def chopping_block(s: Sketch) -> None:
    yard(s, GRIM, 3)
    box(s, c.DARK, around(1.5, 1.5, 1.2, 0.3), c.planks((84, 66, 58)))
    disc(s, (160, 24, 24), (1.8, 1.9, 0.3), 0.62)
    lathe(s, c.WOOD, 1.4, 1.4, (0.55, 0.3), (0.5, 0.95), lid=c.CUT_WOOD)
    disc(s, (176, 28, 28), (1.5, 1.5, 0.95), 0.26)
    bite = project((1.4, 1.4, 0.95))
    s.stroke(c.TIMBER, 5, bite - 8 - 20j, bite + 42 - 44j)
    blade = [
        bite + point for point in (-19 - 2j, -6 - 15j, -8 - 28j, 4 - 33j, 7 - 19j, 17 - 7j, 2j)
    ]
    s.fill(c.STEEL, *blade)
    s.stroke(c.IRON, 1.5, *blade, blade[0])


def dunking_stool(s: Sketch) -> None:
    yard(s, GRIM, 5)
    with s.on_floor():
        disc(s, c.GREY, (3.1, 2.2, 0), 1.75)
        disc(s, (52, 132, 172), (3.14, 2.24, 0), 1.52)
        disc(s, (96, 174, 200), (3.3, 2, 0), 0.6)
    for foot in ((1.1, 3.2), (1.7, 3.9)):
        beam(s, c.TIMBER, 7, (*foot, 0), (1.4, 3.5, 1.4))
    beam(s, c.WOOD, 8, (0.4, 4.4, 0.7), (3.2, 1.9, 2.6))
    seat = project((3.2, 1.9, 0.75))
    s.stroke(c.DARK, 1.8, seat - 11, seat - 59j, seat + 11)
    bystander(s, seat + 8j, c.PURPLE, -1)
    s.stroke(c.CUT_WOOD, 4.5, seat - 13, seat + 11, seat + 11 - 22j)
