"""Drawing by the positions of the 1920 x 1080 screen, on a surface of any size."""

import functools
from collections.abc import Callable
from typing import Literal

import attrs
import pygame

from arena.games.town.art.designs.buildings import portrait
from arena.games.town.art.pen.palette import Colour, dim
from arena.games.town.art.pen.sketch import Sketch
from arena.games.town.art.pen.sprites import (
    OVER,
    Args,
    Cache,
    clear,
    flattened,
    rasterise,
    sketched,
)
from tools.crusader.facts.catalogue import Kind
from tools.crusader.facts.layout import Box, Point

INK = (58, 36, 22)
FAINT_INK = (122, 92, 62)
PARCHMENT = (238, 218, 174)
BUTTON = (250, 238, 206)
CHOSEN = (255, 204, 84)
LEATHER = (70, 44, 30)
BRASS = (196, 152, 78)
CRIMSON = (142, 34, 30)
GREEN_INK = (36, 108, 44)
IVORY = (255, 244, 216)

Align = Literal["midleft", "center", "midright"]


@functools.lru_cache(maxsize=64)
def _font(pixels: int) -> pygame.Font:
    pygame.font.init()
    return pygame.Font(None, pixels)


def lettering(words: str, pixels: int, colour: Colour) -> pygame.Surface:
    """Set at twice the size and halved, since small type is spaced unevenly."""
    large = _font(pixels * 2).render(words, True, colour)
    even = clear((large.width + large.width % 2 + 2, large.height + large.height % 2))
    even.blit(large, (0, 0))
    return pygame.transform.smoothscale(even.premul_alpha(), (even.width // 2, even.height // 2))


def _plate(size: tuple[int, int], ratio: float, fill: Colour, edge: Colour) -> pygame.Surface:
    large = clear((size[0] * 2, size[1] * 2))
    room, radius, rim = large.get_rect(), round(16 * ratio), max(2, round(4 * ratio))
    pygame.draw.rect(large, edge, room, 0, radius)
    inner = room.inflate(-2 * rim, -2 * rim)
    pygame.draw.rect(large, dim(fill, 0.86), inner, 0, radius - rim)
    pygame.draw.rect(
        large, fill, (inner.topleft, (inner.width, inner.height - rim)), 0, radius - rim
    )
    return pygame.transform.smoothscale(large, size)


def _thumbnail(kind: Kind, room: tuple[int, int]) -> pygame.Surface:
    sketch = sketched(portrait, kind)
    points = sketch.floor.corners + sketch.upright.corners
    xs, ys = [point.real for point in points], [point.imag for point in points]
    fit = min(room[0] / (max(xs) - min(xs)), room[1] / (max(ys) - min(ys)))
    return flattened(rasterise(sketch, (fit, fit), shadows=False).layers).surface


@attrs.frozen
class Canvas:
    surface: pygame.Surface
    ratio: float  # its pixels for one of the 1920 screen's
    cache: Cache
    origin: Point = (0, 0)  # the position that its top left pixel stands for

    @classmethod
    def over(cls, box: Box, ratio: float, cache: Cache) -> "Canvas":
        """A clear sheet that covers a box, to draw a part once and keep it."""
        return cls(clear((round(box[2] * ratio), round(box[3] * ratio))), ratio, cache, box[:2])

    def pixel(self, at: Point) -> tuple[int, int]:
        (x, y), (left, top), ratio = at, self.origin, self.ratio
        return round(x * ratio) - round(left * ratio), round(y * ratio) - round(top * ratio)

    def rect(self, box: Box) -> pygame.Rect:
        x, y, width, height = box
        (left, top), (right, bottom) = self.pixel((x, y)), self.pixel((x + width, y + height))
        return pygame.Rect(left, top, right - left, bottom - top)

    def put(self, picture: pygame.Surface, at: Point, align: Align | Literal["topleft"]) -> None:
        self.surface.blit(picture, picture.get_rect(**{align: self.pixel(at)}), None, OVER)

    def fill(self, colour: Colour, box: Box) -> None:
        self.surface.fill(colour, self.rect(box))

    def plate(self, box: Box, fill: Colour, edge: Colour = FAINT_INK) -> None:
        plate = self.cache.picture(_plate, self.rect(box).size, self.ratio, fill, edge)
        self.put(plate, box[:2], "topleft")

    def text(
        self, words: str, at: Point, size: int, colour: Colour = INK, align: Align = "center"
    ) -> None:
        self.put(self._set(words, size, colour), at, align)

    def label(self, words: str, at: Point, size: int, fill: Colour = LEATHER) -> None:
        """Light words on a plate of their own."""
        width = round(self._set(words, size, IVORY).width / self.ratio) + size
        self.plate(box_round(at, width, size * 3 // 2), fill, BRASS)
        self.text(words, (at[0], at[1] + 1), size, IVORY)

    def icon(
        self, at: Point, size: float, design: Callable[[Sketch, *Args], object], *args: *Args
    ) -> None:
        scale = size * self.ratio
        self.cache.sprite((scale, scale), design, *args).draw(self.surface, *self.pixel(at))

    def building(self, kind: Kind, box: Box) -> None:
        """As large as fits."""
        picture = self.cache.picture(_thumbnail, kind, self.rect(box).size)
        self.put(picture, (box[0] + box[2] // 2, box[1] + box[3] // 2), "center")

    def _set(self, words: str, size: int, colour: Colour) -> pygame.Surface:
        return self.cache.picture(lettering, words, max(1, round(size * self.ratio)), colour)


def box_round(at: Point, width: int, height: int) -> Box:
    return at[0] - width // 2, at[1] - height // 2, width, height
