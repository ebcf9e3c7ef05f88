"""Buildings and people: the parts of a town that change."""

import enum
from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING

import attrs

from arena.games.town.economy.roads import Place, Route
from arena.games.town.economy.stores import Bin
from scorer.goods import Good
from scorer.reading import Tile
from tools.crusader.facts.catalogue import Kind

if TYPE_CHECKING:
    from arena.games.town.economy.town import Town

# One thing that a worker does. It returns the ticks that it takes, or None if the worker now
# waits in a queue. Steps are plain functions or partials of them, so that a town can be pickled.
Step = Callable[["Town", "Worker"], int | None]


class Doing(enum.IntEnum):
    RESTING = 0
    WALKING = 1
    WORKING = 2
    LACKING = 3  # has nothing to work on
    BLOCKED = 4  # has a load, and no room for it


@attrs.define(eq=False, kw_only=True)
class Building:
    id: int
    kind: Kind
    corner: Tile
    place: Place  # where people go: the whole footprint, or a farm's hut
    paid_wood: int
    paid_gold: int
    has_access: bool = True
    staff: list["Worker"] = attrs.field(factory=list, repr=False)
    bins: list[Bin] = attrs.Factory(list)
    making: Good | None = None
    making_next: Good | None = None
    heap: int = 0  # a quarry's stone, a mine's ore, a dairy's cows, or the loads left of a crop
    sown_at: int = 0
    busy_until: int = 0  # a mill's stones, or an inn's ale


@attrs.define(eq=False)
class Person:
    id: int
    blessed_until: int = 0
    job: Building | None = None


@attrs.define(eq=False, kw_only=True)
class Worker:
    """A person in a job. A priest is a worker too, but is not counted among the people."""

    person: Person
    job: Building
    place: Place  # where it is, or is walking to
    pace: int  # ticks a tile
    plan: deque[Step] = attrs.Factory(deque)
    doing: Doing = Doing.RESTING
    since: int = 0
    route: Route | None = None  # the latest walk
    dismissed: bool = False
    claim: Good | None = None  # one unit in store is set aside for it
    load: Good | None = None
    units: int = 0
    hundredths: int = 0  # of a unit, from efficiency, carried over to the next load
    toil: int = 0  # ticks of walking and work in this round

    def first(self, *steps: Step) -> None:
        """Do these before the rest of the plan."""
        self.plan.extendleft(reversed(steps))
