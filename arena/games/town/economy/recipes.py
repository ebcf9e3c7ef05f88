"""The documented times of production. Recipes and loads are in `tools.crusader.production`."""

from collections.abc import Mapping

from arena.games.town.economy.estimates import ESTIMATES, Season
from scorer.goods import Good

UNLOADING_TICKS = 4  # for each plank; other loads are put down at once


SEASONS: Mapping[Good, Season] = {
    Good.WHEAT: Season(ripe=1360, spoiled=15_000),
    Good.HOPS: Season(ripe=4800, spoiled=10_400),
    Good.APPLES: ESTIMATES.orchard,
}
