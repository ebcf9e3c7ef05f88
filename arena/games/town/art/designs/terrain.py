"""What is painted into the ground. Each is drawn round the origin, in several variants."""

import cmath

from arena.games.town.art.designs.nature import boulder
from arena.games.town.art.pen.palette import GOLD, WHITE, Colour, Material, dim
from arena.games.town.art.pen.sketch import Sketch, circle
from arena.games.town.art.pen.solids import disc, taper

STRATA = ((164, 114, 80), (180, 128, 86), (194, 142, 94), (206, 158, 106))  # from the foot up


def _spots(s: Sketch, variant: int, count: int, reach: float = 18) -> list[complex]:
    """From the back to the front."""
    s.chance.seed(variant)
    s.outlined = False
    spots = [complex(s.chance.uniform(-1, 1), s.chance.uniform(-0.5, 0.5)) for _ in range(count)]
    return sorted((spot * reach for spot in spots), key=lambda spot: spot.imag)


def _crests(s: Sketch, variant: int, count: int, light: Colour, dark: Colour | None) -> None:
    for spot in _spots(s, variant, count, 24):
        half = s.chance.uniform(9, 22)
        if dark:
            s.fill(dark, spot - half, spot - 2j, spot + half + 2j, spot - 0.8j)
        s.fill(light, spot - half - 1j, spot - 3.4j, spot + half + 1j, spot - 2.8j)


def ripples(s: Sketch, variant: int) -> None:
    _crests(s, variant, 3, (234, 206, 152), (210, 174, 120))


def waves(s: Sketch, variant: int) -> None:
    _crests(s, variant, 1 + variant % 2, (128, 198, 214), None)


def pebbles(s: Sketch, variant: int) -> None:
    for spot in _spots(s, variant, 2 + variant % 3):
        size = s.chance.uniform(1.5, 4)
        s.oval((176, 140, 98), spot + 2 + 1j, size * 1.2, size * 0.6)
        s.orb((206, 182, 146), spot, size, size * 0.7)


def _blades(s: Sketch, variant: int, colour: Colour) -> None:
    for spot in _spots(s, variant, 3):
        for lean in (-4, 0, 4):
            tip = spot + complex(lean, -s.chance.uniform(4, 9))
            s.fill(dim(colour, 1 - lean * 0.05), spot + lean / 3 - 0.6, tip, spot + lean / 3 + 0.6)


def tufts(s: Sketch, variant: int) -> None:
    _blades(s, variant, (96, 146, 56))
    if variant == 0:
        for spot in _spots(s, 9, 3):
            s.oval(s.chance.choice((WHITE, GOLD)), spot, 1.3)


def dry_tufts(s: Sketch, variant: int) -> None:
    _blades(s, variant, (142, 140, 68))


def slabs(s: Sketch, variant: int) -> None:
    for spot in _spots(s, variant, 2, 0.4):
        size = s.chance.uniform(0.14, 0.26 + variant * 0.08)
        colour = dim((216, 210, 196), s.chance.uniform(0.88, 1.04))
        disc(s, (150, 138, 122), (spot.real + 0.08, spot.imag * 2, 0), size)
        boulder(s, colour, spot.real, spot.imag * 2, size, size * 0.5)


def nuggets(s: Sketch, variant: int) -> None:
    for spot in _spots(s, variant, 3, 0.45):
        size = s.chance.uniform(0.1, 0.24)
        colour = s.chance.choice(((168, 80, 54), (92, 66, 68), (196, 110, 64)))
        boulder(s, colour, spot.real, spot.imag * 2, size, size)


def slick(s: Sketch, variant: int) -> None:
    for spot in _spots(s, variant, 2):
        s.oval((28, 26, 30), spot, 14 + variant * 3, 7 + variant * 1.5)
        s.oval((72, 70, 96), spot - 4 - 2j, 6, 0.8)


def crag(s: Sketch, variant: int) -> None:
    s.chance.seed(variant)
    s.outlined = False
    boulder(s, STRATA[1 + variant % 3], 0, 0, 0.3 + variant * 0.07, 0.2 + variant * 0.1)


def stratum(s: Sketch, variant: int) -> None:
    """One block of a cliff, hanging from the origin. There are eight variants for each level."""
    s.chance.seed(variant)
    s.outlined = False
    spread = s.chance.uniform
    colour = dim(STRATA[variant // 8], spread(0.92, 1.06))
    turn = cmath.rect(1, spread(-0.5, 0.5))
    rim = [p * turn * spread(0.6, 0.85) for p in circle(6)]
    high = [(p.real, -p.imag, spread(-0.12, 0.18)) for p in rim]
    low = [(p.real * 1.25, -p.imag * 1.25, spread(-1.1, -0.7)) for p in rim]
    taper(s, Material(colour, 0.36, 99, 0.08, 0.9), low, high)
    s.patch(dim(colour, 1.12), *high)
