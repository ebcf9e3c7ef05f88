"""Each building's button in the construction menu."""

from collections.abc import Mapping

import attrs

from tools.crusader.facts.layout import Box, Point, Tray


@attrs.frozen
class MenuButton:
    tray: Tray
    click: Point
    items: range  # what the game then reports as being placed
    box: Box | None = None  # not known on the subpages


def _only(item: int) -> range:
    return range(item, item + 1)


BUTTONS: Mapping[str, MenuButton] = {
    "Armory": MenuButton(Tray.CASTLE, (1359, 971), _only(81), (1320, 917, 77, 108)),
    "Stockpile": MenuButton(Tray.INDUSTRY, (872, 934), _only(52), (826, 909, 91, 49)),
    "Woodcutter": MenuButton(Tray.INDUSTRY, (880, 992), _only(51), (824, 958, 112, 68)),
    "Quarry": MenuButton(Tray.INDUSTRY, (1001, 972), _only(56), (945, 917, 112, 110)),
    "Ox Tether": MenuButton(Tray.INDUSTRY, (1099, 980), _only(55), (1062, 939, 74, 82)),
    "Iron Mine": MenuButton(Tray.INDUSTRY, (1198, 972), _only(90), (1145, 920, 105, 104)),
    "Pitch Rig": MenuButton(Tray.INDUSTRY, (1315, 977), _only(91), (1250, 931, 130, 91)),
    "Marketplace": MenuButton(Tray.INDUSTRY, (1439, 972), _only(77), (1384, 917, 109, 110)),
    "Hunter's Post": MenuButton(Tray.FARM, (900, 974), _only(78), (845, 919, 111, 110)),
    "Dairy Farm": MenuButton(Tray.FARM, (1038, 974), _only(73), (982, 919, 111, 110)),
    "Apple Orchard": MenuButton(Tray.FARM, (1166, 974), _only(72), (1110, 919, 111, 110)),
    "Wheat Farm": MenuButton(Tray.FARM, (1301, 974), _only(70), (1248, 919, 105, 110)),
    "Hops Farm": MenuButton(Tray.FARM, (1425, 974), _only(71), (1372, 919, 105, 110)),
    "Hovel": MenuButton(Tray.TOWN, (866, 978), _only(54), (828, 932, 75, 91)),
    "Chapel": MenuButton(Tray.TOWN, (945, 975), _only(95), (909, 929, 72, 92)),
    "Church": MenuButton(Tray.TOWN, (1036, 972), _only(96), (980, 920, 111, 103)),
    "Cathedral": MenuButton(Tray.TOWN, (1167, 971), _only(97), (1094, 913, 145, 116)),
    "Apothecary": MenuButton(Tray.TOWN, (1288, 978), _only(93), (1235, 929, 106, 97)),
    "Well": MenuButton(Tray.TOWN, (1358, 943), _only(330), (1320, 916, 76, 54)),
    "Water Pot": MenuButton(Tray.TOWN, (1402, 1002), _only(342), (1362, 971, 80, 61)),
    "Fletchers' Workshop": MenuButton(Tray.WEAPONS, (880, 972), _only(50), (832, 917, 95, 109)),
    "Poleturner's Workshop": MenuButton(Tray.WEAPONS, (1013, 972), _only(82), (965, 917, 96, 109)),
    "Blacksmith's Workshop": MenuButton(Tray.WEAPONS, (1152, 972), _only(83), (1105, 917, 94, 109)),
    "Tanner's Workshop": MenuButton(Tray.WEAPONS, (1282, 972), _only(85), (1231, 917, 101, 109)),
    "Armorer's Workshop": MenuButton(Tray.WEAPONS, (1420, 972), _only(84), (1370, 917, 99, 109)),
    "Granary": MenuButton(Tray.FOOD, (882, 972), _only(80), (832, 917, 99, 110)),
    "Bakery": MenuButton(Tray.FOOD, (1016, 972), _only(75), (966, 917, 99, 110)),
    "Mill": MenuButton(Tray.FOOD, (1147, 972), _only(74), (1096, 917, 102, 110)),
    "Brewery": MenuButton(Tray.FOOD, (1285, 972), _only(76), (1234, 917, 101, 110)),
    "Inn": MenuButton(Tray.FOOD, (1420, 972), _only(92), (1369, 917, 101, 110)),
    "Gallows": MenuButton(Tray.BAD_THINGS, (900, 975), _only(176)),
    "Cesspit": MenuButton(Tray.BAD_THINGS, (970, 955), range(301, 305)),
    "Stocks": MenuButton(Tray.BAD_THINGS, (1015, 1005), _only(177)),
    "Burning Stake": MenuButton(Tray.BAD_THINGS, (1105, 985), _only(305)),
    "Dungeon": MenuButton(Tray.BAD_THINGS, (1165, 945), _only(307)),
    "Stretching Rack": MenuButton(Tray.BAD_THINGS, (1255, 985), _only(308)),
    "Gibbet": MenuButton(Tray.BAD_THINGS, (1340, 975), _only(306)),
    "Chopping Block": MenuButton(Tray.BAD_THINGS, (1410, 945), _only(310)),
    "Dunking Stool": MenuButton(Tray.BAD_THINGS, (1455, 990), _only(311)),
    "Maypole": MenuButton(Tray.GOOD_THINGS, (915, 955), _only(175)),
    "Dancing Bear": MenuButton(Tray.GOOD_THINGS, (1005, 985), _only(324)),
    "Shrub Garden": MenuButton(Tray.GOOD_THINGS, (1055, 930), range(160, 172)),
    "Town Garden": MenuButton(Tray.GOOD_THINGS, (1155, 945), range(160, 172)),
    "Large Garden": MenuButton(Tray.GOOD_THINGS, (1115, 1000), range(160, 172)),
    "Statue": MenuButton(Tray.GOOD_THINGS, (1235, 975), range(313, 318)),
    "Shrine": MenuButton(Tray.GOOD_THINGS, (1285, 935), range(318, 323)),
}
