"""Under Proton the game's garbage collector can stop for good, and memory then only grows.

It cannot be restarted from outside. All we can do is to see it before the machine runs out.
"""

import collections
import itertools

MIB = 1 << 20
GROWTH = 150 * MIB  # a minute. A stalled game gains 300 or more, and a healthy one next to none.
MINUTES = 3  # in a row, so that loading a map or zooming out is not taken for it


class StallWatch:
    def __init__(self) -> None:
        self._sizes = collections.deque[int](maxlen=MINUTES + 1)
        self._due = -float("inf")

    def is_due(self, now: float) -> bool:
        return now >= self._due

    def note(self, now: float, size: int) -> None:
        self._sizes.append(size)
        self._due = now + 60

    @property
    def stalled(self) -> bool:
        gains = [after - before for before, after in itertools.pairwise(self._sizes)]
        return len(gains) == MINUTES and min(gains) >= GROWTH
