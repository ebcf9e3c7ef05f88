"""Homes, churches, the apothecary and water."""

from arena.games.town.art.designs import props
from arena.games.town.art.designs.nature import cypress, foliage
from arena.games.town.art.pen import palette as c
from arena.games.town.art.pen.palette import Colour, Finish
from arena.games.town.art.pen.sketch import Sketch, project
from arena.games.town.art.pen.solids import (
    Block,
    Side,
    around,
    beam,
    box,
    disc,
    dome,
    gable_roof,
    hip_roof,
    lathe,
    opening,
    plot,
    post,
    yard,
)

HOVEL_CLOTHS = ((180, 66, 52), (70, 104, 160), c.TEAL, (214, 132, 56))


def hovel(s: Sketch, variant: int) -> None:
    yard(s, c.DUST, 4)
    walls = c.plaster(c.mix((228, 184, 132), (240, 214, 170), variant % 3 / 2))
    house = box(s, walls, Block(0.35, 0.35, 3.4, 2.85, 1.55))
    props.terrace(s, house, (204, 166, 120))
    for colour, inset in ((HOVEL_CLOTHS[variant - 1], 0), (c.CREAM, 0.1), (c.RUST, 0.18)):
        s.patch(colour, *Block(2.25, 1, 3, 2.3).grown(-inset).corners(1.55))
    loft = box(s, walls, Block(0.35, 0.35, 1.9, 1.9, 2.55, 1.55))
    props.terrace(s, loft, (204, 166, 120))
    props.windows(s, loft, "left", 0.25, 0.5)
    props.door(s, loft, "right", size=0.65)
    for along in (0.15, 0.38, 0.62, 0.85):
        beam(s, c.TIMBER, 4, house.on("right", along, 1.25), house.on("right", along, 1.25, 0.22))
    props.windows(s, house, "right", 0.45, 0.3, 0.7)
    props.windows(s, house, "left", 0.55, 0.84)
    props.door(s, house, "left", 0.33)
    props.awning(
        s,
        c.striped(HOVEL_CLOTHS[variant], c.CREAM)._replace(piece=0.24),
        house._replace(x1=2.3),
        "left",
        1.4,
        0.7,
    )
    if variant % 2:
        foliage(s, c.LEAF, (3, 3.3, 0.8), 12)
    props.jar(s, c.RUST, (3, 3.3, 0))


def _stained_glass(s: Sketch, walls: Block, side: Side, count: int) -> None:
    height = walls.top - walls.base
    for bay in range(count):
        opening(
            s, (70, 104, 180), walls, side, (bay + 0.5) / count, (0.42, height * 0.45), height * 0.3
        )


def _nave(s: Sketch, stone: Finish, roof: Finish, room: Block, rise: float) -> None:
    box(s, stone, room)
    _stained_glass(s, room, "right", round((room.y1 - room.y0) / 1.3))
    gable_roof(s, roof, stone, room, rise, "y")


def _steeple(s: Sketch, stone: Finish, roof: Finish, shaft: Block, rise: float) -> None:
    box(s, stone, shaft)
    sides: tuple[Side, Side] = "left", "right"
    for side in sides:
        opening(s, c.BLACK, shaft, side, 0.5, (0.7, 1.1), shaft.top - 1.6)
        s.orb(c.GOLD, project(shaft.on(side, 0.5, shaft.top - 1.15)), 5, 6)
    hip_roof(s, roof, shaft, rise)
    props.cross(
        s, ((shaft.x0 + shaft.x1) / 2, (shaft.y0 + shaft.y1) / 2, shaft.top + rise - 0.1), 1.2
    )


def _rose_window(s: Sketch, at: complex, radius: float) -> None:
    for colour, share in ((c.DARK, 1.15), (c.BLUE, 1), (c.RED, 0.6), (c.GOLD, 0.28)):
        s.oval(colour, at, radius * share * 0.85, radius * share)


def chapel(s: Sketch) -> None:
    plot(s, c.FLAGSTONES, Block(0, 0, 6, 6).grown(-0.1))
    room = Block(1.3, 0.7, 4.4, 5, 2.1)
    _nave(s, c.WHITEWASH, c.tiling((70, 122, 196)), room, 1.6)
    props.door(s, room, "left", size=1.3)
    _rose_window(s, project(room.on("left", 0.5, 2.4)), 10)
    props.cross(s, room.on("left", 0.5, 3.7), 1.4)
    cypress(s, 0.6, 5.3, 2)
    cypress(s, 5.3, 5.3, 2)


def church(s: Sketch) -> None:
    plot(s, c.FLAGSTONES, Block(0, 0, 9, 9).grown(-0.1))
    _nave(s, c.SANDSTONE, c.TERRACOTTA, Block(2, 0.6, 6.8, 6.6, 2.8), 2)
    tower = Block(3.2, 6.2, 5.6, 8.4, 5.6)
    _steeple(s, c.SANDSTONE, c.TERRACOTTA, tower, 2.4)
    props.door(s, tower, "left", size=1.6)
    _rose_window(s, project(tower.on("left", 0.5, 2.9)), 12)
    for y in (1.5, 4, 6.5):
        cypress(s, 8.1, y, 2.2)


def _cornice(s: Sketch, walls: Block, z: float) -> None:
    beam(s, (190, 176, 150), 2.9, *walls.corners(z)[:3])


def cathedral(s: Sketch) -> None:
    plot(s, c.FLAGSTONES._replace(course=1, piece=1), Block(0, 0, 13, 13).grown(-0.1))
    stone = c.LIMESTONE._replace(course=0.45, piece=0.9)
    slate = c.tiling((92, 110, 152))._replace(course=0.45, piece=0.5)
    crossing = box(s, stone, Block(3.6, 0.6, 9.2, 5.8, 5.4), c.FLAGSTONES)
    _cornice(s, crossing, 5.2)
    lathe(s, c.striped(c.WHITE, (110, 124, 164)), 6.4, 3.2, (2.2, 5.4), (2.2, 6.3))
    dome(s, (240, 184, 56), (6.4, 3.2, 6.3), 2.35, 2.7)
    props.cross(s, (6.4, 3.2, 8.9), 1.6)
    transept = box(s, stone, Block(crossing.x1, 1.2, 12.4, 5.2, 3.2))
    _stained_glass(s, transept, "left", 2)
    _stained_glass(s, transept, "right", 3)
    gable_roof(s, slate, stone, transept, 1.6)
    _belfry(s, stone, 2.9)
    nave = Block(3.8, 5.8, 9, 12.2, 3.6)
    _nave(s, stone, slate, nave, 2.1)
    for along, size in ((0.17, 1.2), (0.5, 1.9), (0.83, 1.2)):
        props.door(s, nave, "left", along, size)
    _rose_window(s, project(nave.on("left", 0.5, 3.5)), 25)
    _belfry(s, stone, 9.9)
    for x, y in ((12, 7), (12, 9.5), (1, 12)):
        cypress(s, x, y, 2.4)


def _belfry(s: Sketch, stone: Finish, x: float) -> None:
    shaft = around(x, 11.4, 0.9, 6.4)
    _steeple(s, stone, c.tiling((240, 184, 56)), shaft, 3)
    for z in (2.2, 4.4):
        _cornice(s, shaft, z)
    props.windows(s, shaft, "left", 3, 0.5)
    props.windows(s, shaft, "right", 3, 0.5)


def _flask(s: Sketch, foot: complex, colour: Colour, size: float) -> None:
    s.stroke(c.STEEL, size * 0.6, foot - size * 1j, foot - size * 2.7j)
    s.stroke(c.TIMBER, size * 0.7, foot - size * 2.6j, foot - size * 3j)
    s.orb(colour, foot - size * 1j, size)


def apothecary(s: Sketch) -> None:
    yard(s, c.DUST, 6)
    house = box(s, c.WHITEWASH, Block(0.5, 0.5, 4.3, 4.1, 2.1))
    props.terrace(s, house, (214, 204, 180))
    dome(s, (70, 168, 96), (2.3, 2.2, 2.1), 1.35, 1.5)
    props.door(s, house, "left", 0.3, 1.15)
    props.windows(s, house, "left", 0.9, 0.65, 0.85)
    emblem = project(house.on("right", 0.5, 1.2))
    s.stroke((30, 140, 70), 11, emblem - 19j, emblem + 19j)
    s.stroke((30, 140, 70), 11, emblem - 16 + 8j, emblem + 16 - 8j)
    plot(s, c.SOIL, Block(4.7, 0.6, 5.7, 5.6))
    for y in range(5):
        foliage(s, (c.LAWN, (150, 110, 190))[y % 2], (5.2, 1.1 + y, 0.2), 11)
    box(s, c.BOARDS, Block(2.2, 4.8, 4.3, 5.5, 0.5))
    for x, colour in ((2.5, c.RED), (3.25, c.PURPLE), (4, c.LIME)):
        _flask(s, project((x, 5.15, 0.5)), colour, 8)


def well(s: Sketch) -> None:
    with s.on_floor():
        disc(s, c.FLAGSTONES.colour, (1.5, 1.5, 0), 1.4)
    post(s, c.TIMBER, 0.6, 1.5, 2.1, 6)
    lathe(s, c.masonry(c.GREY), 1.5, 1.5, (0.85, 0), (0.85, 0.65), lid=c.CHALK)
    disc(s, (40, 104, 156), (1.5, 1.5, 0.65), 0.62)
    beam(s, c.WOOD, 6, (0.6, 1.5, 1.6), (2.4, 1.5, 1.6))
    beam(s, c.CREAM, 1.6, (1.5, 1.5, 1.6), (1.5, 1.5, 0.8))
    post(s, c.TIMBER, 2.4, 1.5, 2.1, 6)
    gable_roof(s, c.TERRACOTTA, c.BOARDS, Block(0.6, 1.15, 2.4, 1.85, 2.15), 0.5)


def water_pot(s: Sketch) -> None:
    plot(s, c.FLAGSTONES, Block(0, 0, 4, 4).grown(-0.1))
    clay = (200, 112, 66)
    lathe(s, clay, 1.8, 1.8, (0.75, 0), (1.2, 0.55), (1.33, 1))
    lathe(s, c.CREAM, 1.8, 1.8, (1.33, 1), (1.32, 1.2))
    lathe(s, clay, 1.8, 1.8, (1.32, 1.2), (1.15, 1.65), (0.9, 1.9), (1.05, 2.1))
    disc(s, c.WATER, (1.8, 1.8, 2.1), 0.86)
    disc(s, (150, 214, 228), (1.55, 1.8, 2.1), 0.24)
    for x, y in ((3.5, 1.9), (1.9, 3.5), (3.3, 3.3)):
        props.barrel(s, x, y, lid=c.WATER)
