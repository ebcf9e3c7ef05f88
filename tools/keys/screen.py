"""What the key tools read of a game. A tick is a frame."""

from typing import NamedTuple

import attrs

TRAIL_FRAMES = 1024  # more than a tool lets pass between two readings


class Frame(NamedTuple):
    digest: int  # of every pixel
    dark: bool  # as between two scenes


@attrs.frozen
class Screen:
    tick: int
    changes: int  # how many frames have differed from the one before
    width: int
    height: int
    # The latest frames, ending with this one: a game that runs by itself shows several between
    # two readings, and settling must miss none.
    trail: tuple[Frame, ...] = attrs.field(repr=False)

    def since(self, tick: int) -> tuple[Frame, ...]:
        return self.trail[tick - self.tick :] if tick < self.tick else ()
