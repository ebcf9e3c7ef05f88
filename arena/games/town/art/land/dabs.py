"""The brush marks that the ground is painted with: one soft, ragged dab for each tile."""

import enum
import functools
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray
from PIL import Image

from arena.games.town.art.land.viewport import Lens
from arena.games.town.art.pen.palette import Colour, mix
from arena.games.town.art.pen.sprites import surface_of

TONES = 16
VARIANTS = 3
GRAIN_SIDE = 256


class Paint(NamedTuple):
    dark: Colour
    light: Colour
    reach: float  # in half tiles
    feather: float  # the share of the reach over which it fades
    ragged: float
    grain: float


class Coat(enum.IntEnum):
    """In the order in which they are laid on."""

    SAND = 0
    BANK = enum.auto()
    DAMP = enum.auto()
    SCRUB = enum.auto()
    GRASS = enum.auto()
    YARD = enum.auto()
    GRAVEL = enum.auto()
    ORE = enum.auto()
    OIL = enum.auto()
    SCREE = enum.auto()
    FOAM = enum.auto()
    SHALLOWS = enum.auto()
    DEEP = enum.auto()


PAINTS = {
    Coat.SAND: Paint((196, 156, 104), (242, 214, 160), 1.6, 0.55, 0.2, 0.035),
    Coat.BANK: Paint((168, 124, 82), (226, 188, 132), 1.7, 0.7, 0.5, 0.07),
    Coat.DAMP: Paint((176, 146, 100), (204, 176, 124), 2.0, 0.8, 0.2, 0.03),
    Coat.SCRUB: Paint((152, 150, 78), (200, 184, 108), 1.9, 0.9, 0.9, 0.08),
    Coat.GRASS: Paint((76, 120, 54), (150, 174, 80), 1.8, 0.75, 0.8, 0.1),
    Coat.YARD: Paint((178, 140, 96), (198, 162, 114), 1.4, 0.5, 0.3, 0.06),
    Coat.GRAVEL: Paint((164, 152, 132), (212, 200, 176), 1.7, 0.75, 0.9, 0.09),
    Coat.ORE: Paint((130, 76, 56), (186, 116, 76), 1.75, 0.62, 0.8, 0.12),
    Coat.OIL: Paint((50, 46, 38), (98, 88, 60), 1.7, 0.75, 0.8, 0.12),
    Coat.SCREE: Paint((168, 122, 82), (208, 166, 114), 1.2, 0.7, 0.8, 0.08),
    Coat.FOAM: Paint((214, 232, 216), (236, 244, 228), 1.58, 0.16, 0.12, 0.02),
    Coat.SHALLOWS: Paint((104, 194, 186), (112, 200, 190), 1.42, 0.22, 0.08, 0.015),
    Coat.DEEP: Paint((26, 92, 142), (92, 188, 186), 2.0, 0.8, 0.1, 0.02),
}


def noise(seed: int, shape: tuple[int, int], wavelength: float) -> NDArray[np.float32]:
    """Smooth hills and hollows, mostly between -1 and 1."""
    rows, columns = shape
    knots = int(rows / wavelength) + 2, int(columns / wavelength) + 2
    coarse = np.random.default_rng(seed).uniform(-1, 1, knots).astype(np.float32)
    return np.asarray(Image.fromarray(coarse).resize((columns, rows), Image.Resampling.BICUBIC))


@functools.cache
def _grain() -> NDArray[np.float32]:
    shape = GRAIN_SIDE * 2, GRAIN_SIDE  # squashed by half, as level ground is
    grain = 0.7 * noise(1, shape, 1.5) + 0.5 * noise(2, shape, 4) + 0.4 * noise(3, shape, 11)
    return np.asarray(grain[::2])


@functools.lru_cache(maxsize=256)
def _mark(lens: Lens, coat: Coat, variant: int) -> NDArray[np.float32]:
    """What to multiply a colour by, pixel by pixel: its grain, faded towards the edge."""
    paint = PAINTS[coat]
    across, down = int(paint.reach * lens.half) + 1, int(paint.reach * lens.row) + 1
    ys, xs = np.ogrid[-down:down, -across:across]
    grain = _grain().take(ys + 83 * variant + 29 * coat, 0, mode="wrap")[:, 0]
    grain = grain.take(xs[0] + 71 * variant, 1, mode="wrap")
    inside = 1 - np.hypot((xs + 0.5) / across, (ys + 0.5) / down)
    alpha = np.clip(inside * (1 + paint.ragged * grain[::-1]) / paint.feather, 0, 1)
    alpha = alpha * alpha * (3 - 2 * alpha)
    shade = alpha * (1 + paint.grain * grain)
    return np.stack([shade, shade, shade, alpha], axis=2).astype(np.float32)


def colour_of(coat: Coat, tone: int) -> Colour:
    return mix(PAINTS[coat].dark, PAINTS[coat].light, tone / (TONES - 1))


def dab(lens: Lens, coat: Coat, tone: int, variant: int) -> pygame.Surface:
    red, green, blue = colour_of(coat, tone)
    pixels = _mark(lens, coat, variant) * np.array([blue, green, red, 255], np.float32)
    return surface_of(np.minimum(pixels + 0.5, 255).astype(np.uint8))
