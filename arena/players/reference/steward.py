"""The day's business: selling, buying supplies, and setting tax and rations."""

import itertools

from arena.players.reference.purse import Purse
from arena.players.reference.report import Report
from scorer.goods import FOODS, Good
from scorer.reading import TICKS_PER_SECOND, Rations
from tools.crusader.facts import catalogue as kinds
from tools.crusader.facts import rules

RICH = 1500  # gold; with this much in hand, time is scarcer than money
SECONDS_PER_LOAF = 7  # from one bakery
BIG_SALE = 100  # from this stock a click sells 20, so a sale takes the least time
KEPT_ACTIONS = 3  # of a reply, for supplies and building
CLOSING = 120  # seconds before the end, from which popularity is held at 100
LAST_WHEAT = 130  # seconds; later wheat would not be baked in time
POINTS_NEEDED = ((0, 5), (90, 2), (100, 0))  # from this popularity, to get it back to 100
ALE_SECONDS = rules.MUGS_PER_ALE * rules.MUG_TICKS // TICKS_PER_SECOND


def sell(report: Report, purse: Purse) -> None:
    """Stock counts towards net worth, so goods are sold only for cash or for room."""
    for good in (Good.IRON, Good.STONE, Good.PITCH):
        stock = report.stock(good)
        cramped = report.empty_piles < 2 and stock >= good.pile
        if cramped or (purse.gold < RICH and stock * good.sell >= max(100, purse.gold // 2)):
            purse.sell(good, stock)
    for good, plenty in ((Good.WOOD, 240), (Good.WHEAT, 130), (Good.FLOUR, 100)):
        if report.stock(good) > plenty and report.empty_piles < 2:
            purse.sell(good, report.stock(good) - plenty // 2)
    _sell_food(report, purse)


def _sell_food(report: Report, purse: Purse) -> None:
    food = max(FOODS, key=report.stock)
    spare = min(report.stock(food), report.food - _larder(report))
    # The granaries should be full as the game ends, and never before.
    baking = report.count(kinds.BAKERY) * min(report.seconds_left, 60) // SECONDS_PER_LOAF
    room = report.food_room
    while purse.actions > KEPT_ACTIONS and (room < baking + 20 or purse.gold < RICH):
        if spare < (BIG_SALE if purse.gold > RICH / 3 else 25):
            return
        purse.sell(food, min(spare, BIG_SALE))
        spare, room = spare - BIG_SALE, room + BIG_SALE


def buy_supplies(report: Report, purse: Purse) -> None:
    inns, bakeries = report.count(kinds.INN), report.count(kinds.BAKERY)
    if report.stock(Good.ALE) < (inns + 2) // 3 and report.seconds_left > ALE_SECONDS // 4:
        purse.buy(Good.ALE, inns)
    if report.rations is not Rations.NONE and report.food < _larder(report) // 2:
        purse.buy(Good.BREAD, _larder(report) - report.food)
    grain = report.stock(Good.WHEAT) + report.stock(Good.FLOUR)
    if report.count(kinds.MILL) and grain < bakeries // 3 + 2 and report.seconds_left > LAST_WHEAT:
        purse.buy(Good.WHEAT, bakeries * 3 // 5 - grain + 3)


def _larder(report: Report) -> int:
    """Two months of food."""
    return round(2 * rules.food_per_month(report.people, report.rations)) + 4


def _can_drift(report: Report) -> bool:
    """Ale and fear swing by a point or two as people arrive, and chasing them wastes time."""
    change = sum(report.factors.values())
    time_to_recover = report.seconds_left > CLOSING
    if report.popularity == 100:
        return change < 4 and (change >= 0 or time_to_recover)
    return change > 0 or (report.popularity >= 97 and time_to_recover)


def govern(report: Report, purse: Purse) -> None:
    """The tax and rations that leave the most gold while popularity stays at its top."""
    if report.gold > RICH and _can_drift(report):
        return
    others = sum(points for name, points in report.factors.items() if name not in ("food", "tax"))
    needed = rules.band(POINTS_NEEDED, report.popularity)
    price = Good.BREAD.sell if report.food > _larder(report) else Good.BREAD.buy

    def merit(policy: tuple[int, Rations]) -> tuple[float, float]:
        tax, rations = rules.TAXES[policy[0]], policy[1]
        points = others + tax.points + rules.RATION_POINTS[rations]
        gold = tax.tenths / 10 - rules.food_per_month(1, rations) * price
        # A change takes time, so it has to be worth something.
        kept = (policy[0] == report.tax_level) + (rations is report.rations)
        return min(points - needed, 0), gold + kept * 3 / (report.people + 20)

    level, rations = max(itertools.product(range(len(rules.TAXES)), Rations), key=merit)
    if level != report.tax_level:
        purse.act("set_tax", level=level)
    if rations is not report.rations and report.count(kinds.GRANARY):
        purse.act("set_rations", rations=rations.value)
