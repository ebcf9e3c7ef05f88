"""Small things that many buildings have."""

import itertools

from arena.games.town.art.designs.goods import icon
from arena.games.town.art.pen import palette as c
from arena.games.town.art.pen.palette import Colour, Finish, Vector, dim
from arena.games.town.art.pen.sketch import Effect, Sketch, project
from arena.games.town.art.pen.solids import Block, Side, around, beam, box, lathe, opening, post
from scorer.goods import Good

Spot = tuple[float, float]


def door(s: Sketch, walls: Block, side: Side, along: float = 0.5, size: float = 1) -> None:
    opening(s, (116, 72, 40), walls, side, along, (0.62 * size, 1.15 * size))
    beam(s, c.DARK, 0.8, *[walls.on(side, along, walls.base + z * size) for z in (0, 1.15)])


def windows(s: Sketch, walls: Block, side: Side, sill: float, *alongs: float) -> None:
    for along in alongs:
        opening(s, (52, 44, 54), walls, side, along, (0.28, 0.5), sill)


def battlements(s: Sketch, finish: Finish, walls: Block, count: int) -> None:
    """`count` merlons along each edge of a flat roof."""
    x0, y0, x1, y1, top, _ = walls
    width = (x1 - x0) / (2 * count - 1)
    for i, j in sorted(itertools.product(range(count), repeat=2), key=sum):
        if {i, j} & {0, count - 1}:
            x, y = x0 + 2 * i * width, y0 + (y1 - y0 - width) * j / (count - 1)
            box(s, finish, Block(x, y, x + width, y + width, top + 0.36, top))


def terrace(s: Sketch, walls: Block, floor: Colour) -> None:
    """A flat roof, sunk behind its parapet."""
    inner = walls.grown(-0.2)
    s.patch(dim(floor, 0.72), *inner.corners(walls.top))
    s.patch(floor, *inner._replace(x0=inner.x0 + 0.14, y0=inner.y0 + 0.14).corners(walls.top))


def half_timber(s: Sketch, walls: Block, bays: int) -> None:
    sides: tuple[Side, Side] = "left", "right"
    for side in sides:
        beam(s, c.TIMBER, 2.8, walls.on(side, 0, walls.base), walls.on(side, 1, walls.base))
        for bay in range(bays + 1):
            beam(
                s,
                c.TIMBER,
                2.8,
                walls.on(side, bay / bays, walls.base),
                walls.on(side, bay / bays, walls.top),
            )


def awning(s: Sketch, cloth: Finish, walls: Block, side: Side, z: float, depth: float) -> None:
    low = [walls.on(side, along, z - 0.35, depth) for along in (0.08, 0.92)]
    for x, y, top in low:
        post(s, c.TIMBER, x, y, top, 3.5)
    s.face(cloth, low[0], low[1], walls.on(side, 0.92, z), walls.on(side, 0.08, z))


def chimney(s: Sketch, finish: Finish, stack: Block) -> None:
    box(s, finish, stack)
    s.patch(c.BLACK, *stack.grown(-0.08).corners(stack.top))
    s.effect(Effect.SMOKE, ((stack.x0 + stack.x1) / 2, (stack.y0 + stack.y1) / 2, stack.top))


def trade_sign(s: Sketch, good: Good, at: Vector, size: float = 1) -> None:
    """A shield on the ridge that shows what is made or sold here."""
    foot = project(at)
    shield = (-19 - 19j, -21j, 19 - 19j, 19 + 7j, 12 + 17j, 23j, -12 + 17j, -19 + 7j)
    middle = foot - 19j * size
    for colour, share in ((c.TIMBER, 1.1), ((252, 240, 208), 0.96)):
        s.fill(colour, *[middle + point * share * size for point in shield])
    icon(s, good, middle - 1j, 0.78 * size)


def cross(s: Sketch, at: Vector, size: float = 1) -> None:
    foot = project(at)
    for colour, width in ((c.TIMBER, 5.5), (c.GOLD, 3)):
        s.stroke(colour, width * size, foot, foot - 26j * size)
        s.stroke(colour, width * size, foot + (-8 - 17j) * size, foot + (8 - 17j) * size)


def barrel(s: Sketch, x: float, y: float, z: float = 0, lid: Colour = c.CUT_WOOD) -> None:
    lathe(s, c.WOOD, x, y, (0.23, z), (0.29, z + 0.24))
    lathe(s, c.IRON, x, y, (0.29, z + 0.24), (0.29, z + 0.32))
    lathe(s, c.WOOD, x, y, (0.29, z + 0.32), (0.23, z + 0.62), lid=lid)


def jar(s: Sketch, clay: Colour, at: Vector, size: float = 1, within: Colour = c.DARK) -> None:
    x, y, z = at
    curve = (0.14, 0), (0.27, 0.22), (0.27, 0.38), (0.16, 0.54), (0.2, 0.62)
    lathe(s, clay, x, y, *[(out * size, z + up * size) for out, up in curve], lid=within)


def basket(s: Sketch, good: Good, x: float, y: float, z: float = 0) -> None:
    box(s, c.WOOD, around(x, y, 0.27, z + 0.28, z), c.DARK)
    for offset in (-7 - 3j, 7 - 3j, 1j):
        icon(s, good, project((x, y, z + 0.36)) + offset, 0.42)


def log(s: Sketch, start: Vector, length: float) -> None:
    """Lying along y, with its sawn end towards the viewer."""
    x, y, z = start
    beam(s, (138, 90, 50), 11, start, (x, y + length, z))
    s.oval(c.CUT_WOOD, project((x, y + length, z)), 5, 5.6)


def haystack(s: Sketch, x: float, y: float, size: float) -> None:
    curve = (1, 0), (0.95, 0.6), (0.6, 1.2), (0, 1.55)
    lathe(s, c.thatch(c.STRAW), x, y, *[(out * size, up * size) for out, up in curve])


def fence(s: Sketch, colour: Colour, *path: Spot) -> None:
    for (x0, y0), (x1, y1) in itertools.pairwise(path):
        for z in (0.22, 0.48):
            beam(s, dim(colour, 0.9), 2.2, (x0, y0, z), (x1, y1, z))
        bays = max(1, round(abs(x1 - x0) + abs(y1 - y0)))
        for bay in range(bays + 1):
            post(s, colour, x0 + (x1 - x0) * bay / bays, y0 + (y1 - y0) * bay / bays, 0.62, 3.5)


def wheel(s: Sketch, colour: Colour, hub: Vector, radius: float) -> None:
    """Facing left."""
    x, y, z = hub
    turns = [1j ** (step / 3) * radius for step in range(13)]
    rim = [(x + turn.real, y, z + turn.imag) for turn in turns]
    for spoke in range(0, 6, 2):
        beam(s, dim(colour, 0.8), 2, rim[spoke], rim[spoke + 6])
    beam(s, colour, 4, *rim)


def skull(s: Sketch, at: complex, size: float = 1) -> None:
    s.oval(c.WHITE, at, 6 * size, 5.5 * size)
    s.stroke(c.WHITE, 6 * size, at, at + 8j * size)
    for eye in (-2.5, 2.5):
        s.oval(c.BLACK, at + eye * size, 1.5 * size)
