"""What to build next, most urgent first."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from arena.players.reference.purse import Purse
from arena.players.reference.report import Report
from arena.players.reference.steward import RICH
from arena.players.reference.surveyor import Surveyor
from arena.players.reference.ventures import (
    BAKERIES_PER_FARM,
    BAKERIES_PER_MILL,
    PEOPLE_PER_WOODCUTTER,
    VENTURES,
    Venture,
    oxen_per_quarry,
    price,
)
from scorer.goods import LOT, Good
from tools.crusader.economy.market import MOST_LOTS
from tools.crusader.facts import catalogue as kinds
from tools.crusader.facts import rules
from tools.crusader.facts.catalogue import Kind

BATCH = 5  # the most sites that one search gives
STOCKPILES = GRANARIES = 6
JOBS_AHEAD = 20  # about as many people as arrive in a minute
VILLAGE = 30  # people; fewer do not repay an inn or a gallows
CITY = 150  # people; fewer do not repay a church and a cathedral
# Seconds that must be left for each of these to repay its cost.
COMFORT_SECONDS, HELPER_SECONDS, CHURCH_SECONDS = 150, 200, 500
BAD_THINGS = tuple(kind for kind in kinds.MENU if rules.cheer(kind) < 0)
SMALL_BAD_THINGS = tuple(kind for kind in BAD_THINGS if kind.side <= 3)


class Wish(NamedTuple):
    kind: Kind
    number: int


def orders(report: Report, surveyor: Surveyor, purse: Purse) -> list[Wish]:
    """The wishes that this reply can pay for. It saves up for one rather than pass it over."""
    granted: list[Wish] = []
    gold, wood, actions = purse.gold, report.stock(Good.WOOD), purse.actions
    bought = 0  # lots of wood, in the one purchase that serves the whole reply
    for kind, wished in _wishes(report, surveyor):
        if wished <= 0 or not surveyor.has_room(kind):
            continue
        for number in range(min(wished, BATCH), 0, -1):
            lots = max(math.ceil((number * kind.wood - wood) / LOT), 0)
            cost = number * kind.gold + lots * LOT * Good.WOOD.buy
            effort = number + (lots > 0 and not bought)
            if cost <= gold and effort <= actions and bought + lots <= MOST_LOTS:
                granted.append(Wish(kind, number))
                gold, actions = gold - cost, actions - effort
                wood, bought = wood + lots * LOT - number * kind.wood, bought + lots
                break
        if gold < price(kind) and Wish(kind, min(wished, BATCH)) not in granted:
            gold = 0  # wood in store may still be used
    return granted


def _wishes(report: Report, surveyor: Surveyor) -> Iterator[Wish]:
    if not report.count(kinds.MARKETPLACE):
        yield Wish(kinds.MARKETPLACE, 1)
        return
    yield from _stores(report)
    yield from _comforts(report)
    yield from _helpers(report, surveyor)
    yield from _workplaces(report, surveyor)


def _stores(report: Report) -> Iterator[Wish]:
    """Early, before the bakeries close in on them."""
    stockpiles = report.count(kinds.STOCKPILE)
    if stockpiles < STOCKPILES or (stockpiles < 3 * STOCKPILES and report.empty_piles < 2):
        yield Wish(kinds.STOCKPILE, 1)
    if report.count(kinds.GRANARY) < min(1 + report.count(kinds.BAKERY), GRANARIES):
        yield Wish(kinds.GRANARY, 1)


def _comforts(report: Report) -> Iterator[Wish]:
    """Beds, ale, fear and faith, for the people who will soon be here."""
    rich = report.gold > RICH
    jobs = report.people - report.idle + report.open_jobs
    beds = jobs + (JOBS_AHEAD if rich else 2) - report.housing
    if beds > 0:
        yield Wish(kinds.HOVEL, math.ceil(beds / kinds.HOVEL_HOUSING) + rich)
    if report.seconds_left < COMFORT_SECONDS:
        return
    people = report.housing if rich else report.people
    if people >= VILLAGE:
        inns = math.ceil((people - (0 if rich else 10)) / rules.PEOPLE_PER_INN)
        yield Wish(kinds.INN, inns - report.count(kinds.INN))
    if report.popularity >= 85 and report.people >= VILLAGE:
        have = report.count(*BAD_THINGS)
        wanted = rules.MOST_FEAR * rules.things_per_level(people)
        yield Wish(SMALL_BAD_THINGS[have // BATCH % len(SMALL_BAD_THINGS)], wanted - have)
    if rich and report.people >= CITY and report.seconds_left > CHURCH_SECONDS:
        yield Wish(kinds.CHURCH, 1 - report.count(kinds.CHURCH))
        yield Wish(kinds.CATHEDRAL, 1 - report.count(kinds.CATHEDRAL))


def _helpers(report: Report, surveyor: Surveyor) -> Iterator[Wish]:
    """What the workplaces that stand cannot do without."""
    if report.seconds_left < HELPER_SECONDS:
        return
    mills = math.ceil(report.count(kinds.BAKERY) / BAKERIES_PER_MILL)
    yield Wish(kinds.MILL, mills - report.count(kinds.MILL))
    if (quarries := report.count(kinds.QUARRY)) and surveyor.has_room(kinds.OX_TETHER):
        oxen = quarries * oxen_per_quarry(surveyor.distance(kinds.OX_TETHER))
        yield Wish(kinds.OX_TETHER, oxen - report.count(kinds.OX_TETHER))


def _workplaces(report: Report, surveyor: Surveyor) -> Iterator[Wish]:
    """The best return on its cost first, for as many hands as can be expected."""

    def yield_on_cost(venture: Venture) -> float:
        return venture.earnings(surveyor.distance(venture.kind)) / venture.cost

    needed = {  # wheat and wood are worth little beyond what the town itself uses
        kinds.WHEAT_FARM: 2 + report.count(kinds.BAKERY) // BAKERIES_PER_FARM,
        kinds.WOODCUTTER: 4 + report.people // PEOPLE_PER_WOODCUTTER,
    }
    hands = report.idle + JOBS_AHEAD - report.open_jobs
    possible = [venture for venture in VENTURES if surveyor.has_room(venture.kind)]
    for venture in sorted(possible, key=yield_on_cost, reverse=True):
        kind = venture.kind
        most = min(venture.most, needed.get(kind, venture.most))
        number = min(most - report.count(kind), hands // kind.workers, BATCH)
        if number > 0 and venture.pays(surveyor.distance(kind), report.seconds_left):
            hands -= number * kind.workers
            yield Wish(kind, number)
