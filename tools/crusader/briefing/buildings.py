"""What each building is for, in words, beside the catalogue's figures."""

from scorer.goods import ARMORY_CAPACITY, GRANARY_CAPACITY, Good, Store
from tools.crusader.facts import catalogue as c
from tools.crusader.facts import ground, rules
from tools.crusader.facts.catalogue import MENU, Kind, Needs
from tools.crusader.facts.layout import Tray
from tools.crusader.facts.production import COWS, LOADS, RECIPES
from tools.crusader.results import cost_of


def _load(good: Good) -> str:
    one_weapon = good.store is Store.ARMORY and LOADS[good] == 1
    return f"{LOADS[good]} {good.removesuffix('s') if one_weapon else good}"


def _makes(kind: Kind) -> str:
    ways = (f"{_load(g)} from {RECIPES[g].units} {RECIPES[g].material}" for g in kind.products)
    return f"Makes {', or '.join(ways)}."


_PURPOSES = {
    **{kind: _makes(kind) for kind in MENU if kind.products and kind.products[0] in RECIPES},
    c.ARMORY: f"Holds {ARMORY_CAPACITY} weapons and armour, in any mix.",
    c.STOCKPILE: "Four piles, each of one raw good.",
    c.WOODCUTTER: f"Fells nearby trees, for {_load(Good.WOOD)} a load. Trees run out, and cacti "
    "give nothing. Free if you have none and cannot pay.",
    c.QUARRY: "Cuts stone onto its own pile, where it stays until an ox fetches it.",
    c.OX_TETHER: f"Hauls {_load(Good.STONE)} a trip to the stockpile, from a quarry that must "
    "be close by. Oxen are slow.",
    c.IRON_MINE: "Digs iron, which is carried to the stockpile one at a time.",
    c.PITCH_RIG: "Collects pitch, one at a time.",
    c.MARKETPLACE: "Lets you buy and sell, with no hauling. One only.",
    c.HUNTERS_POST: f"Brings in {_load(Good.MEAT)} for each deer, where the map has deer.",
    c.DAIRY_FARM: f"Raises {COWS} cows, then makes {_load(Good.CHEESE)} a load.",
    c.APPLE_ORCHARD: f"Gives {_load(Good.APPLES)} a load, in several crops a year.",
    c.WHEAT_FARM: f"Sows and reaps a field, for {_load(Good.WHEAT)} a load.",
    c.HOPS_FARM: f"Grows a slow crop, for {_load(Good.HOPS)} a load.",
    c.HOVEL: f"Houses {c.HOVEL_HOUSING} people.",
    c.CHAPEL: "Sends out a priest, who blesses people.",
    **{
        kind: f"Sends out a priest. Owning any adds {points} to religion."
        for kind, points in rules.CHURCH_POINTS.items()
    },
    c.APOTHECARY: "Only treats disease.",
    c.WELL: "Only fights fires.",
    c.WATER_POT: "Only fights fires.",
    c.TANNER: f"Makes {_load(Good.LEATHER_ARMOUR)} from a dairy's cow, which interrupts it.",
    c.GRANARY: f"Holds {GRANARY_CAPACITY} food, in any mix.",
    c.MILL: f"{_makes(c.MILL)} It keeps several bakeries busy.",
    c.INN: f"Serves {rules.PEOPLE_PER_INN} people. 1 ale lasts it about "
    f"{rules.MUGS_PER_ALE * rules.MUG_TICKS // rules.MONTH_TICKS} months.",
}
_THINGS = {
    Tray.BAD_THINGS: "A bad thing: lowers popularity and raises efficiency.",
    Tray.GOOD_THINGS: "A good thing: raises popularity and lowers efficiency.",
}


def purpose(kind: Kind) -> str:
    assert kind.button
    text = _THINGS.get(kind.button.tray) or _PURPOSES[kind]
    if kind.needs is Needs.FARMLAND:
        return f"{text} On farmland."
    if kind.needs:
        return f"{text} On {ground.DEPOSITS[kind.needs][1]} or more tiles of {kind.needs}."
    return text


def in_tray(tray: Tray) -> list[Kind]:
    return [kind for kind in MENU if kind.button and kind.button.tray is tray]


def price(kind: Kind) -> str:
    return " + ".join(f"{amount} {name}" for name, amount in cost_of(kind).items()) or "free"


def reference() -> str:
    rows = [
        f"{kind.name} | {price(kind)} | {kind.workers} | {kind.side} | {purpose(kind)}"
        for tray in Tray
        if tray not in _THINGS
        for kind in in_tray(tray)
    ]
    things = [
        f"{tray} (gold, side; no workers): "
        + "; ".join(f"{kind.name} {kind.gold}, {kind.side}" for kind in in_tray(tray))
        + "."
        for tray in _THINGS
    ]
    return "\n".join(["Name | Cost | Workers | Side in tiles | What it does", *rows, "", *things])
