"""The steps that every trade is made of: walking, working, fetching and delivering."""

from functools import partial

from arena.games.town.economy.estimates import ESTIMATES
from arena.games.town.economy.parts import Doing, Step, Worker
from arena.games.town.economy.roads import Place
from arena.games.town.economy.stores import Bin
from arena.games.town.economy.town import Town
from scorer.goods import Good
from tools.crusader.facts.production import LOADS

UNLOADING_TICKS = 4  # for each plank; other loads are put down at once


def walk(place: Place, town: Town, worker: Worker) -> int:
    """The campfire must reach the place. A walk once begun keeps its route to the end."""
    if place == worker.place:
        return 0
    # Someone who has been walled in at a tree or a store finds a way home.
    start = worker.place if town.roads.reaches(worker.place) else worker.job.place
    worker.route = town.roads.route(start, place)
    worker.place = place
    return _toil(Doing.WALKING, len(worker.route) * worker.pace, town, worker)


def go_home(town: Town, worker: Worker) -> int:
    return walk(worker.job.place, town, worker)


def work(ticks: int, town: Town, worker: Worker) -> int:
    spread = ticks * ESTIMATES.work_spread // 100
    return _toil(Doing.WORKING, ticks - spread + town.roll(2 * spread + 1), town, worker)


def rest_until(tick: int, town: Town, worker: Worker) -> int:
    worker.doing = Doing.RESTING
    return max(tick - town.tick, 0)


def lack(town: Town, worker: Worker) -> int:
    """Give up this round, and look again later."""
    worker.plan.clear()
    if worker.place != worker.job.place:
        return go_home(town, worker)
    worker.doing = Doing.LACKING
    return ESTIMATES.retry_ticks


def fetch(good: Good, town: Town, worker: Worker) -> int | None:
    """Bring one unit home from the store, waiting at home until there is one."""
    if not worker.claim and town.unclaimed(good) > 0:
        town.claim(worker, good)
    store = _store(good, town.stores.next_to_empty(good), town) if worker.claim else None
    if store:
        worker.first(partial(walk, store), partial(_pick_up, good))
        return 0
    worker.first(partial(fetch, good))
    if worker.place != worker.job.place:
        return go_home(town, worker)
    worker.doing = Doing.LACKING
    if worker.claim:  # the stock is there, and the way to it is not
        return ESTIMATES.retry_ticks
    town.wanting[good].append(worker)
    return None


def _pick_up(good: Good, town: Town, worker: Worker) -> int:
    if town.take(good, 1):
        worker.load, worker.units = good, 1
        worker.first(go_home, _use_up)
    else:  # the lord has sold it
        worker.first(partial(fetch, good))
    town.release(worker)
    return 0


def _use_up(town: Town, worker: Worker) -> int:
    worker.load, worker.units = None, 0
    return 0


def produce(good: Good, town: Town, worker: Worker) -> int:
    """Take up a finished load. Efficiency above 100 enlarges it."""
    hundredths = LOADS[good] * max(town.mood.efficiency or 100, 100) + worker.hundredths
    worker.load = good
    worker.units, worker.hundredths = divmod(hundredths, 100)
    return 0


def deliver(town: Town, worker: Worker) -> int:
    """Carry the load to its store, and wait there until all of it is in."""
    good = worker.load
    assert good
    if store := _store(good, town.stores.next_to_fill(good), town):
        worker.first(partial(walk, store), partial(_unload, good))
        return 0
    worker.first(deliver)
    worker.doing = Doing.BLOCKED
    return ESTIMATES.retry_ticks


def _unload(good: Good, town: Town, worker: Worker) -> int | None:
    stored = town.put(good, 1 if good is Good.WOOD else worker.units)
    worker.units -= stored
    if not worker.units:
        worker.load = None
        return 0
    if good is Good.WOOD and stored:
        worker.first(partial(_unload, good))
        return _toil(Doing.WORKING, UNLOADING_TICKS, town, worker)
    worker.first(deliver)  # room may come in another building
    worker.doing = Doing.BLOCKED
    town.blocked[good].append(worker)
    return None


def turn_out(good: Good, ticks: int) -> list[Step]:
    """Work at a load, and take it to the store."""
    return [partial(work, ticks), partial(produce, good), deliver]


def _store(good: Good, bin_: Bin | None, town: Town) -> Place | None:
    """Where to walk for this bin. Stores are joined, so a neighbour serves for one shut in."""
    if bin_ and town.roads.reaches(bin_.place):
        return bin_.place
    places = (other.place for other in town.stores.bins[good.store])
    return next(filter(town.roads.reaches, places), None)


def _toil(doing: Doing, ticks: int, town: Town, worker: Worker) -> int:
    worker.doing, worker.since = doing, town.tick
    worker.toil += ticks
    return ticks
