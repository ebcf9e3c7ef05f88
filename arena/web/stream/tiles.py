"""A picture as the tiles in which it differs from the one before. `docs/stream.md` has the form."""

import struct
import zlib

import attrs
import numpy as np
from isal import isal_zlib
from numpy.typing import NDArray

from actors.game import Pixels

Colours = NDArray[np.uint32]  # one number a pixel, whose top byte means nothing
TileMask = NDArray[np.bool_]  # by row and column of tiles

TILE_WIDTH, TILE_HEIGHT = 16, 10
HEADER = struct.Struct("<BHHBBHHH")
MANY_TILES = 400  # a whole screen of a DOS game; with more, speed matters more than size
FARTHEST_SCROLL = 128  # pixels between two frames
PROBES_A_SIDE = 5
_RGB = 0xFFFFFF


@attrs.frozen
class Update:
    keyframe: bool
    data: bytes = attrs.field(repr=False)
    scrolls: bool = False  # some of its tiles are copies from elsewhere in the picture before


def keyframe_of(pixels: Pixels) -> Update:
    colours = _colours(pixels)
    rows, _, columns, _ = _in_tiles(colours).shape
    return _packed(colours, np.ones((rows, columns), np.bool_), keyframe=True)


def update_between(old: Pixels | None, new: Pixels, *, may_scroll: bool = False) -> Update | None:
    """None if they look the same. With no `old`, or one of another size, a keyframe."""
    if old is None or old.shape != new.shape:
        return keyframe_of(new)
    before, after = _colours(old), _colours(new)
    changed = _differing(before, after)
    if may_scroll and changed.sum() > MANY_TILES:
        offset = _scroll_between(before, after)
        copied = changed & ~_differing(np.roll(before, offset), after)
        if copied.any():
            return _packed(after, changed & ~copied, struct.pack("<I", offset) + _indices(copied))
    return _packed(after, changed) if changed.any() else None


def _scroll_between(before: Colours, after: Colours) -> int:
    """How many places most pixels have moved on, counted along the rows. A guess is enough.

    A few pixels each vote for every place nearby that had their colour before.
    """
    height, width = after.shape
    reach = min(FARTHEST_SCROLL, height // 4, width // 4)
    votes = np.zeros((2 * reach + 1, 2 * reach + 1), np.uint8)
    for y in np.linspace(reach, height - reach - 1, PROBES_A_SIDE, dtype=int):
        for x in np.linspace(reach, width - reach - 1, PROBES_A_SIDE, dtype=int):
            nearby = before[y - reach : y + reach + 1, x - reach : x + reach + 1]
            votes += (nearby ^ after[y, x]) & _RGB == 0
    row, column = divmod(int(votes.argmax()), len(votes))
    return int((reach - row) * width + reach - column) % after.size


def _packed(
    colours: Colours, sent: TileMask, scroll: bytes = b"", *, keyframe: bool = False
) -> Update:
    (height, width), (rows, columns) = colours.shape, sent.shape
    tiles = _in_tiles(colours).swapaxes(1, 2)[sent]
    bgrx = np.ascontiguousarray(tiles).view(np.uint8).reshape(-1, 4)
    rgb = np.empty((len(bgrx), 3), np.uint8)
    for channel in range(3):  # several times faster than one reversed copy
        rgb[:, channel] = bgrx[:, 2 - channel]
    head = HEADER.pack(keyframe, width, height, TILE_WIDTH, TILE_HEIGHT, columns, rows, len(tiles))
    raw = b"".join((head, _indices(sent), rgb.tobytes(), scroll))
    hurried = bool(scroll) or len(tiles) > MANY_TILES
    data = isal_zlib.compress(raw, 1) if hurried else zlib.compress(raw, 6)
    return Update(keyframe, data, scrolls=bool(scroll))


def _colours(pixels: Pixels) -> Colours:
    return np.ascontiguousarray(pixels).view("<u4")[..., 0]


def _differing(before: Colours, after: Colours) -> TileMask:
    bits = np.bitwise_or.reduce(_in_tiles(before ^ after), axis=1) & _RGB
    return np.asarray(bits.any(axis=2))


def _indices(tiles: TileMask) -> bytes:
    return np.flatnonzero(tiles).astype("<u2").tobytes()


def _in_tiles(colours: Colours) -> Colours:
    """By row of tiles, line in that, column of tiles and place in the line."""
    height, width = colours.shape
    if height % TILE_HEIGHT or width % TILE_WIDTH:
        colours = np.pad(colours, ((0, -height % TILE_HEIGHT), (0, -width % TILE_WIDTH)))
    return colours.reshape(-1, TILE_HEIGHT, colours.shape[1] // TILE_WIDTH, TILE_WIDTH)
