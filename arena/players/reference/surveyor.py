"""The town plan: where to have `find_sites` look for each kind, and which of its sites to take.

Mills and bakeries fill the ground round the stores, since they walk there all day. Hovels and inns
make a quarter of their own beyond them, and the bad things another, on the sides that lie furthest
from the land's riches.
"""

from collections.abc import Sequence

import attrs

from arena.players.news import Call, Json
from arena.players.reference.report import Atlas, tile_of
from scorer.reading import Tile
from tools.crusader.facts import catalogue as kinds
from tools.crusader.facts.catalogue import Kind, Needs
from tools.crusader.facts.rules import cheer
from tools.crusader.facts.tiles import GRID, apart
from tools.crusader.siting.lots import Lot

DIRECTIONS = ((1, 0), (0, 1), (-1, 0), (0, -1), (0.8, 0.8), (-0.8, 0.8), (-0.8, -0.8), (0.8, -0.8))
INNER, OUTER, OUTSKIRTS = 34, 50, 72  # tiles from the stores
BAKERS_WALK = 44  # tiles; a bakery further from the stores is not worth its baker
TREES_PER_HUT = 6
LAND = {Needs.FARMLAND: "Farmland", Needs.STONE: "Stone", Needs.IRON: "Iron"}
BY_THE_STORES = (kinds.BAKERY, kinds.MILL, kinds.GRANARY, kinds.STOCKPILE)


@attrs.define
class Surveyor:
    atlas: Atlas
    stores: Tile
    _searches: dict[Kind, list[Tile]] = attrs.Factory(dict)  # tiles left to search round
    _latest: dict[Kind, Tile] = attrs.Factory(dict)
    _refused: set[Lot] = attrs.Factory(set)

    def has_room(self, kind: Kind) -> bool:
        return bool(self._search_list(kind))

    def distance(self, kind: Kind) -> int:
        """From the stores to where the next one is likely to stand."""
        return apart(self.stores, self._latest.get(kind) or self._search_list(kind)[0])

    def search(self, kind: Kind, count: int) -> Call:
        x, y = (max(1, min(at, GRID - 1)) for at in self._search_list(kind)[0])
        return "find_sites", {"building": kind.name, "count": count, "tile_x": x, "tile_y": y}

    def choose(self, kind: Kind, found: Json, taken: Sequence[Lot]) -> list[Lot]:
        """From the answer to `search`. The other searches of this turn did not know of `taken`."""
        searches = self._search_list(kind)
        groups = [
            lots
            for ground, sites in found.items()
            if _may_cover(kind, ground) and (lots := self._usable(kind, sites))
        ]
        if not groups:
            self._searches[kind] = [at for at in searches if at != searches[0]]
            return []
        nearest = min(groups, key=lambda lots: apart(lots[0].middle, searches[0]))
        if kind is kinds.BAKERY and searches[0] != self.stores:
            searches.append(searches.pop(0))  # grow evenly on every side
        return [lot for lot in nearest if all(lot.gap(other) > 0 for other in taken)]

    def note_order(self, lot: Lot) -> None:
        self._latest[lot.kind] = lot.middle
        if lot.kind is kinds.WOODCUTTER:
            del self._search_list(lot.kind)[:1]
        if lot.kind is kinds.QUARRY:
            self._searches[kinds.OX_TETHER] = [lot.middle]

    def note_refusal(self, lot: Lot) -> None:
        """A search would offer this site again, and it would fail again."""
        self._refused.add(lot)

    def _usable(self, kind: Kind, sites: list[Json]) -> list[Lot]:
        return [
            lot
            for lot in (Lot.around(tile_of(site), kind) for site in sites)
            if lot not in self._refused
            and (kind is not kinds.BAKERY or apart(lot.middle, self.stores) <= BAKERS_WALK)
        ]

    def _search_list(self, kind: Kind) -> list[Tile]:
        if kind not in self._searches:
            self._searches[kind] = self._places_for(kind)
        return self._searches[kind]

    def _places_for(self, kind: Kind) -> list[Tile]:
        patches = self.atlas.patches
        if kind is kinds.WOODCUTTER:
            # One entry for each hut that a grove can keep busy.
            groves = patches.get("Groves", ())
            return [g.nearest(self.stores) for g in groves for _ in range(g.size // TREES_PER_HUT)]
        if kind is kinds.OX_TETHER:
            return [patch.centre for patch in patches.get("Stone", ())]
        if kind.needs:
            land = patches.get(LAND[kind.needs], ())
            return [at for patch in land for at in (patch.nearest(self.stores), patch.centre)]
        if kind in BY_THE_STORES:
            return [self.stores, *self._ring(INNER)]
        if kind in (kinds.MARKETPLACE, kinds.INN, kinds.CHURCH, kinds.CATHEDRAL):
            return self._ring(INNER) + self._ring(OUTER)
        quarters = self._ring(OUTER)
        if cheer(kind):
            quarters = quarters[1:] + quarters[:1]
        return quarters + self._ring(OUTSKIRTS)

    def _ring(self, radius: int) -> list[Tile]:
        """Eight places round the stores, those with the least to lose first."""

        def at(direction: tuple[float, float], radius: int) -> Tile:
            x, y = (round(part * radius) for part in direction)
            return Tile(self.stores.x + x, self.stores.y + y)

        def clearance(direction: tuple[float, float]) -> int:
            patches = (patch for land in self.atlas.patches.values() for patch in land)
            return min((apart(at(direction, OUTER), p.centre) for p in patches), default=0)

        return [
            at(direction, radius) for direction in sorted(DIRECTIONS, key=clearance, reverse=True)
        ]


def _may_cover(kind: Kind, ground: str) -> bool:
    """Grass may go to those to whom a short walk is worth more than it is to a farm."""
    if kind.needs:
        return True
    return ground == "plain" or (
        ground == "oasis_grass" and kind in (*BY_THE_STORES, kinds.WOODCUTTER)
    )
