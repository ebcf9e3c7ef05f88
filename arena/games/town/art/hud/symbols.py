"""Icons of the interface, about 40 pixels across, drawn round the origin."""

from arena.games.town.art.designs.props import skull
from arena.games.town.art.pen import palette as c
from arena.games.town.art.pen.palette import Colour
from arena.games.town.art.pen.sketch import Sketch, circle


def coins(s: Sketch) -> None:
    for at in (-5 + 11j, -5 + 5j, -5 - 1j, -5 - 7j, 9 + 12j, 9 + 6j):
        s.oval((160, 104, 24), at + 3j, 11, 5.5)
        s.oval(c.GOLD, at, 11, 5.5)


def folk(s: Sketch) -> None:
    for at, tunic in ((8 - 2j, c.RUST), (-6 + 2j, c.BLUE)):
        s.orb(tunic, at + 8j, 11, 10)
        s.orb(c.SKIN, at - 8j, 7)


def face(s: Sketch, mood: int) -> None:
    """From -1, unhappy, to 1."""
    s.orb({-1: (226, 92, 70), 0: c.GOLD, 1: c.LIME}[mood], 0j, 18)
    for eye in (-6, 6):
        s.oval(c.BLACK, eye - 5j, 2.4)
    s.stroke(c.BLACK, 2.6, *[complex(x, 7 + mood * (2.5 - x * x / 14)) for x in range(-9, 10, 3)])


def tower(s: Sketch) -> None:
    crown = (-14 - 17j, -8 - 17j, -8 - 11j, -3 - 11j, -3 - 17j, 3 - 17j, 3 - 11j, 8 - 11j, 8 - 17j)
    s.fill(c.IRON, *crown, 14 - 17j, 14 - 4j, 10 - 1j, 12 + 17j, -12 + 17j, -10 - 1j, -14 - 4j)
    s.stroke(c.CREAM, 7, 6j, 17j)


def hammer(s: Sketch) -> None:
    s.stroke(c.HIDE, 6, -14 + 16j, 7 - 7j)
    s.stroke(c.IRON, 12, -4 - 16j, 16 + 3j)


def house(s: Sketch) -> None:
    s.fill(c.WOOD, -13 - 2j, 13 - 2j, 13 + 16j, -13 + 16j)
    s.fill(c.RED, -19 + 0j, -18j, 19 + 0j)
    s.stroke(c.DARK, 7, 5j, 16j)


def fright(s: Sketch) -> None:
    s.oval(c.DARK, 0j, 19)
    skull(s, -3j, 1.9)


def flower(s: Sketch) -> None:
    for p in circle(6):
        s.orb((232, 96, 140), p * 11, 7.5)
    s.orb(c.GOLD, 0j, 6.5)


def arrow(s: Sketch, way: int, colour: Colour) -> None:
    s.fill(colour, -10 * way - 16j, 15 * way + 0j, -10 * way + 16j)


def key(s: Sketch, colour: Colour) -> None:
    s.stroke(colour, 4, *[-9 + p * 7 for p in circle(10) * 2])
    s.stroke(colour, 4, -2 + 0j, 17 + 0j, 17 + 9j)
    s.stroke(colour, 4, 10 + 0j, 10 + 7j)


def information(s: Sketch, colour: Colour) -> None:
    s.oval(colour, -13j, 4)
    s.stroke(colour, 6, -5j, 16j)


def demolish(s: Sketch, colour: Colour) -> None:
    s.stroke(colour, 7, -13 - 13j, 13 + 13j)
    s.stroke(colour, 7, -13 + 13j, 13 - 13j)


def undo(s: Sketch, colour: Colour) -> None:
    s.stroke(colour, 5, -6 - 6j, 7 - 6j, 14 + 0j, 13 + 8j, 5 + 13j, -4 + 13j)
    s.fill(colour, -17 - 6j, -4 - 16j, -4 + 4j)
