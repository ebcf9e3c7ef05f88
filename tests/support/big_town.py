"""A working town of 500 people on The Sinkhole, for benchmarks.

It has the buildings of the person's reference game. It is bought with a gift of gold, not played.
"""

import attrs
import numpy as np

from arena.games.town.economy import Economy
from arena.games.town.maps import generate
from scorer.goods import Good
from scorer.reading import Rations, Tile
from tests.support.plain import build, build_near, sell_all
from tools.crusader.facts import catalogue as kinds
from tools.crusader.facts.rules import WEEK_TICKS
from tools.crusader.facts.tiles import Cover

PEOPLE = 506
# In the order of building, so that those who walk most stand nearest to the stores.
BUILDINGS = {
    kinds.MILL: 19,
    kinds.BAKERY: 161,
    kinds.INN: 16,
    kinds.BLACKSMITH: 9,
    kinds.ARMORY: 1,
    kinds.WHEAT_FARM: 31,
    kinds.IRON_MINE: 38,
    kinds.QUARRY: 10,
    kinds.CHURCH: 1,
    kinds.CATHEDRAL: 1,
    kinds.WATER_POT: 24,
    kinds.HOVEL: 62,
    kinds.GALLOWS: 105,
}
TETHERS, WOODCUTTERS = 29, 7
KEPT = {
    Good.BREAD: 100,
    Good.WOOD: 40,
    Good.STONE: 0,
    Good.IRON: 20,
    Good.SWORDS: 0,
    Good.FLOUR: 60,
    Good.WHEAT: 60,
}
BOUGHT = {Good.ALE: 10, Good.WHEAT: 20, Good.BREAD: 50}


def big_town():
    economy = laid_out()
    economy.set_rations(Rations.EXTRA)
    for _ in range(PEOPLE):
        if economy.reading().population < PEOPLE:
            run(economy, WEEK_TICKS)
    assert economy.reading().population == PEOPLE
    return economy


def laid_out():
    """The buildings, before anyone has moved in."""
    start = generate("sinkhole", 0)
    economy = Economy(attrs.evolve(start, facts=attrs.evolve(start.facts, gold=200_000)))
    stores = kinds.STOCKPILE.middle(start.stockpiles[0])
    build_near(economy, kinds.MARKETPLACE, start.keep)
    build(economy, kinds.GRANARY, Tile(start.granary.x + kinds.GRANARY.side, start.granary.y))
    built = {kind: build_near(economy, kind, stores, count) for kind, count in BUILDINGS.items()}
    quarry = next(s for s in economy.standing() if s.id == built[kinds.QUARRY][0])
    build_near(economy, kinds.OX_TETHER, quarry.corner, TETHERS)
    trees = [
        Tile(economy.tiles.origin.x + x, economy.tiles.origin.y + y)
        for y, x in np.argwhere(economy.tiles.cover == Cover.TREE).tolist()
    ]
    grove = min(trees, key=lambda tree: (tree.x - stores.x) ** 2 + (tree.y - stores.y) ** 2)
    build_near(economy, kinds.WOODCUTTER, grove, WOODCUTTERS)
    return economy


def run(economy, ticks, step=WEEK_TICKS):
    """Let time pass, trading each week so that no store fills up or runs out."""
    for _ in range(ticks // WEEK_TICKS):
        for good, keep in KEPT.items():
            sell_all(economy, good, keep)
        for good, least in BOUGHT.items():
            while economy.reading().stock(good) < least and economy.buy(good) is None:
                pass
        for _ in range(WEEK_TICKS // step):
            economy.advance(step)
