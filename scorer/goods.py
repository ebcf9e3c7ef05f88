"""The goods of the economy: what each is worth, and where it is kept."""

import enum
from collections.abc import Mapping


class Store(enum.StrEnum):
    STOCKPILE = "stockpile"
    GRANARY = "granary"
    ARMORY = "armory"


GRANARY_CAPACITY = 250
ARMORY_CAPACITY = 50
LOT = 5  # units in one click on Buy


class Good(enum.StrEnum):
    """A good by its name in the tools, with its number in the retail game and its fixed prices."""

    number: int
    buy: int
    sell: int
    store: Store
    pile: int  # units on one stockpile pile; 0 for goods kept elsewhere

    def __new__(
        cls, name: str, number: int = 0, buy: int = 0, sell: int = 0, store: str = "", pile: int = 0
    ) -> "Good":
        good = str.__new__(cls, name)
        good._value_ = name
        good.number, good.buy, good.sell = number, buy, sell
        good.store, good.pile = Store(store), pile
        return good

    WOOD = "wood_planks", 2, 4, 1, "stockpile", 48
    STONE = "stone", 4, 14, 7, "stockpile", 48
    IRON = "iron", 6, 45, 23, "stockpile", 48
    PITCH = "pitch", 7, 20, 10, "stockpile", 16
    WHEAT = "wheat", 9, 23, 8, "stockpile", 32
    FLOUR = "flour", 16, 32, 10, "stockpile", 32
    HOPS = "hops", 3, 15, 8, "stockpile", 16
    ALE = "ale", 14, 20, 10, "stockpile", 16
    BREAD = "bread", 10, 8, 4, "granary"
    CHEESE = "cheese", 11, 8, 4, "granary"
    MEAT = "meat", 12, 8, 4, "granary"
    APPLES = "apples", 13, 8, 4, "granary"
    BOWS = "bows", 17, 31, 15, "armory"
    CROSSBOWS = "crossbows", 18, 58, 30, "armory"
    SPEARS = "spears", 19, 20, 10, "armory"
    PIKES = "pikes", 20, 36, 18, "armory"
    MACES = "maces", 21, 58, 30, "armory"
    SWORDS = "swords", 22, 58, 30, "armory"
    LEATHER_ARMOUR = "leather_armour", 23, 25, 12, "armory"
    METAL_ARMOUR = "metal_armour", 24, 58, 30, "armory"


FOODS = tuple(good for good in Good if good.store is Store.GRANARY)  # in the order they are eaten


def sale_size(stock: int) -> int:
    """Units that one click on Sell takes from this stock."""
    if stock >= 100:
        return 20
    if stock >= 50:
        return 10
    return min(stock, LOT)


def goods_value(goods: Mapping[Good, int]) -> int:
    return sum(good.sell * units for good, units in goods.items())


def net_worth(gold: int, goods: Mapping[Good, int]) -> int:
    return gold + goods_value(goods)
