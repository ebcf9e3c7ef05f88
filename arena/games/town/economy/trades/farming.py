"""Those who work the grass: wheat, hops, apples and cheese."""

from functools import partial

from arena.games.town.economy.estimates import ESTIMATES, Season
from arena.games.town.economy.parts import Step, Worker
from arena.games.town.economy.steps import go_home, rest_until, turn_out, work
from arena.games.town.economy.town import Town
from scorer.goods import Good
from tools.crusader.facts.production import COWS

SEASONS = {
    Good.WHEAT: Season(ripe=1360, spoiled=15_000),
    Good.HOPS: Season(ripe=4800, spoiled=10_400),
    Good.APPLES: ESTIMATES.orchard,
}


def grow(town: Town, worker: Worker) -> list[Step]:
    """Sow, wait, and carry in loads until none is left or the rest has spoiled."""
    farm = worker.job
    crop = farm.kind.products[0]
    labour, season = ESTIMATES.crops[crop], SEASONS[crop]
    if not farm.heap or town.tick >= farm.sown_at + season.spoiled:
        farm.heap = 0
        return [partial(work, labour.sowing), partial(_sown, labour.loads)]
    if town.tick < farm.sown_at + season.ripe:
        return [partial(rest_until, farm.sown_at + season.ripe)]
    farm.heap -= 1
    return [*turn_out(crop, labour.reaping), go_home]


def _sown(loads: int, town: Town, worker: Worker) -> int:
    worker.job.heap, worker.job.sown_at = loads, town.tick
    return 0


def keep_cows(town: Town, worker: Worker) -> list[Step]:
    if worker.job.heap < COWS:
        return [partial(work, ESTIMATES.land.raising_cow), _cow_raised]
    return [*turn_out(Good.CHEESE, ESTIMATES.land.making_cheese), go_home]


def _cow_raised(town: Town, worker: Worker) -> int:
    worker.job.heap += 1
    return 0
