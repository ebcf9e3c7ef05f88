"""How far each building's picture rises above its footprint, in pixels at zoom 1, 1920 wide.

The footprint, drawn upwards by this much, holds all of the picture but its finials.
"""

from collections.abc import Mapping

from tools.crusader.facts import catalogue as kinds
from tools.crusader.facts.catalogue import Kind

HEIGHT_PX: Mapping[Kind, int] = {
    kinds.KEEP: 140,
    kinds.SIGNPOST: 45,
    kinds.ARMORY: 70,
    kinds.STOCKPILE: 24,
    kinds.WOODCUTTER: 49,
    kinds.QUARRY: 47,
    kinds.OX_TETHER: 16,
    kinds.IRON_MINE: 32,
    kinds.PITCH_RIG: 50,
    kinds.MARKETPLACE: 42,
    kinds.HUNTERS_POST: 30,
    kinds.DAIRY_FARM: 57,
    kinds.APPLE_ORCHARD: 47,
    kinds.WHEAT_FARM: 38,
    kinds.HOPS_FARM: 51,
    kinds.HOVEL: 65,
    kinds.CHAPEL: 71,
    kinds.CHURCH: 103,
    kinds.CATHEDRAL: 170,
    kinds.APOTHECARY: 50,
    kinds.WELL: 60,
    kinds.WATER_POT: 37,
    kinds.FLETCHER: 73,
    kinds.POLETURNER: 72,
    kinds.BLACKSMITH: 74,
    kinds.TANNER: 70,
    kinds.ARMORER: 76,
    kinds.GRANARY: 64,
    kinds.BAKERY: 53,
    kinds.MILL: 100,
    kinds.BREWERY: 78,
    kinds.INN: 104,
    kinds.GALLOWS: 67,
    kinds.CESSPIT: 37,
    kinds.STOCKS: 14,
    kinds.BURNING_STAKE: 33,
    kinds.DUNGEON: 30,
    kinds.STRETCHING_RACK: 18,
    kinds.GIBBET: 78,
    kinds.CHOPPING_BLOCK: 17,
    kinds.DUNKING_STOOL: 16,
    kinds.MAYPOLE: 62,
    kinds.DANCING_BEAR: 20,
    kinds.SHRUB_GARDEN: 7,
    kinds.TOWN_GARDEN: 0,
    kinds.LARGE_GARDEN: 33,
    kinds.STATUE: 54,
    kinds.SHRINE: 47,
}
