"""The system prompt: a manual of the game, whose figures come from the data that the tools use."""

from importlib import resources

from scorer.goods import ARMORY_CAPACITY, GRANARY_CAPACITY, LOT, Good, Store
from scorer.reading import TICKS_PER_SECOND, Rations
from tools.crusader.briefing import buildings
from tools.crusader.briefing.guide import at
from tools.crusader.build.structure import AIM_SECONDS
from tools.crusader.facts import catalogue, ground, layout, rules
from tools.crusader.facts.maps import MapFacts
from tools.crusader.look import watch
from tools.crusader.siting.tidiness import KEEP_CLEARANCE
from tools.crusader.targets.target import HUD_TOP
from tools.desk import TurnRules


def system_prompt(facts: MapFacts, seconds: float, turn: TurnRules) -> str:
    manual = resources.files(__package__).joinpath("manual.md").read_text(encoding="utf-8")
    return manual.format(**_this_game(facts, seconds), **_the_economy(), turn=turn).strip()


def _this_game(facts: MapFacts, seconds: float) -> dict[str, object]:
    goods = ", ".join(f"{units} {good}" for good, units in facts.goods.items())
    arrival = (
        "All of it is in your stores."
        if facts.paid_in
        else "It arrives over about the first half minute. What finds no room waits until there "
        "is some, and counts only once it has arrived."
    )
    return {
        "facts": facts,
        "budget": f"{seconds:,g}",
        "months": round(seconds * TICKS_PER_SECOND / rules.MONTH_TICKS),
        "date": f"{rules.MONTHS[facts.month]} {facts.year}",
        "stockpiles": _count(facts.stockpiles, "stockpile"),
        "people": _count(facts.people, "peasant"),
        "package": f"{facts.gold:,} gold, {goods}. {arrival}",
    }


def _the_economy() -> dict[str, object]:
    return {
        "month_seconds": round(rules.MONTH_TICKS / TICKS_PER_SECOND),
        "layout": layout,
        "hud_top": HUD_TOP,
        "minimap": at(layout.centre(layout.MINIMAP_BOX)),
        "aim_seconds": AIM_SECONDS,
        "watch": watch,
        "rules": rules,
        "keep_housing": catalogue.KEEP_HOUSING,
        "keep_clearance": KEEP_CLEARANCE,
        "fertile_tiles": ground.FERTILE_TILES,
        "buildings": buildings.reference(),
        "lot": LOT,
        "granary_capacity": GRANARY_CAPACITY,
        "armory_capacity": ARMORY_CAPACITY,
        **{store.value: _prices(store) for store in Store},
        "taxes": "; ".join(
            f"{level} ({tax.points:+}, {tax.tenths / 10:g})"
            for level, tax in enumerate(rules.TAXES)
        ),
        "rations": "; ".join(
            f"{ration} ({rules.RATION_POINTS[ration]:+}, {rules.food_per_month(100, ration):g})"
            for ration in Rations
        ),
        "crowding": _bands(rules.CROWDING_POINTS),
        "blessed": _bands(rules.BLESSED_POINTS),
        "ale": _bands(rules.ALE_POINTS),
        "efficiency_step": rules.efficiency(0) - rules.efficiency(1),
    }


def _prices(store: Store) -> str:
    return "; ".join(
        f"{good} {good.buy}/{good.sell}" + (f" ({good.pile})" if good.pile else "")
        for good in Good
        if good.store is store
    )


def _bands(bands: tuple[tuple[int, int], ...]) -> str:
    return ", ".join(f"{points:+} from {start}%" for start, points in bands if points)


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
