"""Goods and gold that come from outside: the starting package, and the market."""

from arena.games.town.economy.estimates import ESTIMATES
from arena.games.town.economy.town import Town
from arena.games.town.economy.values import Refusal
from scorer.goods import LOT, Good, Store, sale_size
from tools.crusader.facts.catalogue import MARKETPLACE
from tools.crusader.facts.messages import ARMORY_FULL

INSTALMENTS = ESTIMATES.package_ticks // ESTIMATES.instalment_ticks


def pay_in(town: Town, instalments: int = 1) -> None:
    """Goods come in the package's order. One that has no room waits, and lets the next go by."""

    def share(total: int) -> int:
        return -(-total * instalments // INSTALMENTS)

    gold = min(town.owed_gold, share(town.facts.gold))
    town.gold += gold
    town.owed_gold -= gold
    allowance = share(sum(town.facts.goods.values()))
    owed = {}
    for good, units in town.owed.items():
        stored = town.put(good, min(units, allowance))
        allowance -= stored
        if stored < units:
            owed[good] = units - stored
    town.owed = owed  # a new mapping, since readings hold the old one


def buy(town: Town, good: Good) -> Refusal | None:
    if not town.all_of(MARKETPLACE) or town.gold < LOT * good.buy:
        return Refusal()
    if town.stores.room(good) < LOT:
        return Refusal(ARMORY_FULL if good.store is Store.ARMORY else None)
    town.gold -= LOT * good.buy
    town.put(good, LOT)
    return None


def sell(town: Town, good: Good) -> Refusal | None:
    units = sale_size(town.stores.stock(good))
    if not town.all_of(MARKETPLACE) or not units:
        return Refusal()
    town.gold += town.take(good, units) * good.sell
    return None
