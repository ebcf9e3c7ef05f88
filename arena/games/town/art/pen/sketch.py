"""A picture as a list of flat polygons, good for any scale.

A point on the picture is a complex number: pixels across and down at zoom 1 on the 1920 screen,
from the back corner of the footprint. What is drawn later covers what was drawn earlier, so a
design works from the back to the front.
"""

import cmath
import enum
import functools
import itertools
import math
import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from arena.games.town.art.pen.palette import Colour, Finish, Material, Vector, dim, lit

HALF, ROW, RISE = 32, 16, 32  # pixels for one unit of x - y, of x + y, and of z

Outline = Sequence[complex]

SHADOW = (14, 8, 14, 92)  # red, green and blue, already multiplied by the alpha that follows


class Effect(enum.Enum):
    """Something that moves, and is drawn over a still picture."""

    SMOKE = enum.auto()  # only while the building is busy
    FLAME = enum.auto()
    FLAG = enum.auto()


def project(point: Vector) -> complex:
    x, y, z = point
    return complex((x - y) * HALF, (x + y) * ROW - z * RISE)


def shadow_of(point: Vector) -> complex:
    x, y, z = point
    return project((x + 0.46 * z, y - 0.30 * z, 0))


def normal_of(a: Vector, b: Vector, c: Vector) -> Vector:
    """Points at the viewer when `a` to `b` is a bottom edge seen from left to right."""
    ux, uy, uz = c[0] - a[0], c[1] - a[1], c[2] - a[2]
    vx, vy, vz = b[0] - a[0], b[1] - a[1], b[2] - a[2]
    return uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx


@functools.cache
def circle(corners: int) -> tuple[complex, ...]:
    return tuple(cmath.rect(1, math.tau * corner / corners) for corner in range(corners))


class Polygons:
    """Kept in three flat lists, so that all the corners can be scaled at once."""

    def __init__(self) -> None:
        self.colours: list[tuple[int, ...]] = []
        self.counts: list[int] = []  # of each polygon's corners
        self.corners: list[complex] = []

    def add(self, colour: tuple[int, ...], outline: Outline) -> None:
        self.colours.append(colour)
        self.counts.append(len(outline))
        self.corners += outline

    def paste(self, other: "Polygons", at: complex, size: float) -> None:
        self.colours += other.colours
        self.counts += other.counts
        self.corners += [at + corner * size for corner in other.corners]


class Sketch:
    def __init__(self) -> None:
        self.floor = Polygons()  # lies under shadows, and under anyone walking there
        self.shadows = Polygons()
        self.upright = Polygons()
        self.effects: list[tuple[Effect, complex]] = []
        self.chance = random.Random(0)  # the same design always gives the same picture
        self.outlined = True
        self._layer = self.upright

    @contextmanager
    def on_floor(self) -> Iterator[None]:
        self._layer = self.floor
        yield
        self._layer = self.upright

    def fill(self, colour: Colour, *outline: complex) -> None:
        self._layer.add(colour, outline)

    def shadow(self, *outline: complex) -> None:
        self.shadows.add(SHADOW, outline)

    def stroke(self, colour: Colour, width: float, *path: complex) -> None:
        for start, end in itertools.pairwise(path):
            side = (end - start) / (abs(end - start) or 1) * 0.5j * width
            self.fill(colour, start + side, end + side, end - side, start - side)

    def oval(self, colour: Colour, centre: complex, across: float, down: float = 0) -> None:
        """Given by its two radii, or by one if it is round."""
        down = down or across
        rim = circle(8 if across < 5 else 18)
        self.fill(colour, *[centre + complex(p.real * across, p.imag * down) for p in rim])

    def orb(self, colour: Colour, centre: complex, across: float, down: float = 0) -> None:
        """An oval shaded to look round."""
        down = down or across
        sunward = complex(-across, -down)
        self.oval(dim(colour, 0.7), centre, across, down)
        self.oval(colour, centre + sunward * 0.13, across * 0.8, down * 0.8)
        self.oval(dim(colour, 1.18), centre + sunward * 0.3, across * 0.42, down * 0.42)

    def paste(self, other: "Sketch", at: complex, size: float = 1) -> None:
        self._layer.paste(other.upright, at, size)

    def patch(self, colour: Colour, *corners: Vector) -> None:
        """A polygon in space, unlit."""
        self.fill(colour, *map(project, corners))

    def cast(self, *corners: Vector) -> None:
        self.shadow(*map(shadow_of, corners))

    def cast_round(self, centre: Vector, radius: float) -> None:
        middle, reach = shadow_of(centre), radius * HALF * math.sqrt(2)
        self.shadow(*[middle + complex(p.real, p.imag / 2) * reach for p in circle(12)])

    def effect(self, effect: Effect, at: Vector) -> None:
        self.effects.append((effect, project(at)))

    def face(self, finish: Finish, a: Vector, b: Vector, c: Vector, d: Vector) -> None:
        """A lit face and its shadow: bottom left, bottom right, top right, top left."""
        if c[2] > 0.15:
            self.cast(a, b, c, d)
        normal = normal_of(a, b, d)
        if sum(normal) <= 0:  # turned away
            return
        corners = project(a), project(b), project(c), project(d)
        if isinstance(finish, Material):
            courses = max(1, round(math.dist(a, d) / finish.course))
            pieces = max(1, round(math.dist(a, b) / finish.piece))
            self._lay(finish, normal, corners, courses, pieces)
        else:
            self.fill(lit(finish, normal), *corners)

    def _lay(
        self, material: Material, normal: Vector, corners: Outline, courses: int, pieces: int
    ) -> None:
        a, b, c, d = corners
        colour, chance = lit(material.colour, normal), self.chance.random
        self.fill(dim(colour, material.seam), a, b, c, d)
        for course in range(courses):
            low, high = (course + 0.18 * (material.seam < 1)) / courses, (course + 1) / courses
            left, right = a + (d - a) * low, b + (c - b) * low
            top_left, top_right = a + (d - a) * high, b + (c - b) * high
            # Less of the sky reaches the foot of a wall.
            tone = dim(colour, 0.9 + 0.1 * high) if normal[0] or normal[1] else colour
            self.fill(tone, left, right, top_right, top_left)
            along, top_along = (right - left) / pieces, (top_right - top_left) / pieces
            for piece in range(pieces):
                if material.stripe and piece % 2:
                    own = lit(material.stripe, normal)
                elif material.mottle and (courses == 1 or chance() < 0.5):
                    own = dim(tone, 1 + material.mottle * (2 * chance() - 1.1))
                else:
                    continue
                start = piece + course % 2 / 2
                end = min(start + 1, pieces)
                self.fill(
                    own,
                    left + along * start,
                    left + along * end,
                    top_left + top_along * end,
                    top_left + top_along * start,
                )
