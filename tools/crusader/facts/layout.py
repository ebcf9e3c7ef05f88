"""Where things are on the 1920 x 1080 screen, and which keys do what."""

import enum

from scorer.goods import Good
from scorer.reading import Rations

Point = tuple[int, int]  # a pixel of the 1920 x 1080 window
Box = tuple[int, int, int, int]  # x, y, width, height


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


WIDTH, HEIGHT = 1920, 1080
SCREENSHOT_WIDTH, SCREENSHOT_HEIGHT = 1280, 720
WORLD_BOTTOM = 885  # the bar at the bottom begins here

TRAY_BOX: Box = (814, 906, 703, 127)
PANEL_BOX: Box = (795, 885, 780, 195)
DISMISS: Point = (960, 130)  # a right click here closes a panel, or empties the hand
DEMOLISH: Point = (1537, 1016)
MINIMAP_BOX: Box = (1605, 892, 165, 164)

TABS: dict[Tray, Box] = {
    Tray.CASTLE: (826, 1032, 46, 46),
    Tray.INDUSTRY: (876, 1032, 47, 46),
    Tray.FARM: (925, 1032, 47, 46),
    Tray.TOWN: (975, 1032, 47, 46),
    Tray.WEAPONS: (1025, 1032, 48, 46),
    Tray.FOOD: (1077, 1032, 49, 46),
}
SUBPAGES: dict[Tray, Box] = {  # on the Town tab
    Tray.BAD_THINGS: (1457, 923, 48, 49),
    Tray.GOOD_THINGS: (1457, 982, 48, 47),
}

TAX_DOWN: Point = (1056, 985)
TAX_UP: Point = (1517, 985)
RATIONS: dict[Rations, Point] = {
    Rations.NONE: (1235, 1050),
    Rations.HALF: (1220, 978),
    Rations.FULL: (1298, 938),
    Rations.EXTRA: (1385, 978),
    Rations.DOUBLE: (1355, 1050),
}
PRODUCTS: tuple[Point, Point] = ((1368, 998), (1448, 998))  # in the order of `Kind.products`
BUY: Point = (1235, 932)
SELL: Point = (1235, 998)


class Stall(enum.StrEnum):
    """A category of the market's first page."""

    FOOD = "Food"
    RAW = "Raw"
    WEAPONS = "Weapons"


STALLS: dict[Stall, Point] = {
    Stall.FOOD: (980, 980),
    Stall.RAW: (1095, 980),
    Stall.WEAPONS: (1215, 980),
}
WARES: dict[Good, tuple[Stall, Point]] = {
    Good.MEAT: (Stall.FOOD, (940, 975)),
    Good.CHEESE: (Stall.FOOD, (1012, 975)),
    Good.APPLES: (Stall.FOOD, (1085, 975)),
    Good.HOPS: (Stall.FOOD, (1155, 975)),
    Good.ALE: (Stall.FOOD, (1230, 975)),
    Good.WHEAT: (Stall.FOOD, (1300, 975)),
    Good.FLOUR: (Stall.FOOD, (1372, 975)),
    Good.BREAD: (Stall.FOOD, (1445, 975)),
    Good.WOOD: (Stall.RAW, (1040, 970)),
    Good.STONE: (Stall.RAW, (1135, 970)),
    Good.IRON: (Stall.RAW, (1225, 970)),
    Good.PITCH: (Stall.RAW, (1322, 970)),
    Good.BOWS: (Stall.WEAPONS, (940, 975)),
    Good.SPEARS: (Stall.WEAPONS, (1012, 975)),
    Good.MACES: (Stall.WEAPONS, (1085, 975)),
    Good.CROSSBOWS: (Stall.WEAPONS, (1155, 975)),
    Good.PIKES: (Stall.WEAPONS, (1230, 975)),
    Good.SWORDS: (Stall.WEAPONS, (1300, 975)),
    Good.LEATHER_ARMOUR: (Stall.WEAPONS, (1372, 975)),
    Good.METAL_ARMOUR: (Stall.WEAPONS, (1445, 975)),
}


class Hotkey(enum.StrEnum):
    """The modern preset. The retail game's device translates these to the user's own bindings."""

    PAUSE = "p"
    FASTER = "="
    SLOWER = "-"
    MENU = "escape"
    ZOOM_OUT = "z"
    ZOOM_IN = "x"
    FLATTEN = "space"
    KEEP = "h"
    GRANARY = "g"
    MARKET = "m"
    ARMORY = "u"
    SIGNPOST = "o"


SET_BOOKMARK = ("ctrl", "alt")  # with a digit
GO_TO_BOOKMARK = ("alt",)


def centre(box: Box) -> Point:
    x, y, width, height = box
    return x + width // 2, y + height // 2


def inside(box: Box, point: Point) -> bool:
    x, y, width, height = box
    return x <= point[0] < x + width and y <= point[1] < y + height
