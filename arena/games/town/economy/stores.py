"""Goods in the piles, granaries and armories."""

from collections.abc import Mapping

import attrs

from arena.games.town.economy.register import Register
from arena.games.town.economy.roads import Place
from scorer.goods import ARMORY_CAPACITY, GRANARY_CAPACITY, Good, Store

MIXED_CAPACITY = {Store.GRANARY: GRANARY_CAPACITY, Store.ARMORY: ARMORY_CAPACITY}


@attrs.define(eq=False)
class Bin:
    """One pile, which holds one good at a time; or a granary or armory, which holds any mix."""

    id: int
    store: Store
    place: Place  # of the building that it belongs to
    goods: dict[Good, int] = attrs.Factory(dict)  # no zeros
    total: int = 0

    def room(self, good: Good) -> int:
        if not good.pile:
            return MIXED_CAPACITY[self.store] - self.total
        return good.pile - self.total if good in self.goods or not self.total else 0


class Stores:
    def __init__(self, register: Register) -> None:
        self._register = register
        self.bins: dict[Store, list[Bin]] = {store: [] for store in Store}  # oldest first
        self._stock = dict.fromkeys(Good, 0)
        self._snapshot: Mapping[Good, int] | None = None

    def stock(self, good: Good) -> int:
        return self._stock[good]

    def room(self, good: Good) -> int:
        return sum(bin_.room(good) for bin_ in self.bins[good.store])

    def snapshot(self) -> Mapping[Good, int]:
        if self._snapshot is None:
            self._snapshot = {good: units for good, units in self._stock.items() if units}
        return self._snapshot

    def next_to_fill(self, good: Good) -> Bin | None:
        """The oldest bin with room. A pile that is begun is filled before an empty one is."""
        empty = None
        for bin_ in self.bins[good.store]:
            if good.pile and not bin_.total:
                empty = empty or bin_
            elif bin_.room(good):
                return bin_
        return empty

    def next_to_empty(self, good: Good) -> Bin | None:
        """The bin with the least of it, so that piles come free for other goods."""
        holding = [bin_ for bin_ in self.bins[good.store] if good in bin_.goods]
        return min(holding, key=lambda bin_: bin_.goods[good], default=None)

    def put(self, good: Good, units: int) -> int:
        """Store as many as there is room for, and say how many that was."""
        left = units
        while left and (bin_ := self.next_to_fill(good)):
            moved = min(left, bin_.room(good))
            self._change(bin_, good, moved)
            left -= moved
        return units - left

    def take(self, good: Good, units: int) -> int:
        """Remove as many as there are, and say how many that was."""
        left = units
        while left and (bin_ := self.next_to_empty(good)):
            moved = min(left, bin_.goods[good])
            self._change(bin_, good, -moved)
            left -= moved
        return units - left

    def add(self, bin_: Bin) -> None:
        self.bins[bin_.store].append(bin_)

    def remove(self, bin_: Bin) -> None:
        """What it held is lost."""
        for good, units in list(bin_.goods.items()):
            self._change(bin_, good, -units)
        self.bins[bin_.store].remove(bin_)

    def _change(self, bin_: Bin, good: Good, units: int) -> None:
        bin_.goods[good] = bin_.goods.get(good, 0) + units
        if not bin_.goods[good]:
            del bin_.goods[good]
        bin_.total += units
        self._stock[good] += units
        self._snapshot = None
        self._register.show_stock(bin_.id, bin_.total, good if good.pile and bin_.total else None)
