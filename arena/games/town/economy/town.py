"""The whole state of a town, and the few changes to it that every rule needs."""

import heapq
from collections import deque

import attrs

from arena.games.town.economy.estimates import ESTIMATES
from arena.games.town.economy.parts import Building, Person, Worker
from arena.games.town.economy.register import Register
from arena.games.town.economy.roads import Place, Roads
from arena.games.town.economy.stores import Stores
from arena.games.town.economy.values import Start
from arena.games.town.economy.wilds import Wilds
from scorer.goods import FOODS, Good, Store
from scorer.reading import Rations
from tools.crusader.facts.catalogue import KEEP_HOUSING, Kind
from tools.crusader.facts.rules import NO_TAXES

POPULARITY_SCALE = 100  # stored units to a displayed point
MIGRATION_REST = 2000
GOODS_IN = {store: [good for good in Good if good.store is store] for store in Store}


@attrs.define
class Mood:
    """What the lord has ordered, and how the people take it."""

    tax_level: int = NO_TAXES
    rations: Rations = Rations.FULL
    popularity: int = ESTIMATES.start_popularity * POPULARITY_SCALE
    weekly_points: dict[str, int] = attrs.Factory(dict)
    efficiency: int | None = None
    tax_accrued: int = 0  # tenths of a gold piece a month, summed over the weeks
    hunger: int = 0
    last_eaten: Good = FOODS[-1]
    foods_eaten: int = 0
    migration: int = MIGRATION_REST


class Town:
    def __init__(self, start: Start) -> None:
        self.facts = start.facts
        self.tick = 0
        self.mood = Mood()
        self.chance = start.seed

        self.tiles = start.tiles.crop(start.tiles.area)
        self.land_version = 0
        self.campfire = Place(start.campfire, hub=True)
        self.roads = Roads(self.tiles, start.campfire)
        self.wilds = Wilds(self.tiles)
        self.register = Register()
        self.buildings: dict[int, Building] = {}  # oldest first, as is every list here
        self.by_record: dict[int, Building] = {}  # a stockpile is under each of its piles
        self._by_kind: dict[Kind, list[Building]] = {}

        self.gold = 0
        self.stores = Stores(self.register)
        self.owed_gold = start.facts.gold
        self.owed = dict(start.facts.goods)

        self.housing = KEEP_HOUSING
        self.people: list[Person] = []
        self.idle: list[Person] = []
        self.persons_made = 0
        self.agenda: list[tuple[int, int, Worker]] = []  # a heap, by tick and then by booking
        self.bookings = 0
        self.claims = dict.fromkeys(Good, 0)
        self.wanting: dict[Good, deque[Worker]] = {good: deque() for good in Good}
        self.blocked: dict[Good, deque[Worker]] = {good: deque() for good in Good}

    def all_of(self, kind: Kind) -> list[Building]:
        return self._by_kind.setdefault(kind, [])

    def roll(self, sides: int) -> int:
        """A number below `sides`, from Knuth's 64-bit linear congruential generator."""
        self.chance = (self.chance * 6364136223846793005 + 1442695040888963407) % 2**64
        return (self.chance >> 33) % sides

    def new_person(self) -> Person:
        self.persons_made += 1
        return Person(self.persons_made)

    def book(self, worker: Worker, after: int) -> None:
        """Have the worker go on with its plan after this many ticks, one at least."""
        self.bookings += 1
        heapq.heappush(self.agenda, (self.tick + after, self.bookings, worker))

    def put(self, good: Good, units: int) -> int:
        stored = self.stores.put(good, units)
        self.share_out(good)
        return stored

    def take(self, good: Good, units: int) -> int:
        taken = self.stores.take(good, units)
        self.offer_room(good.store)
        return taken

    def unclaimed(self, good: Good) -> int:
        return self.stores.stock(good) - self.claims[good]

    def claim(self, worker: Worker, good: Good) -> None:
        """Set a unit aside, so that one sack of flour does not bring out every baker."""
        worker.claim = good
        self.claims[good] += 1

    def release(self, worker: Worker) -> None:
        if good := worker.claim:
            worker.claim = None
            self.claims[good] -= 1
            self.share_out(good)

    def share_out(self, good: Good) -> None:
        """Send for as many of those who wait for this good as there is stock for."""
        queue = self.wanting[good]
        while queue and self.unclaimed(good) > 0:
            worker = queue.popleft()
            self.claim(worker, good)
            self.book(worker, 1)

    def offer_room(self, store: Store) -> None:
        """Wake as many of the carriers who wait at this store as there is room for."""
        for good in GOODS_IN[store]:
            if queue := self.blocked[good]:
                room = self.stores.room(good)
                while queue and room > 0:
                    worker = queue.popleft()
                    room -= worker.units
                    self.book(worker, 1)
