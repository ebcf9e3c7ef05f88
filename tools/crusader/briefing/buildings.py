"""What each building is for, in words, beside the catalogue's figures."""

from scorer.goods import ARMORY_CAPACITY, GRANARY_CAPACITY
from tools.crusader import catalogue as c
from tools.crusader import ground, rules
from tools.crusader.catalogue import MENU, Kind, Needs, Tray
from tools.crusader.results import cost_of

_PURPOSES = {
    c.ARMORY: f"Holds {ARMORY_CAPACITY} weapons and armour, in any mix.",
    c.STOCKPILE: "Four piles, each of one raw good.",
    c.WOODCUTTER: "Fells nearby trees, for 12 wood a load. Trees run out, and cacti give nothing. "
    "Free if you have none and cannot pay.",
    c.QUARRY: "Cuts stone onto its own pile, where it stays until an ox fetches it.",
    c.OX_TETHER: "Hauls 8 stone a trip from the nearest quarry to the stockpile. Oxen are slow.",
    c.IRON_MINE: "Digs iron, which is carried to the stockpile one at a time.",
    c.PITCH_RIG: "Collects pitch, one at a time.",
    c.MARKETPLACE: "Lets you buy and sell, with no hauling. One only.",
    c.HUNTERS_POST: "Brings in 6 meat for each deer, where the map has deer.",
    c.DAIRY_FARM: "Raises three cows, then makes 3 cheese a load.",
    c.APPLE_ORCHARD: "Gives 3 apples a load, in several crops a year.",
    c.WHEAT_FARM: "Sows and reaps a field, for 2 wheat a load.",
    c.HOPS_FARM: "Grows a slow crop, for 1 hops a load.",
    c.HOVEL: f"Houses {c.HOVEL_HOUSING} people.",
    c.CHAPEL: "Sends out a priest, who blesses people.",
    **{
        kind: f"Sends out a priest. Owning any adds {points} to religion."
        for kind, points in rules.CHURCH_POINTS.items()
    },
    c.APOTHECARY: "Only treats disease.",
    c.WELL: "Only fights fires.",
    c.WATER_POT: "Only fights fires.",
    c.FLETCHER: "Makes a bow from 2 wood, or a crossbow from 3.",
    c.POLETURNER: "Makes a spear from 1 wood, or a pike from 2.",
    c.BLACKSMITH: "Makes a sword or a mace from 1 iron.",
    c.TANNER: "Makes 3 leather_armour from a dairy's cow, which interrupts that dairy.",
    c.ARMORER: "Makes 1 metal_armour from 1 iron.",
    c.GRANARY: f"Holds {GRANARY_CAPACITY} food, in any mix.",
    c.BAKERY: "Bakes 1 flour into 8 bread.",
    c.MILL: "Grinds 1 wheat into 1 flour, several times as fast as a bakery uses it.",
    c.BREWERY: "Brews 1 hops into 1 ale.",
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
