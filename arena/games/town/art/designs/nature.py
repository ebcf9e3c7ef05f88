"""Trees, bushes, cacti and rocks. Those that cover a tile are drawn round its middle."""

import cmath
import math

from arena.games.town.art.pen import palette as c
from arena.games.town.art.pen.palette import Colour, Vector, dim
from arena.games.town.art.pen.sketch import Sketch, circle, project, shadow_of
from arena.games.town.art.pen.solids import beam, disc, lathe, taper


def boulder(s: Sketch, colour: Colour, x: float, y: float, radius: float, top: float) -> None:
    spread = s.chance.uniform
    turn = cmath.rect(radius, spread(0, 1))
    rim = [p * turn * spread(0.8, 1.15) for p in circle(6)]
    low = [(x + p.real, y - p.imag, 0.0) for p in rim]
    high = [(x + p.real * 0.62, y - p.imag * 0.62, top * spread(0.8, 1.1)) for p in rim]
    taper(s, colour, low, high)
    s.patch(dim(colour, 1.05), *high)


def foliage(s: Sketch, colour: Colour, centre: Vector, radius: float) -> None:
    """A round mass of leaves, `radius` pixels across."""
    middle, spread = project(centre), s.chance.uniform
    s.cast_round(centre, radius / 42)
    for tone, shift, share in ((0.62, 0, 1.0), (0.92, 0.14, 0.76), (1.2, 0.32, 0.42)):
        heart = middle - complex(shift, shift * 1.1) * radius
        s.oval(dim(colour, tone), heart, radius * share * 0.8)
        for p in circle(6):
            tuft = heart + complex(p.real, p.imag * 0.85) * radius * share * spread(0.55, 0.72)
            s.oval(dim(colour, tone * spread(0.94, 1.06)), tuft, radius * share * 0.38)


def cypress(s: Sketch, x: float, y: float, top: float) -> None:
    profile = (0.16, 0.1), (0.32, top * 0.28), (0.24, top * 0.65), (0, top)
    lathe(s, c.Material((54, 112, 60), 0.2, 0.2, 0.16), x, y, *profile)


def _frond(s: Sketch, crown: Vector, towards: complex, lift: float, colour: Colour) -> None:
    x, y, z = crown
    spine = [
        (x + towards.real * t, y + towards.imag * t, z + lift * t - 0.95 * t * t)
        for t in (0, 0.2, 0.4, 0.6, 0.8, 1)
    ]
    points = [project(point) for point in spine]
    for edge, tone in ((1j, 0.74), (-1j, 1.0)):
        teeth = []
        for start, end, width in zip(points, points[1:], (3, 6.5, 7.5, 6, 3), strict=False):
            out = (
                (end - start)
                / abs(end - start)
                * width
                * (edge if end.real > start.real else -edge)
            )
            teeth += [start + out * 0.45, end + out]
        s.fill(dim(colour, tone), *teeth, *reversed(points))
    root, middle, tip = (shadow_of(spine[at]) for at in (0, 3, 5))
    s.shadow(root, middle - 4j, tip, middle + 4j)


def palm(s: Sketch, variant: int) -> None:
    s.chance.seed(variant)
    top, lean = s.chance.uniform(2.3, 3.3), s.chance.uniform(-0.32, 0.32)
    trunk = [(lean * (t / 8) ** 2, -lean * (t / 8) ** 2, top * t / 8) for t in range(9)]
    for ring in range(8):
        beam(s, dim(c.WOOD, 1.02 - ring % 2 * 0.14), 8 - ring * 0.4, *trunk[ring : ring + 2])
    for count, length, lift, colour in (
        (8, 1.0, 0.5, (58, 118, 50)),
        (6, 0.8, 1.15, (104, 162, 58)),
    ):
        turns = [math.tau * (n + s.chance.uniform(0, 0.6)) / count for n in range(count)]
        for towards in sorted(
            (cmath.rect(length, t) for t in turns), key=lambda p: p.real + p.imag
        ):
            _frond(s, trunk[-1], towards, lift, dim(colour, s.chance.uniform(0.9, 1.12)))


def stump(s: Sketch, variant: int) -> None:
    lathe(s, c.TIMBER, 0, 0, (0.24, 0), (0.18, 0.25 + variant % 2 * 0.06), lid=c.CUT_WOOD)


def bush(s: Sketch, variant: int) -> None:
    s.chance.seed(variant)
    colour = c.mix((92, 132, 60), (140, 146, 70), variant % 3 / 2)
    foliage(s, colour, (0, 0, 0.3), 12 + variant)
    for x in (-0.22, 0.24):
        foliage(s, dim(colour, 1.08), (0.1 + x, 0.1 - x, 0.16), s.chance.uniform(7, 11))


def cactus(s: Sketch, variant: int) -> None:
    s.chance.seed(variant)
    green, top = (92, 150, 88), s.chance.uniform(1, 1.6)
    for out in (-0.2, 0.2)[: 1 + (variant % 3 > 0)]:
        elbow = top * s.chance.uniform(0.3, 0.55)
        tip = out, -out, elbow + 0.45
        beam(
            s,
            green,
            6.5,
            (0, 0, elbow - 0.1),
            (out * 0.8, -out * 0.8, elbow),
            (out, -out, elbow + 0.1),
            tip,
        )
        s.orb(green, project(tip), 3.4)
    beam(s, green, 9, (0, 0, 0), (0, 0, top))
    s.orb(green if variant % 2 else c.PINK, project((0, 0, top)), 4.4)


def rock(s: Sketch, variant: int) -> None:
    s.chance.seed(variant)
    boulder(s, (182, 158, 130), -0.05, -0.05, 0.5, 0.5 + variant * 0.08)
    boulder(s, (196, 172, 140), 0.35, 0.3 - variant % 2 * 0.4, 0.22, 0.24)


def flat_rock(s: Sketch, variant: int) -> None:
    disc(s, dim((150, 130, 108), 1 + variant / 60), (0, 0, 0), 0.45)
