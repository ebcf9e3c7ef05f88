"""Those who make nothing: innkeepers, priests, and the watch for fire and disease."""

import heapq
from functools import partial

from arena.games.town.economy.estimates import ESTIMATES
from arena.games.town.economy.parts import Person, Step, Worker
from arena.games.town.economy.roads import Place
from arena.games.town.economy.steps import fetch, go_home, rest_until, walk, work
from arena.games.town.economy.town import Town
from scorer.goods import Good
from tools.crusader.facts.rules import MONTH_TICKS, MUG_TICKS, MUGS_PER_ALE

_SERVICES = ESTIMATES.services


def keep_inn(town: Town, worker: Worker) -> list[Step]:
    running_low = worker.job.busy_until - _SERVICES.spare_ale
    return [partial(rest_until, running_low), partial(fetch, Good.ALE), _tap]


def _tap(town: Town, worker: Worker) -> int:
    inn = worker.job
    inn.busy_until = max(inn.busy_until, town.tick) + MUGS_PER_ALE * MUG_TICKS
    return 0


def bless(town: Town, worker: Worker) -> list[Step]:
    """Call on someone nearby who has no blessing, at their work or at the campfire."""
    places = (_whereabouts(town, person) for person in _unblessed(town))
    nearest = heapq.nsmallest(_SERVICES.priest_choices, places, worker.job.place.gap_squared)
    if not nearest:
        return [partial(rest_until, town.tick + ESTIMATES.retry_ticks)]
    place = nearest[town.roll(len(nearest))]
    return [partial(walk, place), partial(work, _SERVICES.blessing), _give_blessing, go_home]


def _give_blessing(town: Town, worker: Worker) -> int:
    here = [person for person in _unblessed(town) if _whereabouts(town, person) == worker.place]
    for person in here[: _SERVICES.blessed_at_once]:
        person.blessed_until = town.tick + _SERVICES.blessing_lasts
    return 0


def _unblessed(town: Town) -> list[Person]:
    return [person for person in town.people if person.blessed_until <= town.tick]


def _whereabouts(town: Town, person: Person) -> Place:
    return person.job.place if person.job else town.campfire


def stand_by(town: Town, worker: Worker) -> list[Step]:
    """Free Build has neither fire nor disease, so these jobs only keep people from idling."""
    return [partial(rest_until, town.tick + 12 * MONTH_TICKS)]
