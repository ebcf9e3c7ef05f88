"""Where the camera puts the map on a picture of a given width."""

from typing import NamedTuple

import attrs
import numpy as np
from numpy.typing import NDArray

from arena.games.town.art.pen.sketch import HALF, ROW
from arena.games.town.art.pen.sprites import Scale
from scorer.reading import Camera
from tools.crusader.facts.ground import Mask
from tools.crusader.facts.layout import HEIGHT, WIDTH, WORLD_BOTTOM, Point
from tools.crusader.facts.projection import HEIGHT_PER_ROW, steps

Numbers = NDArray[np.floating]
Whole = NDArray[np.int64]


class Lens(NamedTuple):
    """Lays the whole map out in pixels, with tile (0, 0) at the origin.

    The camera only shifts that layout by whole pixels, so ground drawn once can be used again.
    """

    half: float
    row: float

    @property
    def scale(self) -> Scale:
        return self.half / HALF, self.row / ROW

    def place(self, x: Numbers, y: Numbers, height: Numbers) -> tuple[Whole, Whole]:
        across, down = (x - y) * self.half, (x + y - height / HEIGHT_PER_ROW) * self.row
        return np.rint(across).astype(np.int64), np.rint(down).astype(np.int64)


@attrs.frozen
class Viewport:
    """The part of a lens's layout that shows above the bar."""

    lens: Lens
    left: int
    top: int
    width: int
    height: int

    @classmethod
    def of(cls, camera: Camera, shift: Point, width: int) -> "Viewport":
        ratio = width / WIDTH
        half, row = (step * ratio for step in steps(camera))
        x, y = camera.centre
        left = (x - y) * half - (WIDTH / 2 + shift[0]) * ratio
        top = (x + y) * row - (HEIGHT / 2 + shift[1]) * ratio
        return cls(Lens(half, row), round(left), round(top), width, round(WORLD_BOTTOM * ratio))

    def place(self, x: Numbers, y: Numbers, height: Numbers) -> tuple[Whole, Whole]:
        across, down = self.lens.place(x, y, height)
        return across - self.left, down - self.top

    def near(self, across: Whole, down: Whole, reach: float | Numbers) -> Mask:
        """Which points are within `reach` half tiles of the picture."""
        margin = reach * self.lens.half
        return np.asarray(
            (across > -margin)
            & (across < self.width + margin)
            & (down > -margin)
            & (down < self.height + margin)
        )
