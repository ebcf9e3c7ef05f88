"""The documented rules of popularity, tax and food, for the briefing, the tools and Town."""

import attrs

from scorer.reading import Rations
from tools.crusader.facts import catalogue
from tools.crusader.facts.catalogue import Kind
from tools.crusader.facts.layout import Tray

WEEK_TICKS = 200
MONTH_TICKS = 800
MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)
MOST_IDLE = 24  # no newcomer arrives while this many wait at the campfire
MEAL = 15_000  # a unit of food goes when the hunger counter passes this


@attrs.frozen
class Tax:
    label: str
    points: int
    tenths: int  # of a gold piece, a person a month

    def gold(self, people: int) -> int:
        whole = abs(self.tenths) * people // 10
        return whole if self.tenths > 0 else -whole


TAXES = (
    Tax("Generous bribe", 7, -10),
    Tax("Large bribe", 5, -8),
    Tax("Small bribe", 3, -6),
    Tax("No taxes", 1, 0),
    Tax("Low taxes", -2, 6),
    Tax("Average taxes", -4, 8),
    Tax("High taxes", -6, 10),
    Tax("Mean taxes", -8, 12),
    Tax("Extortionate taxes", -12, 14),
    Tax("Downright cruel taxes", -16, 16),
    Tax("Even crueler taxes", -20, 18),
    Tax("Crueler than cruel taxes", -24, 20),
)
NO_TAXES = 3

RATION_HALVES = {ration: halves for halves, ration in enumerate(Rations)}
RATION_POINTS = {ration: 4 * halves - 8 for ration, halves in RATION_HALVES.items()}


def hunger_per_tick(people: int, rations: Rations) -> int:
    return 3 * people * RATION_HALVES[rations] // 2


def food_per_month(people: int, rations: Rations) -> float:
    return 1.5 * people * RATION_HALVES[rations] * MONTH_TICKS / MEAL


# Popularity moves each month by the sum of the points below, with those for tax and rations.
NO_FOOD_POINTS = -8  # whatever the rations; otherwise each kind eaten after the first adds 1
# Bands, as (from this percentage, points).
CROWDING_POINTS = ((0, 0), (101, -2), (121, -4), (141, -6), (161, -8), (181, -10))  # of housing
BLESSED_POINTS = ((0, 0), (25, 2), (50, 4), (75, 6), (95, 8))  # of people, by priests
ALE_POINTS = ((0, 0), (25, 2), (50, 4), (75, 6), (100, 8))  # of people, by working inns
CHURCH_POINTS = {catalogue.CHURCH: 1, catalogue.CATHEDRAL: 2}  # for owning one, once each
PEOPLE_PER_INN = 30  # while it has an innkeeper and ale
MUGS_PER_ALE = 160
MUG_TICKS = 36
PEOPLE_PER_THING = 16
MOST_FEAR = 5
GROWS_FROM = 50  # popularity; below it people leave


def band(bands: tuple[tuple[int, int], ...], value: int) -> int:
    """The figure of the last band that `value` reaches."""
    return next(figure for start, figure in reversed(bands) if value >= start)


def food_points(rations: Rations, food: int, kinds_eaten: int) -> int:
    if not food or rations is Rations.NONE:
        return NO_FOOD_POINTS
    return RATION_POINTS[rations] + max(kinds_eaten - 1, 0)


def tax_points(level: int, gold: int) -> int:
    """A bribe that cannot be paid counts as no taxes."""
    return TAXES[NO_TAXES if level < NO_TAXES and not gold else level].points


def crowding_points(people: int, housing: int) -> int:
    return band(CROWDING_POINTS, 100 * people // housing)


def ale_points(working_inns: int, people: int) -> int:
    return band(ALE_POINTS, 100 * PEOPLE_PER_INN * working_inns // max(people, 1))


def cheer(kind: Kind) -> int:
    """1 for a good thing, -1 for a bad thing, and 0 for any other building."""
    tray = kind.button.tray if kind.button else None
    return (tray is Tray.GOOD_THINGS) - (tray is Tray.BAD_THINGS)


def things_per_level(people: int) -> int:
    return people // PEOPLE_PER_THING + 1


def fear_level(good_less_bad: int, people: int) -> int:
    """The popularity points from good and bad things. Their price and place do not matter."""
    level = min(abs(good_less_bad) // things_per_level(people), MOST_FEAR)
    return level if good_less_bad > 0 else -level


def efficiency(fear: int) -> int:
    """Percent. Above 100 every load is that much larger; below it, workers idle."""
    return 100 - 10 * fear
