"""Every building: its cost, size, workers, ground and products."""

import enum

import attrs

from scorer.goods import Good, Store
from scorer.reading import Tile
from tools.crusader.facts.buttons import BUTTONS, MenuButton

KEEP_TYPES = range(40, 45)  # any of these in the building table is the keep
HOVEL_HOUSING = 8
KEEP_HOUSING = 10
PILE_OFFSETS = ((0, 0), (3, 0), (0, 3), (3, 3))  # a stockpile's four piles
PILE_SIDE = 2
HUT_SIDE = 3  # at a farm's corner; the rest is field, and can be walked over


class Needs(enum.StrEnum):
    """The ground that a building must stand on."""

    FARMLAND = "farmland"
    STONE = "stone"
    IRON = "iron"
    OIL = "oil"


@attrs.frozen(eq=False)  # each kind exists once
class Kind:
    name: str
    type: int  # in the building table; the three gardens share one
    side: int
    wood: int = 0
    gold: int = 0
    workers: int = 0
    needs: Needs | None = None
    store: Store | None = None
    products: tuple[Good, ...] = ()  # a workshop starts on the first
    near_signpost: bool = False  # may stand inside the signpost's zone

    @property
    def button(self) -> MenuButton | None:
        """None for the keep and the signpost, which cannot be built."""
        return BUTTONS.get(self.name)

    def corner(self, clicked: Tile) -> Tile:
        """The lowest x and y of the footprint that a click on this tile covers."""
        return Tile(clicked.x - self.side // 2, clicked.y - self.side // 2)

    def middle(self, corner: Tile) -> Tile:
        """The tile to click for a footprint at this corner."""
        return Tile(corner.x + self.side // 2, corner.y + self.side // 2)

    def __reduce__(self) -> tuple[object, tuple[int, int]]:
        # A copied or unpickled town must still hold the very kinds that `is` compares with.
        return kind_of, (self.type, self.side)


KEEP = Kind("Keep", type=41, side=7)
SIGNPOST = Kind("Signpost", type=52, side=2)

# Castle
ARMORY = Kind("Armory", type=11, side=4, wood=5, store=Store.ARMORY, near_signpost=True)

# Industry
STOCKPILE = Kind("Stockpile", type=10, side=5, store=Store.STOCKPILE, near_signpost=True)
WOODCUTTER = Kind(
    "Woodcutter", type=3, side=3, wood=3, workers=1, products=(Good.WOOD,), near_signpost=True
)
QUARRY = Kind(
    "Quarry",
    type=20,
    side=6,
    wood=20,
    workers=3,
    needs=Needs.STONE,
    products=(Good.STONE,),
    near_signpost=True,
)
OX_TETHER = Kind("Ox Tether", type=4, side=2, wood=5, workers=1, near_signpost=True)
IRON_MINE = Kind(
    "Iron Mine",
    type=5,
    side=4,
    wood=20,
    workers=2,
    needs=Needs.IRON,
    products=(Good.IRON,),
    near_signpost=True,
)
PITCH_RIG = Kind(
    "Pitch Rig",
    type=6,
    side=4,
    wood=20,
    workers=1,
    needs=Needs.OIL,
    products=(Good.PITCH,),
    near_signpost=True,
)
MARKETPLACE = Kind("Marketplace", type=26, side=5)

# Farm
HUNTERS_POST = Kind("Hunter's Post", type=7, side=3, wood=5, workers=1, products=(Good.MEAT,))
DAIRY_FARM = Kind(
    "Dairy Farm",
    type=33,
    side=10,
    wood=10,
    workers=1,
    needs=Needs.FARMLAND,
    products=(Good.CHEESE,),
    near_signpost=True,
)
APPLE_ORCHARD = Kind(
    "Apple Orchard",
    type=32,
    side=10,
    wood=5,
    workers=1,
    needs=Needs.FARMLAND,
    products=(Good.APPLES,),
    near_signpost=True,
)
WHEAT_FARM = Kind(
    "Wheat Farm",
    type=30,
    side=9,
    wood=15,
    workers=1,
    needs=Needs.FARMLAND,
    products=(Good.WHEAT,),
    near_signpost=True,
)
HOPS_FARM = Kind(
    "Hops Farm",
    type=31,
    side=9,
    wood=15,
    workers=1,
    needs=Needs.FARMLAND,
    products=(Good.HOPS,),
    near_signpost=True,
)

# Town
HOVEL = Kind("Hovel", type=1, side=4, wood=6)
CHAPEL = Kind("Chapel", type=36, side=6, gold=250)
CHURCH = Kind("Church", type=37, side=9, gold=500)
CATHEDRAL = Kind("Cathedral", type=38, side=13, gold=1000)
APOTHECARY = Kind("Apothecary", type=23, side=6, wood=20, gold=150, workers=1)
WELL = Kind("Well", type=27, side=3, gold=30, workers=1)
WATER_POT = Kind("Water Pot", type=70, side=4, gold=60, workers=3)

# Weapons
FLETCHER = Kind(
    "Fletchers' Workshop",
    type=12,
    side=4,
    wood=20,
    gold=100,
    workers=1,
    products=(Good.BOWS, Good.CROSSBOWS),
)
POLETURNER = Kind(
    "Poleturner's Workshop",
    type=14,
    side=4,
    wood=10,
    gold=100,
    workers=1,
    products=(Good.SPEARS, Good.PIKES),
)
BLACKSMITH = Kind(
    "Blacksmith's Workshop",
    type=13,
    side=4,
    wood=20,
    gold=200,
    workers=1,
    products=(Good.SWORDS, Good.MACES),
)
TANNER = Kind(
    "Tanner's Workshop",
    type=16,
    side=4,
    wood=10,
    gold=100,
    workers=1,
    products=(Good.LEATHER_ARMOUR,),
)
ARMORER = Kind(
    "Armorer's Workshop",
    type=15,
    side=4,
    wood=20,
    gold=100,
    workers=1,
    products=(Good.METAL_ARMOUR,),
)

# Food Processing
GRANARY = Kind("Granary", type=19, side=4, wood=5, store=Store.GRANARY, near_signpost=True)
BAKERY = Kind("Bakery", type=17, side=4, wood=10, workers=1, products=(Good.BREAD,))
MILL = Kind("Mill", type=34, side=3, wood=20, workers=3, products=(Good.FLOUR,))
BREWERY = Kind("Brewery", type=18, side=4, wood=10, workers=1, products=(Good.ALE,))
INN = Kind("Inn", type=22, side=5, wood=20, gold=100, workers=1)

# Bad things
GALLOWS = Kind("Gallows", type=62, side=2, gold=50)
CESSPIT = Kind("Cesspit", type=91, side=5, gold=40)
STOCKS = Kind("Stocks", type=63, side=3, gold=45)
BURNING_STAKE = Kind("Burning Stake", type=92, side=3, gold=45)
DUNGEON = Kind("Dungeon", type=94, side=5, gold=40)
STRETCHING_RACK = Kind("Stretching Rack", type=95, side=3, gold=45)
GIBBET = Kind("Gibbet", type=93, side=2, gold=50)
CHOPPING_BLOCK = Kind("Chopping Block", type=97, side=3, gold=45)
DUNKING_STOOL = Kind("Dunking Stool", type=98, side=5, gold=40)

# Good things
MAYPOLE = Kind("Maypole", type=65, side=3, gold=25)
DANCING_BEAR = Kind("Dancing Bear", type=103, side=5, gold=20)
SHRUB_GARDEN = Kind("Shrub Garden", type=66, side=2, gold=30)
TOWN_GARDEN = Kind("Town Garden", type=66, side=3, gold=30)
LARGE_GARDEN = Kind("Large Garden", type=66, side=4, gold=30)
STATUE = Kind("Statue", type=100, side=2, gold=30)
SHRINE = Kind("Shrine", type=101, side=2, gold=30)

# Everything with a button, in the menu's order.
MENU = (
    ARMORY,
    *(STOCKPILE, WOODCUTTER, QUARRY, OX_TETHER, IRON_MINE, PITCH_RIG, MARKETPLACE),
    *(HUNTERS_POST, DAIRY_FARM, APPLE_ORCHARD, WHEAT_FARM, HOPS_FARM),
    *(HOVEL, CHAPEL, CHURCH, CATHEDRAL, APOTHECARY, WELL, WATER_POT),
    *(FLETCHER, POLETURNER, BLACKSMITH, TANNER, ARMORER),
    *(GRANARY, BAKERY, MILL, BREWERY, INN),
    *(GALLOWS, CESSPIT, STOCKS, BURNING_STAKE, DUNGEON),
    *(STRETCHING_RACK, GIBBET, CHOPPING_BLOCK, DUNKING_STOOL),
    *(MAYPOLE, DANCING_BEAR, SHRUB_GARDEN, TOWN_GARDEN, LARGE_GARDEN, STATUE, SHRINE),
)
STORES = {kind.store: kind for kind in MENU if kind.store}

_BY_TYPE = {kind.type: kind for kind in (*MENU, SIGNPOST)} | dict.fromkeys(KEEP_TYPES, KEEP)
_BY_TYPE_AND_SIDE = {(kind.type, kind.side): kind for kind in MENU}


def kind_of(type_: int, side: int = 0) -> Kind | None:
    """The kind of a record in the building table. Only the gardens need the side."""
    return _BY_TYPE_AND_SIDE.get((type_, side)) or _BY_TYPE.get(type_)
