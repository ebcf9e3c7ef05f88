"""The placement rules, for one kind of building over a patch of the map.

The game lets a player wall a workplace in, and says nothing. These rules keep every workplace
reachable and every store extendable. Those that depend only on the land are worked out for the
whole patch at once; those that depend on the neighbours are asked of one spot at a time.
"""

import contextlib
import functools
from collections.abc import Iterator, Sequence

import numpy as np

from scorer.reading import Reading, Tile
from tools.crusader.facts import ground
from tools.crusader.facts.catalogue import KEEP, MENU, STOCKPILE, Kind
from tools.crusader.facts.ground import Mask, Verdict, count_under
from tools.crusader.facts.tiles import Area, Cover, Ground, TileMap
from tools.crusader.siting.faults import BY_VERDICT, Fault
from tools.crusader.siting.lots import Lot, beside, lots
from tools.crusader.siting.routes import Routes

_CONTEXT = max(kind.side for kind in MENU) + 1  # a neighbour's far side lies this far off


class Estate:
    """The whole map and what stands on it, at one moment."""

    def __init__(self, tiles: TileMap, reading: Reading) -> None:
        self.tiles = tiles
        self.lots = lots(reading.structures)
        self._by_kind: dict[Kind, list[Lot]] = {}

    def of(self, kind: Kind) -> list[Lot]:
        if kind not in self._by_kind:
            self._by_kind[kind] = [lot for lot in self.lots if lot.kind is kind]
        return self._by_kind[kind]

    @functools.cached_property
    def routes(self) -> Routes:
        return Routes(self.tiles, self.lots)

    @functools.cached_property
    def stockpile_spots(self) -> list[Lot]:
        """Where one more stockpile could go."""
        plot = Plot(self, STOCKPILE, beside(self.of(STOCKPILE), STOCKPILE))
        return [lot for lot in plot.lots(plot.fitting()) if not plot.touches_storage(lot)]


class Plot:
    """Judges lots whose corner lies in `corners`. Masks are indexed like `self.tiles`."""

    def __init__(self, estate: Estate, kind: Kind, corners: Area) -> None:
        self.estate, self.kind, self.corners = estate, kind, corners
        around = corners.grown(_CONTEXT + kind.side)
        self.tiles = estate.tiles.crop(around)
        self._verdicts = ground.verdicts(self.tiles, kind)
        # What a workplace's open side may be made of.
        self._open = ground.free(self.tiles) | (self.tiles.cover == Cover.HERD.value)
        self._open |= self.tiles.ground == Ground.YARD.value
        self._owner = np.zeros(self._open.shape, np.int16)  # an index into `_lots`, from 1
        self._lots: list[Lot] = []
        self._taken: list[Lot] = []
        for lot in estate.lots:
            if lot.corner in around:
                self._stamp(lot)

    @contextlib.contextmanager
    def supposing(self) -> Iterator[None]:
        """Forget, on leaving, the lots that were taken inside."""
        saved = self._open.copy(), self._owner.copy(), list(self._lots), list(self._taken)
        with self.estate.routes.supposing():
            yield
        self._open, self._owner, self._lots, self._taken = saved

    def take(self, lot: Lot) -> None:
        """Judge later lots as if this one stood."""
        self._stamp(lot)
        self._taken.append(lot)
        self.estate.routes.add(lot)

    def fitting(self) -> Mask:
        """The corners that the game would accept."""
        mask = np.zeros(self._open.shape, np.bool_)
        window = self.tiles.window(self.corners)
        mask[window] = self._verdicts[window] == Verdict.FITS.value
        if self.kind.store and (kin := self.estate.of(self.kind)):
            mask &= self._flush_with(kin)
        return mask

    def reachable(self) -> Mask:
        """The corners of lots with some tile that can be walked to from the keep."""
        reached = self.estate.routes.reached[self.estate.tiles.window(self.tiles.area)]
        return count_under(reached, self.kind.side) > 0

    def lots(self, mask: Mask) -> Iterator[Lot]:
        x, y = self.tiles.origin
        for row, column in np.argwhere(mask).tolist():
            yield Lot(self.kind, Tile(x + column, y + row))

    def fault(self, lot: Lot, *, margin: bool = True) -> Fault | None:
        return self.refusal(lot) or self.access(lot, margin=margin)

    def refusal(self, lot: Lot) -> Fault | None:
        """Why the game would refuse the lot."""
        if lot.corner not in self.tiles.area or self._owner[self.tiles.window(lot.area)].any():
            return Fault.BLOCKED
        if verdict := self._verdicts[self.tiles.index(lot.corner)]:
            return BY_VERDICT[Verdict(verdict)]
        kin = self.estate.of(self.kind) if self.kind.store else []
        side = self.kind.side
        if kin and not any(ground.touches(lot.corner, side, k.corner, side) for k in kin):
            return Fault.NOT_ADJACENT
        return None

    def access(self, lot: Lot, *, margin: bool = True) -> Fault | None:
        """The rule of access that the lot would break. Without `margin` it may touch a store."""
        if lot.kind.workers and not self._open_sides(lot):
            return Fault.NO_OPEN_SIDE
        if any(self._closes(lot, neighbour) for neighbour in self.neighbours(lot)):
            return Fault.CLOSES_NEIGHBOUR
        if margin and self.touches_storage(lot):
            return Fault.TOUCHES_STORAGE
        if self._takes_last_stockpile_spot(lot):
            return Fault.BLOCKS_STOCKPILE
        if (lot.kind.workers or lot.kind.store) and not self._has_route(lot):
            return Fault.NO_ROUTE
        return Fault.CUTS_ROUTE if self.estate.routes.cut_by(lot) else None

    def touches_storage(self, lot: Lot) -> bool:
        return any(
            (lot.kind.store or other.kind.store) and other.kind not in (lot.kind, KEEP)
            for other in self.neighbours(lot)
        )

    def neighbours(self, lot: Lot) -> list[Lot]:
        """Those that touch it, if only at a corner."""
        owners = set(self._owner[self.tiles.window(lot.area.grown(1))].ravel().tolist())
        return [self._lots[owner - 1] for owner in sorted(owners) if owner]

    def _stamp(self, lot: Lot) -> None:
        self._lots.append(lot)
        window = self.tiles.window(lot.area)
        self._owner[window] = len(self._lots)
        self._open[window] = False

    def _open_sides(self, lot: Lot) -> list[Area]:
        (x, y), side = lot.corner, lot.kind.side
        strips = [Area(Tile(x, at), Tile(x + side, at + 1)) for at in (y - 1, y + side)]
        strips += [Area(Tile(at, y), Tile(at + 1, y + side)) for at in (x - 1, x + side)]
        return [s for s in strips if np.count_nonzero(self._open[self.tiles.window(s)]) == side]

    def _closes(self, lot: Lot, neighbour: Lot) -> bool:
        sides = self._open_sides(neighbour) if neighbour.kind.workers else []
        return bool(sides) and all(lot.area.overlaps(side) for side in sides)

    def _has_route(self, lot: Lot) -> bool:
        reached, window = self.estate.routes.reached, self.estate.tiles.window
        ways = self._open_sides(lot) if lot.kind.workers else [lot.area.grown(1)]
        return any(reached[window(way)].any() for way in ways)

    def _takes_last_stockpile_spot(self, lot: Lot) -> bool:
        stockpiles = self.estate.of(STOCKPILE)
        if lot.kind is STOCKPILE or all(lot.gap(other) > STOCKPILE.side for other in stockpiles):
            return False
        spots, new = self.estate.stockpile_spots, (lot, *self._taken)
        return bool(spots) and all(any(spot.gap(other) <= 0 for other in new) for spot in spots)

    def _flush_with(self, kin: Sequence[Lot]) -> Mask:
        """The corners of lots that overlap one of `kin`, or share part of an edge with it."""
        mask, side = np.zeros(self._open.shape, np.bool_), self.kind.side
        for x, y in (lot.corner for lot in kin):
            for dx, dy in ((side, side - 1), (side - 1, side)):
                area = Area(Tile(x - dx, y - dy), Tile(x + dx + 1, y + dy + 1))
                mask[self.tiles.window(area)] = True
        return mask
