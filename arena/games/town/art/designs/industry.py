"""Where wood, stone, iron and pitch come from, and the market."""

from arena.games.town.art.designs import props
from arena.games.town.art.designs.goods import icon
from arena.games.town.art.designs.nature import boulder
from arena.games.town.art.designs.people import ox
from arena.games.town.art.pen import palette as c
from arena.games.town.art.pen.palette import Colour
from arena.games.town.art.pen.sketch import Sketch, project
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
    plot,
    post,
    yard,
)
from arena.games.town.art.pen.sprites import sketched
from scorer.goods import Good

QUARRY_BLOCKS = 6


def woodcutter(s: Sketch) -> None:
    yard(s, (198, 160, 104), 3)
    walls = box(s, c.LOGS, Block(0.25, 0.25, 1.85, 2.0, 1.25))
    props.door(s, walls, "left", size=0.85)
    gable_roof(s, c.planks((118, 92, 60)), c.LOGS, walls, 0.85, "y")
    for layer, count in enumerate((3, 2, 1)):
        for place in range(count):
            props.log(s, (2.2 + place * 0.3 + layer * 0.15, 0.6, 0.16 + layer * 0.28), 1.6)
    lathe(s, c.TIMBER, 1.5, 2.6, (0.28, 0), (0.25, 0.35), lid=c.CUT_WOOD)
    head = project((1.5, 2.6, 0.4))
    s.stroke(c.CUT_WOOD, 3, head - 6j, head - 20 - 18j)
    s.fill(c.STEEL, head - 6, head - 1 - 12j, head + 5 - 9j, head + 5 + 1j)


def quarry(s: Sketch, blocks: int) -> None:
    yard(s, (196, 192, 182), 6)
    rock = c.Material((232, 228, 216), 0.6, 0.9, 0.07, 0.8)
    for step in (
        Block(0.2, 0.2, 5.6, 1.3, 1.8),
        Block(0.2, 1.3, 1.3, 5.2, 1.2),
        Block(1.3, 1.3, 4.2, 2.2, 1.2),
        Block(1.3, 2.2, 2.3, 4, 0.6),
    ):
        box(s, rock, step, c.paving(rock.colour))
    props.wheel(s, c.WOOD, (4.5, 2.9, 0.8), 0.75)
    for foot in ((3, 3, 0), (4.2, 3.2, 0), (3.6, 4, 0)):
        beam(s, c.WOOD, 6, foot, (3.6, 3.4, 3.2))
    beam(s, c.WOOD, 7, (4.2, 2.6, 2.6), (2.5, 4.9, 4.1))
    beam(s, c.DARK, 1.8, (4.5, 2.9, 0.8), (4.2, 2.6, 2.6))
    beam(s, c.DARK, 1.8, (2.5, 4.9, 4.1), (2.5, 4.9, 1.9))
    box(s, c.CHALK, around(2.5, 4.9, 0.32, 1.9, 1.35), c.WHITE)
    for block in range(blocks):
        layer, place = divmod(block, 4)
        x, y = 4.7 + place % 2 * 0.7, 4.7 + place // 2 * 0.7
        box(s, c.CHALK, around(x, y, 0.3, layer * 0.5 + 0.5, layer * 0.5), c.WHITE)


def ox_tether(s: Sketch) -> None:
    yard(s, (214, 186, 112), 2)
    props.fence(s, c.WOOD, (0.15, 1.85), (0.15, 0.15), (1.85, 0.15))
    props.haystack(s, 0.65, 0.65, 0.55)
    post(s, c.TIMBER, 1.8, 0.55, 1.3, 7)
    beam(s, c.WHITE, 1.6, (1.8, 0.55, 1.1), (1.8, 0.8, 0.5), (1.7, 1.05, 0.6))
    s.paste(sketched(ox, 1, 0, False), project((1.25, 1.45, 0)), 1.15)


def iron_mine(s: Sketch) -> None:
    yard(s, (150, 96, 68), 4)
    for x, y, radius, top in ((1.4, 1.3, 1.35, 1.9), (2.9, 1.0, 0.9, 1.1), (0.8, 2.4, 0.7, 0.9)):
        boulder(s, (128, 96, 88), x, y, radius, top)
    portal = box(s, c.planks((204, 156, 96)), Block(1.2, 1.6, 2.6, 2.6, 1.35), c.BOARDS)
    opening(s, c.BLACK, portal, "left", 0.5, (0.95, 1.15))
    for x in (1.3, 2.5):
        beam(s, c.CUT_WOOD, 5, (x, 2.3, 1.35), (1.9, 2.1, 2.8))
    props.wheel(s, c.IRON, (1.9, 2.15, 2.8), 0.5)
    for x in (1.7, 2.1):
        beam(s, c.STEEL, 2, (x, 2.6, 0), (x, 3.9, 0))
    box(s, c.IRON, Block(1.6, 3.1, 2.2, 3.8, 0.55, 0.12), c.ORANGE)
    icon(s, Good.IRON, project((3.3, 2.8, 0.25)), 1.1)


def pitch_rig(s: Sketch) -> None:
    yard(s, (96, 84, 60), 4)
    with s.on_floor():
        disc(s, (18, 16, 22), (2, 2, 0), 1.65)
        disc(s, (78, 72, 108), (1.5, 2.7, 0), 0.2)
    feet, head = around(1.8, 1.8, 0.95, 0).corners(0), around(1.8, 1.8, 0.2, 0).corners(3)
    beam(s, c.GREY, 1.6, (1.8, 1.8, 3), (1.8, 1.8, 1))
    props.jar(s, c.IRON, (1.8, 1.8, 0.5), within=c.BLACK)
    for foot, top in zip(feet, head, strict=True):
        beam(s, c.WOOD, 5, foot, top)
    for reach, z in ((0.62, 1.3), (0.38, 2.25)):
        beam(s, c.WOOD, 4, *around(1.8, 1.8, reach, 0).corners(z)[:3])
    box(s, c.BOARDS, around(1.8, 1.8, 0.36, 3.1, 2.95))
    box(s, c.TIMBER, Block(2.9, 1.6, 3.85, 3.85, 0.2), c.BOARDS)
    for y in (2.1, 2.75, 3.4):
        props.barrel(s, 3.4, y, 0.2, c.BLACK)


def _stall(s: Sketch, x: float, y: float, cloth: Colour, *wares: Good) -> None:
    room = around(x, y, 0.85, 1.5)
    for corner_x, corner_y, _ in room.corners(0):
        post(s, c.TIMBER, corner_x, corner_y, 1.5, 4)
    for place, good in enumerate(wares):
        props.basket(s, good, x - 0.4 + place * 0.8, y + 0.85)
    hip_roof(s, c.striped(cloth), room, 0.9)


def marketplace(s: Sketch) -> None:
    plot(s, c.FLAGSTONES, Block(0, 0, 5, 5))
    plot(s, c.GOLD, Block(2.8, 2.9, 4.7, 4.6))
    plot(s, (150, 44, 56), Block(2.95, 3.05, 4.55, 4.45))
    _stall(s, 1.2, 1.2, c.GOLD)
    _stall(s, 3.75, 1.2, c.BLUE, Good.CHEESE, Good.BREAD)
    _stall(s, 1.2, 3.65, c.RED, Good.APPLES, Good.HOPS)
    props.barrel(s, 4.3, 3.2)
    props.jar(s, c.TEAL, (3.4, 3.6, 0))
    props.jar(s, c.ORANGE, (4, 4.1, 0))
