"""Every building: its cost, size, workers and ground, and where its button is in the menu."""

import enum

import attrs

from scorer.goods import Good, Store
from scorer.reading import Tile

Point = tuple[int, int]  # a pixel of the 1920 x 1080 window
Box = tuple[int, int, int, int]  # x, y, width, height

HOVEL_HOUSING = 8
KEEP_HOUSING = 10
PILE_OFFSETS = ((0, 0), (3, 0), (0, 3), (3, 3))  # a stockpile's four piles
PILE_SIDE = 2
HUT_SIDE = 3  # at a farm's corner; the rest is field, and can be walked over


class Tray(enum.StrEnum):
    """A page of the construction menu. The last two are subpages of Town."""

    CASTLE = "Castle"
    INDUSTRY = "Industry"
    FARM = "Farm"
    TOWN = "Town"
    WEAPONS = "Weapons"
    FOOD = "Food Processing"
    BAD_THINGS = "Bad things"
    GOOD_THINGS = "Good things"


class Needs(enum.StrEnum):
    """The ground that a building must stand on."""

    FARMLAND = "farmland"
    STONE = "stone"
    IRON = "iron"
    OIL = "oil"


@attrs.frozen
class MenuButton:
    tray: Tray
    click: Point
    items: range  # what the game then reports as being placed
    box: Box | None = None  # not known on the subpages


@attrs.frozen(cache_hash=True)
class Kind:
    name: str
    type: int  # in the building table; the three gardens share one
    side: int
    button: MenuButton | None = None
    wood: int = 0
    gold: int = 0
    workers: int = 0
    needs: Needs | None = None
    store: Store | None = None
    products: tuple[Good, ...] = ()  # a workshop starts on the first
    near_signpost: bool = False  # may stand inside the signpost's zone

    def corner(self, clicked: Tile) -> Tile:
        """The lowest x and y of the footprint that a click on this tile covers."""
        return Tile(clicked.x - self.side // 2, clicked.y - self.side // 2)

    def middle(self, corner: Tile) -> Tile:
        """The tile to click for a footprint at this corner."""
        return Tile(corner.x + self.side // 2, corner.y + self.side // 2)

    def __reduce__(self) -> tuple[object, tuple[int, int]]:
        # A copied or unpickled town must still hold the very kinds that `is` compares with.
        return kind_of, (self.type, self.side)


def _button(tray: Tray, x: int, y: int, item: int | range, box: Box | None = None) -> MenuButton:
    return MenuButton(tray, (x, y), item if isinstance(item, range) else range(item, item + 1), box)


KEEP = Kind("Keep", 41, 7)
SIGNPOST = Kind("Signpost", 52, 2)
ARMORY = Kind(
    "Armory",
    11,
    4,
    _button(Tray.CASTLE, 1359, 971, 81, (1320, 917, 77, 108)),
    wood=5,
    store=Store.ARMORY,
    near_signpost=True,
)
STOCKPILE = Kind(
    "Stockpile",
    10,
    5,
    _button(Tray.INDUSTRY, 872, 934, 52, (826, 909, 91, 49)),
    store=Store.STOCKPILE,
    near_signpost=True,
)
WOODCUTTER = Kind(
    "Woodcutter",
    3,
    3,
    _button(Tray.INDUSTRY, 880, 992, 51, (824, 958, 112, 68)),
    wood=3,
    workers=1,
    products=(Good.WOOD,),
    near_signpost=True,
)
QUARRY = Kind(
    "Quarry",
    20,
    6,
    _button(Tray.INDUSTRY, 1001, 972, 56, (945, 917, 112, 110)),
    wood=20,
    workers=3,
    needs=Needs.STONE,
    products=(Good.STONE,),
    near_signpost=True,
)
OX_TETHER = Kind(
    "Ox Tether",
    4,
    2,
    _button(Tray.INDUSTRY, 1099, 980, 55, (1062, 939, 74, 82)),
    wood=5,
    workers=1,
    near_signpost=True,
)
IRON_MINE = Kind(
    "Iron Mine",
    5,
    4,
    _button(Tray.INDUSTRY, 1198, 972, 90, (1145, 920, 105, 104)),
    wood=20,
    workers=2,
    needs=Needs.IRON,
    products=(Good.IRON,),
    near_signpost=True,
)
PITCH_RIG = Kind(
    "Pitch Rig",
    6,
    4,
    _button(Tray.INDUSTRY, 1315, 977, 91, (1250, 931, 130, 91)),
    wood=20,
    workers=1,
    needs=Needs.OIL,
    products=(Good.PITCH,),
    near_signpost=True,
)
MARKETPLACE = Kind(
    "Marketplace", 26, 5, _button(Tray.INDUSTRY, 1439, 972, 77, (1384, 917, 109, 110))
)
HUNTERS_POST = Kind(
    "Hunter's Post",
    7,
    3,
    _button(Tray.FARM, 900, 974, 78, (845, 919, 111, 110)),
    wood=5,
    workers=1,
    products=(Good.MEAT,),
)
DAIRY_FARM = Kind(
    "Dairy Farm",
    33,
    10,
    _button(Tray.FARM, 1038, 974, 73, (982, 919, 111, 110)),
    wood=10,
    workers=1,
    needs=Needs.FARMLAND,
    products=(Good.CHEESE,),
    near_signpost=True,
)
APPLE_ORCHARD = Kind(
    "Apple Orchard",
    32,
    10,
    _button(Tray.FARM, 1166, 974, 72, (1110, 919, 111, 110)),
    wood=5,
    workers=1,
    needs=Needs.FARMLAND,
    products=(Good.APPLES,),
    near_signpost=True,
)
WHEAT_FARM = Kind(
    "Wheat Farm",
    30,
    9,
    _button(Tray.FARM, 1301, 974, 70, (1248, 919, 105, 110)),
    wood=15,
    workers=1,
    needs=Needs.FARMLAND,
    products=(Good.WHEAT,),
    near_signpost=True,
)
HOPS_FARM = Kind(
    "Hops Farm",
    31,
    9,
    _button(Tray.FARM, 1425, 974, 71, (1372, 919, 105, 110)),
    wood=15,
    workers=1,
    needs=Needs.FARMLAND,
    products=(Good.HOPS,),
    near_signpost=True,
)
HOVEL = Kind("Hovel", 1, 4, _button(Tray.TOWN, 866, 978, 54, (828, 932, 75, 91)), wood=6)
CHAPEL = Kind("Chapel", 36, 6, _button(Tray.TOWN, 945, 975, 95, (909, 929, 72, 92)), gold=250)
CHURCH = Kind("Church", 37, 9, _button(Tray.TOWN, 1036, 972, 96, (980, 920, 111, 103)), gold=500)
CATHEDRAL = Kind(
    "Cathedral", 38, 13, _button(Tray.TOWN, 1167, 971, 97, (1094, 913, 145, 116)), gold=1000
)
APOTHECARY = Kind(
    "Apothecary",
    23,
    6,
    _button(Tray.TOWN, 1288, 978, 93, (1235, 929, 106, 97)),
    wood=20,
    gold=150,
    workers=1,
)
WELL = Kind(
    "Well", 27, 3, _button(Tray.TOWN, 1358, 943, 330, (1320, 916, 76, 54)), gold=30, workers=1
)
WATER_POT = Kind(
    "Water Pot", 70, 4, _button(Tray.TOWN, 1402, 1002, 342, (1362, 971, 80, 61)), gold=60, workers=3
)
FLETCHER = Kind(
    "Fletchers' Workshop",
    12,
    4,
    _button(Tray.WEAPONS, 880, 972, 50, (832, 917, 95, 109)),
    wood=20,
    gold=100,
    workers=1,
    products=(Good.BOWS, Good.CROSSBOWS),
)
POLETURNER = Kind(
    "Poleturner's Workshop",
    14,
    4,
    _button(Tray.WEAPONS, 1013, 972, 82, (965, 917, 96, 109)),
    wood=10,
    gold=100,
    workers=1,
    products=(Good.SPEARS, Good.PIKES),
)
BLACKSMITH = Kind(
    "Blacksmith's Workshop",
    13,
    4,
    _button(Tray.WEAPONS, 1152, 972, 83, (1105, 917, 94, 109)),
    wood=20,
    gold=200,
    workers=1,
    products=(Good.SWORDS, Good.MACES),
)
TANNER = Kind(
    "Tanner's Workshop",
    16,
    4,
    _button(Tray.WEAPONS, 1282, 972, 85, (1231, 917, 101, 109)),
    wood=10,
    gold=100,
    workers=1,
    products=(Good.LEATHER_ARMOUR,),
)
ARMORER = Kind(
    "Armorer's Workshop",
    15,
    4,
    _button(Tray.WEAPONS, 1420, 972, 84, (1370, 917, 99, 109)),
    wood=20,
    gold=100,
    workers=1,
    products=(Good.METAL_ARMOUR,),
)
GRANARY = Kind(
    "Granary",
    19,
    4,
    _button(Tray.FOOD, 882, 972, 80, (832, 917, 99, 110)),
    wood=5,
    store=Store.GRANARY,
    near_signpost=True,
)
BAKERY = Kind(
    "Bakery",
    17,
    4,
    _button(Tray.FOOD, 1016, 972, 75, (966, 917, 99, 110)),
    wood=10,
    workers=1,
    products=(Good.BREAD,),
)
MILL = Kind(
    "Mill",
    34,
    3,
    _button(Tray.FOOD, 1147, 972, 74, (1096, 917, 102, 110)),
    wood=20,
    workers=3,
    products=(Good.FLOUR,),
)
BREWERY = Kind(
    "Brewery",
    18,
    4,
    _button(Tray.FOOD, 1285, 972, 76, (1234, 917, 101, 110)),
    wood=10,
    workers=1,
    products=(Good.ALE,),
)
INN = Kind(
    "Inn",
    22,
    5,
    _button(Tray.FOOD, 1420, 972, 92, (1369, 917, 101, 110)),
    wood=20,
    gold=100,
    workers=1,
)
GALLOWS = Kind("Gallows", 62, 2, _button(Tray.BAD_THINGS, 900, 975, 176), gold=50)
CESSPIT = Kind("Cesspit", 91, 5, _button(Tray.BAD_THINGS, 970, 955, range(301, 305)), gold=40)
STOCKS = Kind("Stocks", 63, 3, _button(Tray.BAD_THINGS, 1015, 1005, 177), gold=45)
BURNING_STAKE = Kind("Burning Stake", 92, 3, _button(Tray.BAD_THINGS, 1105, 985, 305), gold=45)
DUNGEON = Kind("Dungeon", 94, 5, _button(Tray.BAD_THINGS, 1165, 945, 307), gold=40)
STRETCHING_RACK = Kind("Stretching Rack", 95, 3, _button(Tray.BAD_THINGS, 1255, 985, 308), gold=45)
GIBBET = Kind("Gibbet", 93, 2, _button(Tray.BAD_THINGS, 1340, 975, 306), gold=50)
CHOPPING_BLOCK = Kind("Chopping Block", 97, 3, _button(Tray.BAD_THINGS, 1410, 945, 310), gold=45)
DUNKING_STOOL = Kind("Dunking Stool", 98, 5, _button(Tray.BAD_THINGS, 1455, 990, 311), gold=40)
MAYPOLE = Kind("Maypole", 65, 3, _button(Tray.GOOD_THINGS, 915, 955, 175), gold=25)
DANCING_BEAR = Kind("Dancing Bear", 103, 5, _button(Tray.GOOD_THINGS, 1005, 985, 324), gold=20)
SHRUB_GARDEN = Kind(
    "Shrub Garden", 66, 2, _button(Tray.GOOD_THINGS, 1055, 930, range(160, 172)), gold=30
)
TOWN_GARDEN = Kind(
    "Town Garden", 66, 3, _button(Tray.GOOD_THINGS, 1155, 945, range(160, 172)), gold=30
)
LARGE_GARDEN = Kind(
    "Large Garden", 66, 4, _button(Tray.GOOD_THINGS, 1115, 1000, range(160, 172)), gold=30
)
STATUE = Kind("Statue", 100, 2, _button(Tray.GOOD_THINGS, 1235, 975, range(313, 318)), gold=30)
SHRINE = Kind("Shrine", 101, 2, _button(Tray.GOOD_THINGS, 1285, 935, range(318, 323)), gold=30)

# Everything with a button, in menu order.
MENU = tuple(kind for kind in list(globals().values()) if isinstance(kind, Kind) and kind.button)
STORES = {kind.store: kind for kind in MENU if kind.store}

_BY_TYPE = {kind.type: kind for kind in (*MENU, SIGNPOST)} | dict.fromkeys(range(40, 45), KEEP)
_BY_TYPE_AND_SIDE = {(kind.type, kind.side): kind for kind in MENU}


def kind_of(type_: int, side: int = 0) -> Kind | None:
    """The kind of a record in the building table. Only the gardens need the side."""
    return _BY_TYPE_AND_SIDE.get((type_, side)) or _BY_TYPE.get(type_)
