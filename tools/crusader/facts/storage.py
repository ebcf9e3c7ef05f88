"""How much the stores hold, and how much more would fit."""

from scorer.goods import ARMORY_CAPACITY, GRANARY_CAPACITY, Good, Store
from scorer.reading import Reading, Structure
from tools.crusader.facts.catalogue import STORES

CAPACITY = {Store.GRANARY: GRANARY_CAPACITY, Store.ARMORY: ARMORY_CAPACITY}
_BY_TYPE = {kind.type: store for store, kind in STORES.items()}


class Storage:
    """The stores of one reading, picked out of its building table once."""

    def __init__(self, reading: Reading) -> None:
        self._goods = reading.goods
        self._records: dict[Store, list[Structure]] = {store: [] for store in STORES}
        for structure in reading.structures:
            if structure.type in _BY_TYPE:
                self._records[_BY_TYPE[structure.type]].append(structure)
        self._used_piles = [pile for pile in self._records[Store.STOCKPILE] if pile.stored]

    def count(self, store: Store) -> int:
        """Its buildings; for the stockpile, its piles."""
        return len(self._records[store])

    def empty(self, store: Store) -> int:
        return sum(not record.stored for record in self._records[store])

    def held(self, store: Store) -> int:
        return sum(units for good, units in self._goods.items() if good.store is store)

    def shared_room(self, store: Store) -> int:
        """In the granaries or the armories, which take any mix."""
        return max(0, CAPACITY[store] * self.count(store) - self.held(store))

    def room(self, good: Good) -> int:
        """An empty pile takes any good, so it counts towards the room of each."""
        if good.store is not Store.STOCKPILE:
            return self.shared_room(good.store)
        empty_piles = self.count(Store.STOCKPILE) - len(self._used_piles)
        gaps = (good.pile - pile.stored for pile in self._used_piles if pile.good is good)
        return empty_piles * good.pile + sum(gap for gap in gaps if gap > 0)
