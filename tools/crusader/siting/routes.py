"""Where a peasant can walk from the keep, and whether a new building would close the way."""

import contextlib
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from scorer.reading import Tile
from tools.crusader.facts.catalogue import HUT_SIDE, KEEP, PILE_OFFSETS, PILE_SIDE, STOCKPILE
from tools.crusader.facts.ground import Mask, passable
from tools.crusader.facts.tiles import Area, Ground, TileMap
from tools.crusader.siting.lots import Lot, is_farm

_DETOUR = 12  # tiles; nearly every way round a new building is found this close to it


def regions(mask: Mask) -> NDArray[np.int32]:
    """Each edge-connected patch gets its own number, from 1."""
    from scipy import ndimage  # slow to import, and an idle game never needs it

    return np.asarray(ndimage.label(mask)[0], np.int32)


class Routes:
    """Trees and fields count as walkable."""

    def __init__(self, tiles: TileMap, lots: Sequence[Lot]) -> None:
        self._tiles = tiles
        self._lots = list(lots)
        self._keep = next((lot for lot in lots if lot.kind is KEEP), None)
        land = passable(tiles)
        walkable = land & ((tiles.structure == 0) | (tiles.ground == Ground.YARD.value))
        for lot in lots:
            if lot.kind is STOCKPILE or is_farm(lot.kind):
                window = tiles.window(lot.area)
                walkable[window] = land[window]
                self._wall(walkable, lot)
        self.reached = self._from_keep(walkable)

    @contextlib.contextmanager
    def supposing(self) -> Iterator[None]:
        """Forget, on leaving, the lots that were added inside."""
        saved = self.reached.copy(), list(self._lots)
        yield
        self.reached, self._lots = saved

    def add(self, lot: Lot) -> None:
        self._lots.append(lot)
        self._wall(self.reached, lot)

    def cut_by(self, lot: Lot) -> bool:
        """Whether a workplace or store that can be reached now could not be with `lot` built."""
        window = self._tiles.window(lot.area)
        saved = self.reached[window].copy()
        self._wall(self.reached, lot)
        after = None if self._joined_round(lot) else self._from_keep(self.reached)
        self.reached[window] = saved
        if after is None:
            return False
        return any(
            self._beside(self.reached, other) and not self._beside(after, other)
            for other in (lot, *self._lots)
            if other.kind.workers or other.kind.store
        )

    def _wall(self, walkable: Mask, lot: Lot) -> None:
        """A farm is only in the way with its hut, and a stockpile with its piles."""
        (x, y), squares = lot.corner, [lot.area]
        if lot.kind is STOCKPILE:
            squares = [Area.square(Tile(x + dx, y + dy), PILE_SIDE) for dx, dy in PILE_OFFSETS]
        elif is_farm(lot.kind):
            squares = [Area.square(lot.corner, HUT_SIDE)]
        for square in squares:
            walkable[self._tiles.window(square)] = False

    def _joined_round(self, lot: Lot) -> bool:
        """Whether the walkable tiles next to a lot still connect close by, so nothing is cut."""
        rows, columns = self._tiles.window(lot.area.grown(_DETOUR))
        ring_rows, ring_columns = self._tiles.window(lot.area.grown(1))
        ring = regions(self.reached[rows, columns])[
            ring_rows.start - rows.start : ring_rows.stop - rows.start,
            ring_columns.start - columns.start : ring_columns.stop - columns.start,
        ]
        return len(set(ring.ravel().tolist()) - {0}) <= 1

    def _beside(self, reached: Mask, lot: Lot) -> bool:
        return bool(reached[self._tiles.window(lot.area.grown(1))].any())

    def _from_keep(self, walkable: Mask) -> Mask:
        if self._keep is None:
            return walkable.copy()
        labels = regions(walkable)
        # Peasants set out from the campfire's yard.
        window = self._tiles.window(self._keep.area.grown(1))
        yard = labels[window][self._tiles.ground[window] == Ground.YARD.value]
        starts = np.bincount((yard if yard.any() else labels[window]).ravel(), minlength=2)
        return np.asarray(labels == starts[1:].argmax() + 1)
