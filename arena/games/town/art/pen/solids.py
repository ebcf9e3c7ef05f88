"""The solids that everything is built from."""

import itertools
from collections.abc import Sequence
from typing import Literal, NamedTuple

from arena.games.town.art.pen.palette import DARK, Colour, Finish, Material, Vector, dim
from arena.games.town.art.pen.sketch import HALF, RISE, ROW, Sketch, circle, project, shadow_of

Axis = Literal["x", "y"]
Side = Literal["left", "right"]  # the two walls that can be seen


def colour_of(finish: Finish) -> Colour:
    return finish.colour if isinstance(finish, Material) else finish


class Block(NamedTuple):
    """The room that a box takes up."""

    x0: float
    y0: float
    x1: float
    y1: float
    top: float = 0
    base: float = 0

    def corners(self, z: float) -> list[Vector]:
        """Left, front, right and back, as seen on screen."""
        x0, y0, x1, y1, *_ = self
        return [(x0, y1, z), (x1, y1, z), (x1, y0, z), (x0, y0, z)]

    def grown(self, by: float) -> "Block":
        return Block(self.x0 - by, self.y0 - by, self.x1 + by, self.y1 + by, self.top, self.base)

    def above(self, height: float) -> "Block":
        return self._replace(base=self.top, top=self.top + height)

    def on(self, side: Side, along: float, z: float, out: float = 0) -> Vector:
        """A point of a wall. `along` runs from 0 to 1, from left to right."""
        if side == "left":
            return self.x0 + (self.x1 - self.x0) * along, self.y1 + out, z
        return self.x1 + out, self.y1 - (self.y1 - self.y0) * along, z


def around(x: float, y: float, reach: float, top: float, base: float = 0) -> Block:
    return Block(x - reach, y - reach, x + reach, y + reach, top, base)


def taper(s: Sketch, finish: Finish, low: Sequence[Vector], high: Sequence[Vector]) -> None:
    """The faces between two rings of corners."""
    for corner in range(-len(low) // 2, len(low) // 2):  # the far side first
        s.face(finish, low[corner], low[corner + 1], high[corner + 1], high[corner])


def box(s: Sketch, finish: Finish, block: Block, lid: Finish | None = None) -> Block:
    high = block.corners(block.top)
    taper(s, finish, block.corners(block.base), high)
    s.face(lid or colour_of(finish), *high)
    # A darker contour and a bright rim tell a box from another of its colour behind it.
    left, front, right, back = map(project, high)
    down, colour = (block.top - block.base) * RISE * 1j, colour_of(finish)
    s.stroke(dim(colour, 0.68), 0.4, left + down, left, back, right, right + down)
    s.stroke(dim(colour, 1.1), 0.4, left, front, right)
    return block


def hip_roof(s: Sketch, finish: Finish, walls: Block, rise: float, eave: float = 0.2) -> None:
    """Slopes on all four sides: a pyramid, if the walls are square."""
    _shade_under_eave(s, walls, eave)
    eaves = walls.grown(eave)
    ridge = eaves.grown(-min(eaves.x1 - eaves.x0, eaves.y1 - eaves.y0) / 2)
    low, high = eaves.corners(walls.top), ridge.corners(walls.top + rise)
    taper(s, finish, low, high)
    s.stroke(dim(colour_of(finish), 1.12), 2, *map(project, (low[1], high[1], high[3])))


def gable_roof(
    s: Sketch, finish: Finish, gable: Finish, walls: Block, rise: float, ridge: Axis = "x"
) -> None:
    eaves, peak = walls.grown(0.2), walls.top + rise
    left, front, right, back = eaves.corners(walls.top - 0.08)
    side: Side = "right" if ridge == "x" else "left"
    apex, near = walls.on(side, 0.5, peak), eaves.on(side, 0.5, peak)
    if ridge == "x":
        far, verge = (eaves.x0, near[1], peak), (front, near, right)
        hidden, seen = (right, back, far, near), (left, front, near, far)
    else:
        far, verge = (near[0], eaves.y0, peak), (left, near, front)
        hidden, seen = (back, left, near, far), (front, right, far, near)
    s.face(gable, walls.on(side, 0, walls.top), walls.on(side, 1, walls.top), apex, apex)
    s.face(finish, *hidden)
    s.face(finish, *seen)
    s.stroke(dim(colour_of(finish), 0.5), 3, *map(project, verge))
    s.stroke(dim(colour_of(finish), 0.5), 2, *map(project, seen[:2]))
    s.stroke(dim(colour_of(finish), 1.15), 3, project(far), project(near))


def _shade_under_eave(s: Sketch, walls: Block, eave: float) -> None:
    s.stroke(DARK, 3, *map(project, walls.grown(eave * 0.8).corners(walls.top - 0.05)[:3]))


def lathe(
    s: Sketch,
    finish: Finish,
    x: float,
    y: float,
    *profile: tuple[float, float],
    lid: Finish | None = None,
) -> None:
    """Anything round. The profile gives radius and z, from the bottom up."""
    rim = circle(20 if max(radius for radius, _ in profile) > 0.5 else 10)
    rings = [[(x + r * p.real, y - r * p.imag, z) for p in rim] for r, z in profile]
    for low, high in itertools.pairwise(rings):
        taper(s, finish, low, high)
    if profile[-1][0] > 0:
        s.patch(colour_of(lid or finish), *rings[-1])
        s.cast(*rings[-1])


def dome(s: Sketch, finish: Finish, centre: Vector, radius: float, rise: float) -> None:
    x, y, z = centre
    curve = ((1, 0), (0.98, 0.25), (0.86, 0.52), (0.62, 0.76), (0.3, 0.92), (0, 1))
    lathe(s, finish, x, y, *[(radius * out, z + rise * up) for out, up in curve])


def beam(s: Sketch, colour: Colour, width: float, *path: Vector) -> None:
    """A pole, rail or rope, `width` pixels thick."""
    points = [project(point) for point in path]
    if width < 3:
        s.stroke(colour, width, *points)
        return
    s.stroke(dim(colour, 0.66), width, *points)
    s.stroke(colour, width / 2, *[point - complex(width, width) / 5 for point in points])
    spread = width / 3 * 1j
    for start, end in itertools.pairwise(map(shadow_of, path)):
        s.shadow(start - spread, end - spread, end + spread, start + spread)


def post(s: Sketch, colour: Colour, x: float, y: float, top: float, width: float = 5) -> None:
    beam(s, colour, width, (x, y, 0), (x, y, top))


def disc(s: Sketch, colour: Colour, centre: Vector, radius: float) -> None:
    """A level circle."""
    s.oval(colour, project(centre), radius * HALF * 1.414, radius * ROW * 1.414)


def opening(
    s: Sketch,
    colour: Colour,
    walls: Block,
    side: Side,
    along: float,
    size: tuple[float, float],
    sill: float = 0,
) -> None:
    """An arched door or window, by its width and height."""
    foot = project(walls.on(side, along, walls.base + sill))
    across = complex(HALF, ROW if side == "left" else -ROW) / 2
    for tone, margin in ((dim(colour, 0.55), 0.1), (colour, 0)):
        width, height = size[0] + margin, size[1] + margin * 0.6
        spring = foot - (height - width / 2) * RISE * 1j
        arch = [spring + (across * p.real - p.imag * ROW * 1j) * width for p in circle(12)[:7]]
        s.fill(tone, foot - across * width, foot + across * width, *arch)


def plot(s: Sketch, finish: Finish, area: Block) -> None:
    """Level ground with straight edges."""
    with s.on_floor():
        s.face(finish, *area.corners(0))


def yard(s: Sketch, colour: Colour, side: float) -> None:
    """Trodden ground with a ragged edge, under a whole footprint."""
    spread = s.chance.uniform
    corners = Block(0, 0, side, side).grown(-0.1).corners(0)
    edge = [
        project(a) + (project(b) - project(a)) * step / 10 + complex(spread(-3, 3), spread(-2, 2))
        for a, b in itertools.pairwise([*corners, corners[0]])
        for step in range(1, 10)
    ]
    with s.on_floor():
        s.fill(colour, *edge)
        for _ in range(int(side * 6)):
            spot = spread(0.4, side - 0.4), spread(0.4, side - 0.4), 0
            disc(s, dim(colour, spread(0.92, 1.07)), spot, spread(0.06, 0.26))
