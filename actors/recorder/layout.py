"""Where things are in the video, and in which colours."""

from typing import NamedTuple

Colour = tuple[int, int, int]


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def size(self) -> tuple[int, int]:
        return self.width, self.height


# Nothing that changes by itself lies over the game: to cover it and uncover it again would cost
# the encoder as much as a jump of the camera.
SIZE = (1280, 720)
GAME = Box(0, 0, 960, 540)
CARD = Box(0, 540, 960, 180)
HEADER = Box(960, 0, 320, 144)
FIGURES = Box(960, 144, 320, 176)
WORK = Box(960, 320, 320, 400)
MARGIN = 22

NIGHT = (14, 16, 21)
PANEL = (24, 27, 35)
LINE = (52, 57, 70)
DIM = (146, 153, 168)
INK = (236, 233, 226)
GOLD = (240, 186, 84)
EMBER = (54, 45, 32)
GREEN = (126, 200, 140)
BLUE = (120, 180, 245)
