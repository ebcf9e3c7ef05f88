"""How much the stores hold, and how much more would fit."""

from scorer.goods import ARMORY_CAPACITY, GRANARY_CAPACITY, Good, Store
from scorer.reading import Reading, Structure
from tools.crusader.facts.catalogue import STORES

CAPACITY = {Store.GRANARY: GRANARY_CAPACITY, Store.ARMORY: ARMORY_CAPACITY}


def records(reading: Reading, store: Store) -> list[Structure]:
    """Its buildings; for the stockpile, its piles."""
    type_ = STORES[store].type
    return [structure for structure in reading.structures if structure.type == type_]


def held(reading: Reading, store: Store) -> int:
    return sum(units for good, units in reading.goods.items() if good.store is store)


def shared_room(reading: Reading, store: Store) -> int:
    """In the granaries or the armories, which take any mix."""
    return max(0, CAPACITY[store] * len(records(reading, store)) - held(reading, store))


def pile_room(piles: list[Structure], good: Good) -> int:
    """An empty pile takes any good, so it counts towards the room of each."""
    return sum(max(0, good.pile - p.stored) for p in piles if not p.stored or p.good is good)


def room(reading: Reading, good: Good) -> int:
    if good.store is Store.STOCKPILE:
        return pile_room(records(reading, good.store), good)
    return shared_room(reading, good.store)
