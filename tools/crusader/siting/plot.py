"""The placement rules, for one kind of building over a patch of the map.

The game lets a player wall a workplace in, and says nothing. These rules keep every workplace
reachable and every store extendable. Those that depend only on the land are worked out for the
whole patch at once; those that depend on the neighbours are asked of one spot at a time.
"""

import contextlib
import enum
import functools
import itertools
from collections.abc import Iterator, Sequence

import numpy as np

from scorer.reading import Reading, Tile
from tools.crusader.facts import ground
from tools.crusader.facts.catalogue import KEEP, MENU, STOCKPILE, Kind
from tools.crusader.facts.ground import Mask, Verdict, count_under
from tools.crusader.facts.tiles import Area, Cover, Ground, TileMap
from tools.crusader.siting.lots import Lot, is_farm, lots
from tools.crusader.siting.routes import Routes, grown

KEEP_CLEARANCE = 6  # tiles between the keep and a building without workers
_CONTEXT = max(kind.side for kind in MENU) + 1  # a neighbour's far side lies this far off


class Fault(enum.StrEnum):
    # The game itself refuses these...
    BLOCKED = "blocked"
    NEAR_SIGNPOST = "near_signpost"
    WRONG_GROUND = "wrong_ground"
    NOT_ADJACENT = "not_adjacent"
    # ...and allows these, to the town's harm.
    NO_OPEN_SIDE = "no_open_side"
    CLOSES_NEIGHBOUR = "closes_neighbour"
    TOUCHES_STORAGE = "touches_storage"
    BLOCKS_STOCKPILE = "blocks_stockpile"
    NO_ROUTE = "no_route"
    CUTS_ROUTE = "cuts_route"

    @property
    def is_access(self) -> bool:
        return self not in (*BY_VERDICT.values(), Fault.NOT_ADJACENT)


BY_VERDICT = {
    Verdict.BLOCKED: Fault.BLOCKED,
    Verdict.NEAR_SIGNPOST: Fault.NEAR_SIGNPOST,
    Verdict.NOT_FARMLAND: Fault.WRONG_GROUND,
    Verdict.NOT_FERTILE: Fault.WRONG_GROUND,
    Verdict.NO_DEPOSIT: Fault.WRONG_GROUND,
}


class Estate:
    """The whole map and what stands on it, at one moment."""

    def __init__(self, tiles: TileMap, reading: Reading) -> None:
        self.tiles = tiles
        self.lots = lots(reading.structures)

    def of(self, kind: Kind) -> list[Lot]:
        return [lot for lot in self.lots if lot.kind is kind]

    @functools.cached_property
    def routes(self) -> Routes:
        return Routes(self.tiles, self.lots)

    @functools.cached_property
    def stockpile_spots(self) -> list[Lot]:
        """Where one more stockpile could go."""
        plot = Plot(self, STOCKPILE, beside(self.of(STOCKPILE), STOCKPILE))
        return [lot for lot in plot.lots(plot.fitting()) if not plot.touches_storage(lot)]


def beside(anchors: Sequence[Lot], kind: Kind, gap: int = 0) -> Area:
    """The corners at which a building could stand within `gap` tiles of these lots."""
    before = kind.side + gap
    return Area(
        Tile(min(a.corner.x for a in anchors) - before, min(a.corner.y for a in anchors) - before),
        Tile(
            max(a.area.high.x for a in anchors) + gap + 1,
            max(a.area.high.y for a in anchors) + gap + 1,
        ),
    )


class Plot:
    """Judges lots whose corner lies in `corners`. Masks are indexed like `self.tiles`."""

    def __init__(self, estate: Estate, kind: Kind, corners: Area) -> None:
        self.estate, self.kind, self.corners = estate, kind, corners
        around = grown(corners, _CONTEXT + kind.side)
        self.tiles = estate.tiles.crop(around)
        self._verdicts = ground.verdicts(self.tiles, kind)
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
        """The rule of access that the lot would break."""
        if lot.kind.workers and not self._open_sides(lot):
            return Fault.NO_OPEN_SIDE
        if any(self._closes(lot, neighbour) for neighbour in self._neighbours(lot)):
            return Fault.CLOSES_NEIGHBOUR
        if margin and self.touches_storage(lot):
            return Fault.TOUCHES_STORAGE
        if self._near_stockpile(lot):
            spots = self.estate.stockpile_spots
            if spots and all(any(s.gap(new) <= 0 for new in (lot, *self._taken)) for s in spots):
                return Fault.BLOCKS_STOCKPILE
        if (lot.kind.workers or lot.kind.store) and not self._has_route(lot):
            return Fault.NO_ROUTE
        return Fault.CUTS_ROUTE if self.estate.routes.cut_by(lot) else None

    def touches_storage(self, lot: Lot) -> bool:
        return any(
            (lot.kind.store or other.kind.store) and other.kind not in (lot.kind, KEEP)
            for other in self._neighbours(lot)
        )

    def untidiness(self, lot: Lot) -> str | None:
        """Which it breaks of the two further rules for a spot that the tools choose."""
        if lot.kind.store or is_farm(lot.kind):
            return None
        if not lot.kind.workers and any(lot.gap(keep) < KEEP_CLEARANCE for keep in self._keeps):
            return "near_keep"
        return None if self._block_is_small(lot) else "no_lane"

    @functools.cached_property
    def _keeps(self) -> list[Lot]:
        return self.estate.of(KEEP)

    @functools.cached_property
    def _stockpiles(self) -> list[Lot]:
        return self.estate.of(STOCKPILE)

    def _stamp(self, lot: Lot) -> None:
        self._lots.append(lot)
        window = self.tiles.window(lot.area)
        self._owner[window] = len(self._lots)
        self._open[window] = False

    def _neighbours(self, lot: Lot) -> list[Lot]:
        """Those that touch it, if only at a corner."""
        owners = set(self._owner[self.tiles.window(grown(lot.area, 1))].ravel().tolist())
        return [self._lots[owner - 1] for owner in sorted(owners) if owner]

    def _open_sides(self, lot: Lot) -> list[Area]:
        (x, y), side = lot.corner, lot.kind.side
        strips = [Area(Tile(x, at), Tile(x + side, at + 1)) for at in (y - 1, y + side)]
        strips += [Area(Tile(at, y), Tile(at + 1, y + side)) for at in (x - 1, x + side)]
        return [s for s in strips if np.count_nonzero(self._open[self.tiles.window(s)]) == side]

    def _closes(self, lot: Lot, neighbour: Lot) -> bool:
        sides = self._open_sides(neighbour) if neighbour.kind.workers else []
        return bool(sides) and all(_overlap(lot.area, side) for side in sides)

    def _has_route(self, lot: Lot) -> bool:
        reached, window = self.estate.routes.reached, self.estate.tiles.window
        ways = self._open_sides(lot) if lot.kind.workers else [grown(lot.area, 1)]
        return any(reached[window(way)].any() for way in ways)

    def _near_stockpile(self, lot: Lot) -> bool:
        return lot.kind is not STOCKPILE and any(
            lot.gap(pile) <= STOCKPILE.side for pile in self._stockpiles
        )

    def _block_is_small(self, lot: Lot) -> bool:
        """Buildings that touch form a block, which may be two across and two deep."""
        block = [lot]
        for member in block:
            block += [
                other
                for other in self._neighbours(member)
                if other not in block and not is_farm(other.kind) and other.kind is not KEEP
            ]
            if len(block) > 4:
                return False
        return not any(
            all(a.gaps(b)[axis] >= 0 for a, b in itertools.combinations(three, 2))
            for three in itertools.combinations(block, 3)
            for axis in (0, 1)
        )

    def _flush_with(self, kin: Sequence[Lot]) -> Mask:
        mask, side = np.zeros(self._open.shape, np.bool_), self.kind.side
        for x, y in (lot.corner for lot in kin):
            for dx, dy in ((side, side - 1), (side - 1, side)):
                area = Area(Tile(x - dx, y - dy), Tile(x + dx + 1, y + dy + 1))
                mask[self.tiles.window(area)] = True
        return mask


def _overlap(one: Area, other: Area) -> bool:
    return (
        one.low.x < other.high.x
        and other.low.x < one.high.x
        and one.low.y < other.high.y
        and other.low.y < one.high.y
    )
