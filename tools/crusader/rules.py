"""The documented rules of popularity, tax and food, for the briefing, the tools and Town."""

import attrs

from scorer.reading import Rations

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
