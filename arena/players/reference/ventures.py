"""Rules of thumb for what each kind of workplace earns, at 150% efficiency, in game seconds."""

import math

import attrs

from scorer.goods import Good
from tools.crusader.facts import catalogue as kinds
from tools.crusader.facts.catalogue import Kind

UPKEEP = 25  # gold for one more worker's share of a hovel, an inn and the bad things
HANDLING = 1.3  # gold that a busy player could earn in the time that selling one unit takes
BAKERIES_PER_MILL = 11
BAKERIES_PER_FARM = 5
PEOPLE_PER_WOODCUTTER = 6
STONE_SECONDS = 67  # for a quarry to cut one ox's load


@attrs.frozen
class Venture:
    kind: Kind
    gold: float  # from one round, less what goes into it
    sold: float  # units from one round that must be sold by hand
    work: float  # seconds of a round that are not walking
    pace: float  # seconds of a round for each tile between it and the stores
    most: int
    extras: int = 0  # gold for the buildings and hands that it needs besides
    lead: int = 0  # seconds that must be left besides: to get going, or to use what it makes

    @property
    def cost(self) -> int:
        return price(self.kind) + self.kind.workers * UPKEEP + self.extras

    def earnings(self, tiles: int) -> float:
        """Gold a second."""
        return (self.gold - HANDLING * self.sold) / self._round(tiles)

    def pays(self, tiles: int, seconds_left: int) -> bool:
        return self.earnings(tiles) * (seconds_left - self.lead - self._round(tiles)) > self.cost

    def _round(self, tiles: int) -> float:
        return self.work + self.pace * tiles


def price(kind: Kind) -> int:
    return kind.gold + kind.wood * Good.WOOD.buy


def oxen_per_quarry(tiles: int) -> int:
    """Enough to carry off nearly all that it cuts."""
    return math.ceil((13 + 2.1 * tiles) / STONE_SECONDS - 0.3)


# Wood and wheat are valued at their buying price, since the town would otherwise buy them.
VENTURES = (
    Venture(kinds.WOODCUTTER, gold=72, sold=0, work=135, pace=1.6, most=32, lead=400),
    Venture(kinds.WHEAT_FARM, gold=60, sold=0, work=24, pace=1.1, most=40, lead=170),
    Venture(kinds.APPLE_ORCHARD, gold=18, sold=0, work=48, pace=1.1, most=3),
    Venture(kinds.IRON_MINE, gold=34, sold=1.5, work=8, pace=1.6, most=60, lead=40),
    # With more ovens than this, there would be no time to sell the bread.
    Venture(kinds.BAKERY, gold=33, sold=12, work=55, pace=1.6, most=130, extras=15),
    Venture(kinds.QUARRY, gold=84, sold=12, work=70, pace=0.2, most=20, extras=220, lead=160),
)
