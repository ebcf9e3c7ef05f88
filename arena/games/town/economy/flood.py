"""Shortest walks to one goal, on a grid whose tiles are numbered row by row.

A walk steps to any of eight neighbours, and never cuts a corner. Flooding outwards from the goal
gives each tile its distance, and a walk then runs downhill. Two things keep this cheap while a
town is being built. The flood spreads only as far as someone has asked. And it outlives new
buildings: they can only lengthen walks, so the old distances are still lower bounds, and a walk
that gets downhill over tiles that are open now is still a shortest one. Only when there is none
must the flood be made again.

numpy does the spreading, but distances are unique, and the order in which a walk tries its
steps is ours, so no library can change a result.
"""

from collections.abc import Sequence

import numpy as np

UNSEEN = np.iinfo(np.int32).max
# As (x, y). Diagonal i lies between straight steps i and i + 1; walks prefer the straight ones.
STRAIGHT = ((1, 0), (0, 1), (-1, 0), (0, -1))
DIAGONAL = ((1, 1), (-1, 1), (-1, -1), (1, -1))
_NEXT_STRAIGHT = np.array([1, 2, 3, 0])


class Flood:
    def __init__(self, open_: bytearray, width: int, goals: Sequence[int]) -> None:
        """`open_` is shared with its owner, who may close tiles. Its border must be closed."""
        self._open = open_
        self._steps = [(x, y * width) for x, y in STRAIGHT + DIAGONAL]
        self._distance = np.full(len(open_), UNSEEN, np.int32)
        self._front = np.array(goals, np.intp)
        self._distance[self._front] = self._reach = 0

    def walk_from(self, starts: Sequence[int]) -> list[int] | None:
        """The tiles from the nearest start to a goal; None if the flood is out of date."""
        self._spread_to(starts)
        distance, open_ = self._distance.data, self._open
        least = min(distance[start] for start in starts)
        came_from: dict[int, int | None] = {s: None for s in starts if distance[s] == least}
        trail = list(came_from)
        while trail:
            tile = trail.pop()
            if not distance[tile]:
                return _trace(tile, came_from)
            lower = distance[tile] - 1
            for x, y in reversed(self._steps):
                ahead = tile + x + y
                if distance[ahead] != lower or ahead in came_from:
                    continue
                if open_[ahead] and open_[tile + x] and open_[tile + y]:
                    came_from[ahead] = tile
                    trail.append(ahead)
        return None

    def _spread_to(self, tiles: Sequence[int]) -> None:
        distance, front, wanted = self._distance, self._front, np.array(tiles)
        if distance[wanted].min() < UNSEEN:
            return
        open_ = np.frombuffer(self._open, np.bool_)
        offsets = np.array([[x + y] for x, y in self._steps])
        while front.size and distance[wanted].min() == UNSEEN:
            ahead = front + offsets
            passable = open_[ahead]
            passable[4:] &= passable[:4] & passable[_NEXT_STRAIGHT]
            ahead = ahead[passable & (distance[ahead] == UNSEEN)]
            # Of the entries that name one tile, exactly one reads its own number back.
            numbers = np.arange(ahead.size, dtype=np.int32)
            distance[ahead] = numbers
            front = ahead[distance[ahead] == numbers]
            distance[front] = self._reach = self._reach + 1
        self._front = front


def _trace(end: int, came_from: dict[int, int | None]) -> list[int]:
    tiles = [end]
    while (before := came_from[tiles[-1]]) is not None:
        tiles.append(before)
    return tiles[::-1]
