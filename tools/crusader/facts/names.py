"""The names that tools take for buildings and goods, and the other words that models use."""

from collections.abc import Mapping
from typing import Any

from scorer.goods import Good
from tools.crusader.facts import catalogue as c
from tools.crusader.facts.catalogue import MENU, Kind
from tools.fields import field

KINDS: Mapping[str, Kind] = {kind.name: kind for kind in MENU}

_OTHER_NAMES = {
    c.ARMORY: ("armoury",),
    c.WOODCUTTER: ("woodcutters", "woodcutter's hut", "woodcutters hut", "woodcutter hut"),
    c.QUARRY: ("stone quarry",),
    c.OX_TETHER: ("ox", "tether"),
    c.IRON_MINE: ("mine",),
    c.MARKETPLACE: ("market", "market place"),
    c.HUNTERS_POST: ("hunter", "hunters post", "hunter's hut"),
    c.DAIRY_FARM: ("dairy",),
    c.APPLE_ORCHARD: ("orchard", "apple farm"),
    c.HOPS_FARM: ("hop farm",),
    c.HOVEL: ("house",),
    c.FLETCHER: ("fletcher", "fletcher's workshop", "fletchers workshop"),
    c.POLETURNER: ("poleturner", "poleturners workshop"),
    c.BLACKSMITH: ("blacksmith", "blacksmiths workshop"),
    c.TANNER: ("tanner", "tannery", "tanners workshop"),
    c.ARMORER: ("armorer", "armourer", "armourer's workshop", "armorers workshop"),
    c.BAKERY: ("baker",),
    c.MILL: ("windmill",),
    c.INN: ("tavern",),
    c.CESSPIT: ("cess pit",),
}
BUILDING_ALIASES = {word: kind.name for kind, words in _OTHER_NAMES.items() for word in words}
GOOD_ALIASES = {
    "wood": Good.WOOD,
    "planks": Good.WOOD,
    "leather_armor": Good.LEATHER_ARMOUR,
    "metal_armor": Good.METAL_ARMOUR,
} | {good.removesuffix("s"): good for good in Good if good.endswith("s")}


def building_field() -> Any:
    return field(choices=KINDS, aliases=BUILDING_ALIASES)
