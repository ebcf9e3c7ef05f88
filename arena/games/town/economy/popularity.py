"""The weekly reckoning: tax, fear and popularity."""

from arena.games.town.economy.town import POPULARITY_SCALE, Town
from scorer.goods import FOODS
from scorer.reading import RAW_PER_POINT
from tools.crusader.facts import rules
from tools.crusader.facts.catalogue import INN, MENU

WEEKS = rules.MONTH_TICKS // rules.WEEK_TICKS
_THINGS = {kind: cheer for kind in MENU if (cheer := rules.cheer(kind))}
# A town that is all but empty forgives its lord.
FEW_PEOPLE, FORGIVEN = 3, 75


def points(town: Town) -> dict[str, int]:
    """Each factor's change of popularity a month. Food and tax answer at once to an order."""
    mood = town.mood
    food = sum(map(town.stores.stock, FOODS))
    return {
        "food": rules.food_points(mood.rations, food, mood.foods_eaten),
        "tax": rules.tax_points(mood.tax_level, town.gold),
        **mood.weekly_points,
    }


def reckon_week(town: Town) -> None:
    mood, people = town.mood, len(town.people)
    cheer = sum(cheer * len(town.all_of(kind)) for kind, cheer in _THINGS.items())
    fear = rules.fear_level(cheer, people)
    inns = sum(bool(inn.staff) and inn.busy_until > town.tick for inn in town.all_of(INN))
    mood.efficiency = rules.efficiency(fear)
    mood.weekly_points = {
        "crowding": rules.crowding_points(people, town.housing),
        "fear": fear,
        "religion": _religion_points(town),
        "ale": rules.ale_points(inns, people),
    }
    mood.tax_accrued += rules.TAXES[mood.tax_level].tenths * people
    change = RAW_PER_POINT * sum(points(town).values())
    mood.popularity = max(0, min(mood.popularity + change, 100 * POPULARITY_SCALE))
    if people <= FEW_PEOPLE and mood.popularity < rules.GROWS_FROM * POPULARITY_SCALE:
        mood.popularity = FORGIVEN * POPULARITY_SCALE


def collect_tax(town: Town) -> None:
    accrued, town.mood.tax_accrued = town.mood.tax_accrued, 0
    whole = abs(accrued) // (10 * WEEKS)
    town.gold = max(0, town.gold + (whole if accrued > 0 else -whole))


def _religion_points(town: Town) -> int:
    blessed = sum(person.blessed_until > town.tick for person in town.people)
    owned = sum(points for kind, points in rules.CHURCH_POINTS.items() if town.all_of(kind))
    return owned + rules.band(rules.BLESSED_POINTS, 100 * blessed // max(len(town.people), 1))
