"""A picture as the tiles in which it differs from the one before. `docs/serve.md` has the form."""

import struct
import zlib

import attrs
import numpy as np
from isal import isal_zlib
from numpy.typing import NDArray

from actors.game import Pixels

TILE_WIDTH, TILE_HEIGHT = 16, 10
HEADER = struct.Struct("<BHHBBHHH")
LARGE_BYTES = 200_000  # beyond this, as when a whole map scrolls, speed matters more than size
_COLOUR = 0xFFFFFF


@attrs.frozen
class Update:
    keyframe: bool
    data: bytes = attrs.field(repr=False)


def update_between(old: Pixels | None, new: Pixels) -> Update | None:
    """None if they look the same. With no `old`, or one of another size, a keyframe."""
    height, width, _ = new.shape
    words = _words(new)
    rows, columns = words.shape[0], words.shape[2]
    keyframe = old is None or old.shape != new.shape
    if old is None or keyframe:
        changed = np.arange(rows * columns)
    else:
        differing = np.bitwise_or.reduce(_words(old) ^ words, axis=1) & _COLOUR
        changed = np.flatnonzero(differing.any(axis=2))
        if not changed.size:
            return None
    tiles = words[changed // columns, :, changed % columns].view(np.uint8).reshape(-1, 4)
    colours = np.empty((len(tiles), 3), np.uint8)
    for channel in range(3):  # several times faster than one reversed copy
        colours[:, channel] = tiles[:, 2 - channel]
    head = HEADER.pack(
        keyframe, width, height, TILE_WIDTH, TILE_HEIGHT, columns, rows, changed.size
    )
    raw = b"".join((head, changed.astype("<u2").tobytes(), colours.tobytes()))
    packed = isal_zlib.compress(raw, 1) if len(raw) > LARGE_BYTES else zlib.compress(raw, 6)
    return Update(keyframe, packed)


def _words(pixels: Pixels) -> NDArray[np.uint32]:
    """One number a pixel, by row of tiles, line, column of tiles and place in the line."""
    words = np.ascontiguousarray(pixels).view("<u4")[..., 0]
    height, width = words.shape
    if height % TILE_HEIGHT or width % TILE_WIDTH:
        words = np.pad(words, ((0, -height % TILE_HEIGHT), (0, -width % TILE_WIDTH)))
    return words.reshape(-1, TILE_HEIGHT, words.shape[1] // TILE_WIDTH, TILE_WIDTH)
