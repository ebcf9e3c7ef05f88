"""Rules of thumb for what each kind of workplace earns, at 150% efficiency, in game seconds."""

import math

import attrs

from scorer.goods import Good
from tools.crusader import catalogue as kinds
from tools.crusader.catalogue import Kind

MARGIN = 1.5
UPKEEP = 25  # gold for one more worker's share of a hovel, an inn and the bad things
BAKERIES_PER_MILL = 11
BAKERIES_PER_FARM = 5
SECONDS_PER_OX_LOAD = 67  # for a quarry to cut it


@attrs.frozen
class Venture:
    kind: Kind
    gold: float  # for one round, less what goes into it
    work: float  # seconds of a round that are not walking
    pace: float  # seconds of a round for each tile between it and the stores
    most: int
    extras: int = 0  # gold for the buildings and hands that it needs besides
    lead: int = 0  # seconds before its first round begins

    @property
    def cost(self) -> int:
        return price(self.kind) + self.kind.workers * UPKEEP + self.extras

    def earnings(self, tiles: int) -> float:
        """Gold a second."""
        return self.gold / (self.work + self.pace * tiles)

    def pays(self, tiles: int, seconds_left: int) -> bool:
        first_delivery = self.lead + self.work + self.pace * tiles
        return self.earnings(tiles) * (seconds_left - first_delivery) > MARGIN * self.cost


def price(kind: Kind) -> int:
    return kind.gold + kind.wood * Good.WOOD.buy


def oxen_per_quarry(tiles: int) -> int:
    """Enough to carry off all that it cuts."""
    return math.ceil((13 + 2.1 * tiles) / SECONDS_PER_OX_LOAD - 0.3)


VENTURES = (
    Venture(kinds.WOODCUTTER, gold=72, work=135, pace=1.6, most=24),
    Venture(kinds.APPLE_ORCHARD, gold=18, work=48, pace=1.1, most=3),
    Venture(kinds.WHEAT_FARM, gold=60, work=24, pace=1.1, most=40, lead=170),
    Venture(kinds.IRON_MINE, gold=34, work=8, pace=1.6, most=60, lead=40),
    # Every loaf must be sold by hand, and beyond this many ovens there is no time to.
    Venture(kinds.BAKERY, gold=33, work=55, pace=1.6, most=150, extras=15),
    Venture(
        kinds.QUARRY, gold=84, work=SECONDS_PER_OX_LOAD, pace=0.2, most=20, extras=110, lead=160
    ),
)
