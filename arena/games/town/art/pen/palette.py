"""Colours, the materials made of them, and how the sun falls on a face."""

import math
from typing import NamedTuple

Colour = tuple[int, int, int]
Vector = tuple[float, float, float]  # x and y in tiles; z upwards, in half widths of a tile

BLACK = (34, 27, 26)
DARK = (58, 42, 34)
WHITE = (248, 242, 226)
CREAM = (240, 222, 182)
SAND = (222, 190, 134)
DUST = (190, 154, 106)
SOIL = (128, 88, 56)
TIMBER = (104, 68, 42)
WOOD = (166, 116, 66)
CUT_WOOD = (232, 192, 128)
STRAW = (232, 190, 84)
GOLD = (250, 200, 62)
ORANGE = (238, 128, 40)
RED = (196, 48, 40)
RUST = (160, 78, 50)
PINK = (240, 140, 160)
PURPLE = (124, 66, 152)
BLUE = (52, 98, 176)
WATER = (62, 164, 196)
TEAL = (44, 150, 146)
LEAF = (72, 132, 52)
LIME = (146, 190, 70)
LAWN = (106, 162, 66)
PINE = (40, 92, 52)
STEEL = (196, 204, 214)
IRON = (84, 88, 100)
GREY = (150, 146, 142)
CHALK = (226, 222, 210)
SKIN = (222, 166, 120)
HIDE = (150, 92, 48)


class Material(NamedTuple):
    """A surface laid in courses of pieces: bricks, planks, tiles, bundles of straw."""

    colour: Colour
    course: float = 99  # the height of one course
    piece: float = 99  # the length of one piece
    mottle: float = 0  # how much a piece's brightness may differ from the rest
    seam: float = 1  # the brightness of the line under each course
    stripe: Colour | None = None  # of every second piece


Finish = Material | Colour


def masonry(colour: Colour) -> Material:
    return Material(colour, 0.3, 0.55, 0.09, 0.84)


def plaster(colour: Colour) -> Material:
    return Material(colour, 0.26, 0.5, 0.04)


def planks(colour: Colour) -> Material:
    return Material(colour, 99, 0.22, 0.14)


def tiling(colour: Colour) -> Material:
    return Material(colour, 0.32, 0.26, 0.15, 0.72)


def thatch(colour: Colour) -> Material:
    return Material(colour, 0.5, 0.1, 0.14, 0.8)


def striped(colour: Colour, stripe: Colour = WHITE) -> Material:
    return Material(colour, 99, 0.36, stripe=stripe)


def paving(colour: Colour) -> Material:
    return Material(colour, 0.55, 0.62, 0.11, 0.93)


SANDSTONE = masonry((228, 198, 146))
LIMESTONE = masonry((232, 226, 208))
BASALT = masonry((112, 108, 112))
BRICK = masonry((186, 100, 70))
ADOBE = plaster((226, 184, 132))
WHITEWASH = plaster((246, 236, 212))
BOARDS = planks(WOOD)
OLD_BOARDS = planks((128, 94, 62))
LOGS = Material((150, 102, 58), 0.24, 99, 0.1, 0.55)
THATCH = thatch((216, 176, 92))
TERRACOTTA = tiling((198, 106, 66))
FLAGSTONES = paving((204, 186, 152))


def dim(colour: Colour, by: float) -> Colour:
    """Darker below 1, brighter above."""
    red, green, blue = colour
    if by <= 1:
        return int(red * by), int(green * by), int(blue * by)
    return min(int(red * by), 255), min(int(green * by), 255), min(int(blue * by), 255)


def mix(first: Colour, second: Colour, share: float) -> Colour:
    red, green, blue = (int(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue


def lit(colour: Colour, normal: Vector) -> Colour:
    """A face under a warm sun, high on the left of the screen, and a cool sky."""
    x, y, z = normal
    facing = max(0.0, (-0.1 * x + 0.66 * y + 0.74 * z) / math.hypot(x, y, z))
    sun = facing * (1.7 - 0.7 * facing)  # bright enough for a sunlit wall to keep its colour
    red, green, blue = colour
    return (
        min(255, int(red * (0.68 + 0.42 * sun))),
        min(255, int(green * (0.64 + 0.43 * sun))),
        min(255, int(blue * (0.68 + 0.33 * sun))),
    )
