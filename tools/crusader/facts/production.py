"""The documented figures of production: what goes into a load, and how large the load is."""

from collections.abc import Mapping

import attrs

from scorer.goods import Good

COWS = 3  # a dairy makes cheese only with a full herd


@attrs.frozen
class Recipe:
    material: Good
    units: int = 1  # each fetched on a trip of its own


RECIPES: Mapping[Good, Recipe] = {
    Good.FLOUR: Recipe(Good.WHEAT),
    Good.BREAD: Recipe(Good.FLOUR),
    Good.ALE: Recipe(Good.HOPS),
    Good.BOWS: Recipe(Good.WOOD, 2),
    Good.CROSSBOWS: Recipe(Good.WOOD, 3),
    Good.SPEARS: Recipe(Good.WOOD),
    Good.PIKES: Recipe(Good.WOOD, 2),
    Good.SWORDS: Recipe(Good.IRON),
    Good.MACES: Recipe(Good.IRON),
    Good.METAL_ARMOUR: Recipe(Good.IRON),
}
LOADS: Mapping[Good, int] = dict.fromkeys(Good, 1) | {
    Good.WOOD: 12,
    Good.STONE: 8,
    Good.MEAT: 6,
    Good.APPLES: 3,
    Good.CHEESE: 3,
    Good.WHEAT: 2,
    Good.BREAD: 8,
    Good.LEATHER_ARMOUR: 3,
}
