"""Where people are to be drawn. This is worked out from the tick, and never affects the game."""

import math
from collections.abc import Iterator

from arena.games.town.economy.parts import Doing, Person, Worker
from arena.games.town.economy.town import Town
from arena.games.town.scene import Figure
from tools.crusader.facts.catalogue import HUT_SIDE, OX_TETHER, QUARRY, Needs

SEATS = 12  # in each ring round the campfire
TICKS_PER_FURROW_TILE = 60
STILL = (0, 0)


def figures(town: Town) -> Iterator[Figure]:
    for seat, person in enumerate(town.idle):
        yield _by_the_fire(town, person, seat)
    for building in town.buildings.values():
        for worker in building.staff:
            if figure := _out_of_doors(town, worker):
                yield figure


def _by_the_fire(town: Town, person: Person, seat: int) -> Figure:
    ring, fire = seat // SEATS, town.campfire.corner
    angle, radius = math.tau * (seat + ring / 2) / SEATS, 1.7 + ring % 3 * 0.7
    x, y = fire.x + radius * math.cos(angle), fire.y + radius * math.sin(angle)
    return Figure(person.id, None, x, y, STILL)


def _out_of_doors(town: Town, worker: Worker) -> Figure | None:
    kind, route = worker.job.kind, worker.route
    if route is None:
        return None
    if worker.doing is Doing.WALKING:
        step, ticks = divmod(town.tick - worker.since, worker.pace)
        if step + 1 < len(route):
            here, ahead = town.roads.tile(route.item(step)), town.roads.tile(route.item(step + 1))
            dx, dy, part = ahead.x - here.x, ahead.y - here.y, ticks / worker.pace
            return _figure(worker, here.x + dx * part, here.y + dy * part, (dx, dy))
    elif worker.place == worker.job.place:
        if worker.doing is Doing.WORKING and kind.needs is Needs.FARMLAND:
            return _in_the_field(town, worker)
        if kind is not QUARRY and kind is not OX_TETHER:
            return None
    x, y = town.roads.tile(route.item(-1))
    # Those who stop at one door stand a little apart.
    id_ = worker.person.id
    return _figure(worker, x + (id_ % 3 - 1) / 3, y + (id_ // 3 % 3 - 1) / 3, STILL)


def _in_the_field(town: Town, worker: Worker) -> Figure:
    """Up one furrow and down the next."""
    corner, side = worker.job.corner, worker.job.kind.side
    length = side - 3
    furrow, along = divmod((town.tick - worker.since) / TICKS_PER_FURROW_TILE, length)
    way = -1 if furrow % 2 else 1
    x = corner.x + 1 + (along if way > 0 else length - along)
    y = corner.y + HUT_SIDE + 1 + furrow % (side - HUT_SIDE - 2)
    return _figure(worker, x, y, (way, 0))


def _figure(worker: Worker, x: float, y: float, heading: tuple[int, int]) -> Figure:
    return Figure(worker.person.id, worker.job.kind, x, y, heading, worker.load)
