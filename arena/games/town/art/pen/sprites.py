"""Sketches turned into pixels, and a cache that keeps them."""

import functools
import itertools
import math
from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from arena.games.town.art.pen.palette import Colour, dim
from arena.games.town.art.pen.sketch import Effect, Polygons, Sketch

Args = TypeVarTuple("Args")
Scale = tuple[float, float]  # pixels for one of a sketch's, across and down
Blit = tuple[pygame.Surface, tuple[int, int]]

OVER = pygame.BLEND_PREMULTIPLIED  # every surface here has its colours multiplied by its alpha
OUTLINE = (70, 40, 30)
CACHE_BYTES = 96 * 2**20


class Layer(NamedTuple):
    surface: pygame.Surface
    left: int  # from the sketch's origin
    top: int

    def at(self, x: int, y: int) -> Blit:
        surface, left, top = self
        return surface, (x + left, y + top)


Drawn = TypeVar("Drawn", Layer, pygame.Surface)


class Sprite(NamedTuple):
    floor: Layer | None  # with the shadow
    upright: Layer | None
    effects: tuple[tuple[Effect, int, int], ...]

    @property
    def layers(self) -> list[Layer]:
        return [layer for layer in (self.floor, self.upright) if layer]

    def draw(self, onto: pygame.Surface, x: int, y: int) -> None:
        onto.fblits([layer.at(x, y) for layer in self.layers], OVER)


def clear(size: tuple[int, int]) -> pygame.Surface:
    return pygame.Surface(size, pygame.SRCALPHA, 32)


def surface_of(bgra: NDArray[np.uint8]) -> pygame.Surface:
    return pygame.image.frombytes(bgra.tobytes(), (bgra.shape[1], bgra.shape[0]), "BGRA")


def rasterise(sketch: Sketch, scale: Scale, shadows: bool = True) -> Sprite:
    fine = 2 if scale[0] > 0.4 else 3
    shadow = _layer(sketch.shadows, scale, 1, soften=True) if shadows else None
    ground = _layer(sketch.floor, scale, fine)
    floor = flattened([ground, shadow]) if ground and shadow else ground or shadow
    effects = tuple(
        (effect, round(at.real * scale[0]), round(at.imag * scale[1]))
        for effect, at in sketch.effects
    )
    upright = _layer(sketch.upright, scale, fine)
    if upright and sketch.outlined:
        upright = _outlined(upright, scale)
    return Sprite(floor, upright, effects)


def _outlined(layer: Layer, scale: Scale) -> Layer:
    """A thin dark edge, without which sandstone is lost against sand."""
    surface, left, top = faded(layer, OUTLINE, min(0.42, 0.62 * scale[0]))
    edges = [Layer(surface, left + dx, top + dy) for dx, dy in ((-1, 0), (1, 0), (0, -1), (0, 1))]
    return flattened([*edges, layer])


def _layer(polygons: Polygons, scale: Scale, fine: int, soften: bool = False) -> Layer | None:
    """Drawn `fine` times too large and then shrunk, which smooths the edges."""
    if not polygons.corners:
        return None
    flat = np.array(polygons.corners, np.complex128)
    xs, ys = flat.real * scale[0], flat.imag * scale[1]
    margin = 3 if soften else 0
    left, top = math.floor(xs.min()) - margin, math.floor(ys.min()) - margin
    size = int(xs.max()) + 2 + margin - left, int(ys.max()) + 2 + margin - top
    columns, rows = ((xs - left) * fine).astype(int), ((ys - top) * fine).astype(int)
    corners = zip(columns.tolist(), rows.tolist(), strict=True)
    large = clear((size[0] * fine, size[1] * fine))
    for colour, count in zip(polygons.colours, polygons.counts, strict=True):
        pygame.draw.polygon(large, colour, list(itertools.islice(corners, count)))
    if soften:
        large = pygame.transform.smoothscale(large, (size[0] // 2, size[1] // 2))
    return Layer(pygame.transform.smoothscale(large, size), left, top)


def flattened(layers: Sequence[Layer]) -> Layer:
    """The layers as one, the first at the bottom."""
    first, *rest = (layer.surface.get_rect(left=layer.left, top=layer.top) for layer in layers)
    room = first.unionall(rest)
    whole = clear(room.size)
    whole.fblits([layer.at(-room.left, -room.top) for layer in layers], OVER)
    return Layer(whole, room.left, room.top)


def faded(layer: Layer, tint: Colour, opacity: float) -> Layer:
    surface = layer.surface.copy()
    surface.fill((*dim(tint, opacity), int(255 * opacity)), None, pygame.BLEND_RGBA_MULT)
    return layer._replace(surface=surface)


def sketched(design: Callable[[Sketch, *Args], object], *args: *Args) -> Sketch:
    """Shared between callers and scales, so do not draw on it."""
    return _sketched(design, args)


@functools.cache  # designs take a few values each, so there are only so many sketches
def _sketched(design: Callable[..., object], args: tuple[Hashable, ...]) -> Sketch:
    sketch = Sketch()
    design(sketch, *args)
    return sketch


class Cache:
    """Keeps the pictures that were used last, up to a number of bytes."""

    def __init__(self, limit: int = CACHE_BYTES) -> None:
        self._room = limit
        self._kept: OrderedDict[Hashable, tuple[Any, int]] = OrderedDict()

    def sprite(
        self, scale: Scale, design: Callable[[Sketch, *Args], object], *args: *Args
    ) -> Sprite:
        key = scale, design, args
        sprite: Sprite | None = self._find(key)
        if sprite is None:
            sprite = rasterise(sketched(design, *args), scale)
            self._keep(key, sprite, [layer.surface for layer in sprite.layers])
        return sprite

    def picture(self, make: Callable[[*Args], Drawn], *args: *Args) -> Drawn:
        key = make, args
        picture: Drawn | None = self._find(key)
        if picture is None:
            picture = make(*args)
            self._keep(key, picture, [picture.surface if isinstance(picture, Layer) else picture])
        return picture

    def clear(self) -> None:
        self._kept.clear()

    def _find(self, key: Hashable) -> Any:
        found = self._kept.get(key)
        if found is None:
            return None
        self._kept.move_to_end(key)
        return found[0]

    def _keep(self, key: Hashable, picture: object, surfaces: list[pygame.Surface]) -> None:
        size = sum(1000 + 4 * surface.width * surface.height for surface in surfaces)
        self._kept[key] = picture, size
        self._room -= size
        while self._room < 0:
            _, (_, freed) = self._kept.popitem(last=False)
            self._room += freed
