"""Chance for the map maker, from a hash of whole numbers, so that no library can change a map."""

import hashlib

import numpy as np
from numpy.typing import NDArray

Field = NDArray[np.int32]  # one whole number a tile
SWELL = 256  # smooth noise lies within this much of zero


class Dice:
    """Every throw is the hash of the key and the number of throws before it."""

    def __init__(self, key: str) -> None:
        self._key = key
        self._throws = 0

    def _throw(self, count: int) -> Field:
        self._throws += 1
        stream = hashlib.shake_128(f"{self._key}/{self._throws}".encode()).digest(2 * count)
        return np.frombuffer(stream, "<u2").astype(np.int32)

    def between(self, low: int, high: int) -> int:
        """Both ends included."""
        return low + int(self._throw(1)[0]) % (high - low + 1)

    def toss(self) -> bool:
        return self.between(0, 1) == 1

    def white(self, side: int) -> Field:
        """A square of independent 16-bit numbers."""
        return self._throw(side * side).reshape(side, side)

    def smooth(self, side: int, wavelength: int) -> Field:
        """A square of hills and hollows, about `wavelength` tiles apart."""
        knots = self.white(side // wavelength + 2) % (2 * SWELL + 1) - SWELL
        knot, past = np.divmod(np.arange(side, dtype=np.int32), wavelength)
        eased = past * past * (3 * wavelength - 2 * past) * 256 // wavelength**3

        def blend_and_turn(rows: Field) -> Field:
            blended: Field = (rows[:, knot] * (256 - eased) + rows[:, knot + 1] * eased) >> 8
            return blended.T

        return blend_and_turn(blend_and_turn(knots))
