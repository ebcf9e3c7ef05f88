"""An icon for each good, about 40 pixels across, drawn round the origin."""

import functools
from collections.abc import Callable, Mapping

from arena.games.town.art.pen import palette as c
from arena.games.town.art.pen.palette import Colour, dim
from arena.games.town.art.pen.sketch import Sketch
from arena.games.town.art.pen.solids import Block, box, lathe
from arena.games.town.art.pen.sprites import sketched
from scorer.goods import Good

CRUST = (206, 134, 58)


def _wood(s: Sketch) -> None:
    for z in (-0.3, -0.1, 0.1):
        box(s, dim(c.CUT_WOOD, 0.9 + z / 3), Block(-0.45, -0.16, 0.45, 0.16, z + 0.15, z))


def _stone(s: Sketch) -> None:
    box(s, c.CHALK, Block(-0.3, -0.26, 0.3, 0.26, 0.25, -0.25), c.WHITE)


def _iron(s: Sketch) -> None:
    for y, z in ((-0.3, -0.2), (0.04, -0.2), (-0.13, 0.02)):
        box(s, (112, 120, 140), Block(-0.34, y, 0.34, y + 0.26, z + 0.2, z))


def _pitch(s: Sketch) -> None:
    lathe(s, (66, 60, 70), 0, 0, (0.18, -0.4), (0.36, 0), (0.22, 0.3), (0.27, 0.4), lid=c.BLACK)


def _wheat(s: Sketch) -> None:
    for lean in (-12, 12, -6, 6, 0):
        tip = complex(lean, abs(lean) / 2 - 14)
        s.stroke(dim(c.STRAW, 0.82), 2.5, 19j + lean * 0.6, 6j + lean / 6, tip)
        s.orb(c.GOLD, tip, 3.8, 8)
    s.stroke(c.RUST, 4, -5 + 7j, 5 + 7j)


def _flour(s: Sketch) -> None:
    sack = (-8 - 9j, -14 - 1j, -16 + 10j, -17 + 17j, 19j, 17 + 17j, 16 + 10j, 14 - 1j, 8 - 9j)
    s.fill((204, 186, 152), *sack)
    s.fill((240, 226, 194), *sack[:5], 7 + 8j, 4 - 9j)
    s.oval((186, 166, 130), -9j, 13, 5)
    s.fill(c.WHITE, -11 - 10j, -4 - 17j, -19j, 4 - 17j, 11 - 10j, -7j)
    s.stroke(c.BLUE, 3, -15 + 7j, 9j, 15 + 7j)


def _hops(s: Sketch) -> None:
    s.stroke(c.PINE, 3, -12j, 5 - 20j)
    for scale in (14j, -5 + 7j, 5 + 7j, -9 - 1j, 9 - 1j, 1j, -6 - 9j, 6 - 9j):
        s.orb(c.LIME, scale, 6, 7)


def _ale(s: Sketch) -> None:
    s.stroke(c.TIMBER, 4, 8 - 6j, 17 - 5j, 17 + 8j, 8 + 11j)
    s.fill((206, 132, 36), -13 - 10j, 9 - 10j, 9 + 18j, -13 + 18j)
    s.stroke(c.GOLD, 4, -7 - 8j, -7 + 15j)
    s.stroke(c.TIMBER, 3, -14 + 17j, 10 + 17j)
    for foam in (-10 - 11j, 6 - 11j, -2 - 13j):
        s.orb(c.WHITE, foam, 7, 6)


def _bread(s: Sketch) -> None:
    s.orb(CRUST, 0j, 20, 12)
    for cut in (-10, -2, 6):
        s.stroke(c.CREAM, 2.5, cut + 1j, cut + 5 - 8j)


def _cheese(s: Sketch) -> None:
    s.fill((255, 228, 110), -18 + 0j, 6 - 14j, 18 - 5j)
    s.fill((238, 184, 48), -18 + 0j, 18 - 5j, 18 + 10j, -18 + 14j)
    for hole in (-9 + 6j, 2 + 3j, 11 + 5j):
        s.oval((196, 136, 30), hole, 2.6)


def _meat(s: Sketch) -> None:
    s.stroke(c.WHITE, 5, 0j, 15 - 13j)
    s.orb(c.WHITE, 16 - 14j, 4.5)
    s.orb((186, 72, 62), -4 + 4j, 15, 13)
    s.oval(c.PINK, -8 + 7j, 7, 6)


def _apples(s: Sketch) -> None:
    s.orb((214, 50, 40), 3j, 15, 14)
    s.stroke(c.TIMBER, 2.5, -7j, 2 - 17j)
    s.oval(c.LIME, 8 - 14j, 6, 3)


def _bows(s: Sketch) -> None:
    s.stroke(c.GREY, 1.5, -6 - 20j, -6 + 20j)
    s.stroke(c.HIDE, 4, -7 - 21j, 3 - 14j, 8 - 5j, 8 + 5j, 3 + 14j, -7 + 21j)
    s.stroke(c.DARK, 2, -15 + 0j, 14 + 0j)
    s.fill(c.IRON, 13 - 4j, 21 + 0j, 13 + 4j)


def _crossbows(s: Sketch) -> None:
    s.stroke(c.GREY, 1.5, -18 - 4j, 4j, 18 - 4j)
    s.stroke(c.HIDE, 6, -18j, 20j)
    s.stroke(c.IRON, 4, -19 - 3j, -10 - 11j, -13j, 10 - 11j, 19 - 3j)


def _spears(s: Sketch) -> None:
    s.stroke(c.HIDE, 3.5, -18 + 18j, 9 - 9j)
    s.fill(c.IRON, 5 - 5j, 7 - 15j, 20 - 20j, 15 - 7j)


def _pikes(s: Sketch) -> None:
    s.stroke(c.DARK, 3.5, -19 + 19j, 14 - 14j)
    s.fill(c.IRON, 10 - 13j, 21 - 21j, 13 - 10j, 19 - 3j, 10 + 5j, 5 - 5j, 0 - 16j)


def _maces(s: Sketch) -> None:
    s.stroke(c.HIDE, 5, -16 + 16j, 6 - 6j)
    for spike in (14, 14j, 10 + 10j, 10 - 10j):
        s.stroke(c.IRON, 3, 6 - 6j - spike, 6 - 6j + spike)
    s.orb(c.GREY, 6 - 6j, 9.5)


def _swords(s: Sketch) -> None:
    s.fill(c.IRON, -11 + 5j, 12 - 18j, 20 - 20j, 18 - 12j, -5 + 11j)
    s.stroke(c.STEEL, 4, -8 + 8j, 16 - 16j)
    s.stroke(c.TIMBER, 4, -8 + 8j, -17 + 17j)
    s.stroke((206, 146, 36), 4, -15 + 1j, -1 + 15j)


def _coat(s: Sketch, colour: Colour) -> None:
    half = (-12j, -7 - 17j, -19 - 11j, -15 - 2j, -11 - 4j, -9 + 7j, -13 + 18j, 19j)
    s.fill(colour, *half)
    s.fill(dim(colour, 0.74), *[-point.conjugate() for point in half])
    s.stroke(c.DARK, 3, -10 + 7j, 10 + 7j)


ICONS: Mapping[Good, Callable[[Sketch], None]] = {
    Good.WOOD: _wood,
    Good.STONE: _stone,
    Good.IRON: _iron,
    Good.PITCH: _pitch,
    Good.WHEAT: _wheat,
    Good.FLOUR: _flour,
    Good.HOPS: _hops,
    Good.ALE: _ale,
    Good.BREAD: _bread,
    Good.CHEESE: _cheese,
    Good.MEAT: _meat,
    Good.APPLES: _apples,
    Good.BOWS: _bows,
    Good.CROSSBOWS: _crossbows,
    Good.SPEARS: _spears,
    Good.PIKES: _pikes,
    Good.MACES: _maces,
    Good.SWORDS: _swords,
    Good.LEATHER_ARMOUR: functools.partial(_coat, colour=c.HIDE),
    Good.METAL_ARMOUR: functools.partial(_coat, colour=(158, 172, 194)),
}


def icon(s: Sketch, good: Good, at: complex = 0j, size: float = 1) -> None:
    s.paste(sketched(ICONS[good]), at, size)


def carried(s: Sketch, good: Good) -> None:
    """On the head of someone who stands at the origin."""
    icon(s, good, -45j, 0.52)
