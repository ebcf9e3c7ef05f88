"""Who does what. A trade plans one round of work at a time, as a list of steps."""

from collections.abc import Callable, Mapping

import attrs

from arena.games.town.economy.estimates import ESTIMATES
from arena.games.town.economy.parts import Step, Worker
from arena.games.town.economy.town import Town
from arena.games.town.economy.trades import farming, gathering, services, workshops
from tools.crusader.facts import catalogue as kinds
from tools.crusader.facts.catalogue import Kind

_PACE = ESTIMATES.walking


@attrs.frozen
class Trade:
    plan: Callable[[Town, Worker], list[Step]]
    pace: int  # ticks a tile


CHURCHES = (kinds.CHAPEL, kinds.CHURCH, kinds.CATHEDRAL)

# In the order in which workers desert an unpopular lord, once no idle peasant is left.
TRADES: Mapping[Kind, Trade] = {
    kinds.WATER_POT: Trade(services.stand_by, _PACE.brisk),
    kinds.WELL: Trade(services.stand_by, _PACE.brisk),
    kinds.APOTHECARY: Trade(services.stand_by, _PACE.brisk),
    kinds.INN: Trade(services.keep_inn, _PACE.slow),
    kinds.BREWERY: Trade(workshops.craft, _PACE.slow),
    kinds.FLETCHER: Trade(workshops.fletch, _PACE.slow),
    kinds.POLETURNER: Trade(workshops.craft, _PACE.slow),
    kinds.BLACKSMITH: Trade(workshops.craft, _PACE.slow),
    kinds.ARMORER: Trade(workshops.craft, _PACE.slow),
    kinds.TANNER: Trade(workshops.tan, _PACE.slow),
    kinds.HOPS_FARM: Trade(farming.grow, _PACE.brisk),
    kinds.PITCH_RIG: Trade(gathering.draw_pitch, _PACE.brisk),
    kinds.IRON_MINE: Trade(gathering.mine, _PACE.steady),
    kinds.OX_TETHER: Trade(gathering.haul_stone, _PACE.slow),
    kinds.QUARRY: Trade(gathering.cut_stone, _PACE.steady),
    kinds.WOODCUTTER: Trade(gathering.cut_wood, _PACE.steady),
    kinds.BAKERY: Trade(workshops.craft, _PACE.steady),
    kinds.MILL: Trade(workshops.mill, _PACE.brisk),
    kinds.WHEAT_FARM: Trade(farming.grow, _PACE.brisk),
    kinds.HUNTERS_POST: Trade(gathering.hunt, _PACE.brisk),
    kinds.APPLE_ORCHARD: Trade(farming.grow, _PACE.brisk),
    kinds.DAIRY_FARM: Trade(farming.keep_cows, _PACE.brisk),
    **dict.fromkeys(CHURCHES, Trade(services.bless, _PACE.steady)),
}
