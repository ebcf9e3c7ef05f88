"""Meals, arrivals and departures. Each is a counter that gains a step every tick."""

from arena.games.town.economy.estimates import ESTIMATES
from arena.games.town.economy.labour import dismiss, first_to_desert
from arena.games.town.economy.town import MIGRATION_REST, POPULARITY_SCALE, Town
from scorer.goods import FOODS
from scorer.score import LAST_RESIDENTS
from tools.crusader.facts.rules import (
    GROWS_FROM,
    MEAL,
    MOST_IDLE,
    WEEK_TICKS,
    band,
    hunger_per_tick,
)

MIGRATION_FULL = 2 * MIGRATION_REST
# The migration counter's step, from each popularity up. Someone leaves at 0 and arrives at full.
_BANDS = (
    *((0, -20), (5, -15), (10, -12), (15, -10), (20, -9), (25, -8), (30, -7), (35, -6), (40, -5)),
    (GROWS_FROM, 5),
    *ESTIMATES.arrival_steps,
)
MIGRATION_STEPS = [band(_BANDS, popularity) for popularity in range(101)]


def quiet_ticks(town: Town) -> int:
    """Ticks until the next meal or move, if nothing else changes; a week at most."""
    mood, ticks = town.mood, WEEK_TICKS
    if appetite := hunger_per_tick(len(town.people), mood.rations):
        ticks = min(ticks, (MEAL - mood.hunger) // appetite + 1)
    step = _migration_step(town)
    if _may_move(town, step):
        left = MIGRATION_FULL - mood.migration if step > 0 else mood.migration
        ticks = min(ticks, max(-(-left // abs(step)), 1))
    return ticks


def live(town: Town, ticks: int) -> None:
    """Let the counters run for no more than `quiet_ticks`."""
    mood, step = town.mood, _migration_step(town)
    mood.hunger += ticks * hunger_per_tick(len(town.people), mood.rations)
    if mood.hunger > MEAL:
        mood.hunger = 0
        _eat(town)
    mood.migration = max(0, min(mood.migration + ticks * step, MIGRATION_FULL))
    if mood.migration == (MIGRATION_FULL if step > 0 else 0) and _may_move(town, step):
        mood.migration = MIGRATION_REST
        (arrive if step > 0 else _leave)(town)


def arrive(town: Town) -> None:
    person = town.new_person()
    town.people.append(person)
    town.idle.append(person)


def _leave(town: Town) -> None:
    if not town.idle:
        dismiss(town, first_to_desert(town))
    town.people.remove(town.idle.pop())


def _migration_step(town: Town) -> int:
    return MIGRATION_STEPS[town.mood.popularity // POPULARITY_SCALE]


def _may_move(town: Town, step: int) -> bool:
    if step < 0:
        return len(town.people) > LAST_RESIDENTS
    return len(town.people) < town.housing and len(town.idle) < MOST_IDLE


def _eat(town: Town) -> None:
    """One unit, of the next kind in turn that is in store."""
    mood = town.mood
    after = FOODS.index(mood.last_eaten) + 1
    in_store = [food for food in FOODS[after:] + FOODS[:after] if town.stores.stock(food)]
    mood.foods_eaten = len(in_store)
    if in_store:
        mood.last_eaten = in_store[0]
        town.take(in_store[0], 1)
