"""Choosing spots: the nearest that fit, and those beside a building."""

import enum
from collections.abc import Collection, Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from scorer.reading import Tile
from tools.crusader.facts.catalogue import KEEP, Kind, Needs
from tools.crusader.facts.ground import DEPOSITS, Mask, count_under
from tools.crusader.facts.tiles import Area, Ground, TileMap
from tools.crusader.siting.lots import Lot, beside
from tools.crusader.siting.plot import Estate, Plot
from tools.crusader.siting.tidiness import KEEP_CLEARANCE, untidiness

# Ground that some buildings need, and that the others should leave to them.
PRIZED = {
    Ground.OASIS: "oasis_grass",
    Ground.STONE: "stone",
    Ground.IRON: "iron_ore",
    Ground.OIL: "oil",
}
OWN_GROUND = {Needs.FARMLAND: Ground.OASIS} | {
    needs: ground for needs, (ground, _) in DEPOSITS.items()
}
SUGGESTION_REACH = 12  # tiles; how far a spot is looked for to name, when none near enough fits
MOST_GAP = 3  # between an anchor and a building that is placed near it


class Side(enum.StrEnum):
    DOWN_RIGHT = "down-right"
    DOWN_LEFT = "down-left"
    UP_RIGHT = "up-right"
    UP_LEFT = "up-left"


def side_of(anchor: Lot, lot: Lot) -> Side:
    gap_x, gap_y = lot.gaps(anchor)
    if gap_x >= gap_y:
        return Side.DOWN_RIGHT if lot.corner.x > anchor.corner.x else Side.UP_LEFT
    return Side.DOWN_LEFT if lot.corner.y > anchor.corner.y else Side.UP_RIGHT


def prized_under(tiles: TileMap, side: int) -> NDArray[np.uint8]:
    """For each corner, one bit for each prized ground under the footprint."""
    bits = np.zeros(tiles.ground.shape, np.uint8)
    for ground in PRIZED:
        if (mask := tiles.ground == ground.value).any():
            bits[count_under(mask, side) > 0] |= 1 << ground
    return bits


def own_bit(kind: Kind) -> int:
    return 1 << OWN_GROUND[kind.needs] if kind.needs else 0


def ground_name(bits: int) -> str:
    return "+".join(name for ground, name in PRIZED.items() if bits >> ground & 1) or "plain"


def middles(plot: Plot) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The x and y of the tile to click for each corner, as a row and a column."""
    rows, columns = plot.tiles.ground.shape
    x, y = plot.kind.middle(plot.tiles.origin)
    return np.arange(x, x + columns)[None, :], np.arange(y, y + rows)[:, None]


def squared_distances(plot: Plot, tile: Tile) -> NDArray[np.int64]:
    xs, ys = middles(plot)
    return (xs - tile.x) ** 2 + (ys - tile.y) ** 2


def best(plot: Plot, mask: Mask, costs: NDArray[np.int64]) -> Iterator[Lot]:
    """The lots of a mask that keep every rule, cheapest first; equals in the map's own order."""
    rows, columns = np.nonzero(mask)
    order = np.argsort(costs[rows, columns], kind="stable")
    x, y = plot.tiles.origin
    for row, column in zip(rows[order].tolist(), columns[order].tolist(), strict=True):
        lot = Lot(plot.kind, Tile(x + column, y + row))
        if not (plot.refusal(lot) or untidiness(plot, lot) or plot.access(lot)):
            yield lot


def alternatives(estate: Estate, wanted: Lot, reach: int, avoid: Collection[Lot]) -> Iterator[Lot]:
    """Lots within `reach` of one that did not work, nearest first, and clear of `avoid`."""
    kind = wanted.kind
    plot = Plot(estate, kind, Area.around(wanted.corner, reach))
    distances = squared_distances(plot, wanted.middle)
    under = prized_under(plot.tiles, kind.side)
    allowed = own_bit(kind)
    if wanted.corner in plot.tiles.area:  # ground that the model chose is not ours to withhold
        allowed |= int(under[plot.tiles.index(wanted.corner)])
    mask = plot.fitting() & plot.reachable() & (distances <= reach**2)
    mask &= _only(under, allowed)
    for lot in best(plot, mask, distances):
        if lot != wanted and lot.clear_of(avoid):
            yield lot


def reach_from(anchor: Lot, kind: Kind) -> int:
    """The most free tiles between an anchor and what is placed near it."""
    if kind.store and anchor.kind is kind:
        return 0
    kept_off = anchor.kind is KEEP and not (kind.workers or kind.store)
    return MOST_GAP + (KEEP_CLEARANCE if kept_off else 0)


def spare_ground(plot: Plot) -> Mask:
    """The corners of lots that cover no prized ground but their own."""
    return _only(prized_under(plot.tiles, plot.kind.side), own_bit(plot.kind))


def _only(under: NDArray[np.uint8], allowed: int) -> Mask:
    """Where no bit is set but those allowed."""
    return np.asarray((under | allowed) == allowed)


def next_to(estate: Estate, kind: Kind, anchors: Sequence[Lot], side: Side | None) -> Iterator[Lot]:
    """Lots beside the anchors: on the preferred side first, then the closest."""
    plot = Plot(estate, kind, beside(anchors, kind, reach_from(anchors[0], kind)))
    fitting = plot.fitting() & plot.reachable()
    spare = spare_ground(plot)
    # A town cannot do without storage, so that gives up the ground, and then its margin.
    rounds = [(fitting & spare, True)]
    if kind.store:
        rounds += [(fitting & ~spare, True), (fitting, False)]
    for mask, margin in rounds:
        for lot in ranked(plot.lots(mask), anchors[0], side):
            if not (untidiness(plot, lot) or plot.fault(lot, margin=margin)):
                yield lot


def ranked(lots: Iterable[Lot], anchor: Lot, side: Side | None) -> list[Lot]:
    def rank(lot: Lot) -> tuple[bool, int, int]:
        dx, dy = lot.middle.x - anchor.middle.x, lot.middle.y - anchor.middle.y
        return bool(side and side_of(anchor, lot) is not side), lot.gap(anchor), dx * dx + dy * dy

    return sorted(lots, key=rank)


def probes(kind: Kind, anchor: Lot, side: Side | None) -> list[Lot]:
    """Without a tile map: a lot on each side of the anchor, and then further and further out."""
    x, y = kind.corner(anchor.middle)
    found = []
    for step in range(5):
        # A store must touch its kind, so it moves out by whole stores.
        gap = step * kind.side if kind is anchor.kind else step + bool(anchor.kind.store)
        low_x, low_y = (at - kind.side - gap for at in anchor.corner)
        high_x, high_y = (at + gap for at in anchor.area.high)
        ring = (Tile(high_x, y), Tile(x, high_y), Tile(x, low_y), Tile(low_x, y))
        found += [Lot(kind, corner) for corner in ring]
    return ranked(found, anchor, side)
