"""A core's pictures, in its three formats."""

import enum
import functools
from typing import Any

import numpy as np
from numpy.typing import NDArray

Raw = NDArray[np.unsignedinteger[Any]]  # height x width, as the core drew it

DARK_GREEN = 12  # of 255: a lower mean is the black between two scenes
MOST_BYTES = 2048 * 2048 * 4
_OPAQUE = np.uint32(0xFF000000)


class Format(enum.IntEnum):
    XRGB1555 = 0
    XRGB8888 = 1
    RGB565 = 2

    @property
    def dtype(self) -> np.dtype[np.unsignedinteger[Any]]:
        return np.dtype(np.uint32) if self is Format.XRGB8888 else np.dtype(np.uint16)


# The lowest bit and the width of blue, green and red.
_CHANNELS = {
    Format.XRGB1555: ((0, 5), (5, 5), (10, 5)),
    Format.XRGB8888: ((0, 8), (8, 8), (16, 8)),
    Format.RGB565: ((0, 5), (5, 6), (11, 5)),
}


def colour_bits(kind: Format) -> int:
    """A core may leave anything in the other bits."""
    return (1 << sum(bits for _, bits in _CHANNELS[kind])) - 1


def to_bgrx(raw: Raw, kind: Format) -> NDArray[np.uint8]:
    """A new array of height x width x 4."""
    wide = raw if kind is Format.XRGB8888 else _widened(kind)[raw]
    return (wide | _OPAQUE).astype("<u4", copy=False).view(np.uint8).reshape(*raw.shape, 4)


@functools.cache
def _widened(kind: Format) -> NDArray[np.uint32]:
    """Every 16-bit colour as XRGB8888."""
    colours = np.arange(1 << 16, dtype=np.uint32)
    wide = np.zeros_like(colours)
    for index, (lowest, bits) in enumerate(_CHANNELS[kind]):
        level = (colours >> lowest) & ((1 << bits) - 1)
        # The top bits repeat below, so that a full channel is 255.
        wide |= (level << (8 - bits) | level >> (2 * bits - 8)) << (8 * index)
    return wide


def is_dark(raw: Raw, kind: Format) -> bool:
    lowest, bits = _CHANNELS[kind][1]
    full = (1 << bits) - 1
    # An odd stride, which does not fall in step with a game's tiles.
    green = (raw.ravel()[::61] >> lowest) & full
    return int(green.sum()) * 255 < DARK_GREEN * full * green.size
