"""What only shows between readings: deliveries, and turns for the worse."""

from collections import Counter, deque

import attrs

from scorer.goods import Good, Store
from scorer.reading import TICKS_PER_SECOND, Reading
from tools.crusader.facts import storage
from tools.crusader.facts.catalogue import MENU
from tools.crusader.facts.rules import food_per_month

PRODUCTION_TICKS = 3 * 60 * TICKS_PER_SECOND
POPULARITY_DROP = 10
# Warn under the first figure, and not again until the second has been reached.
LOW_GOLD = 500, 750
LOW_FOOD_MONTHS = 2, 3
ROOM_AGAIN = 10  # units; a full store is not warned of anew each time a meal makes a gap
_PRODUCERS = {kind.type: kind for kind in MENU if kind.products}


@attrs.define
class Watch:
    """Sees every reading, so it must stay cheap."""

    _last: Reading | None = None
    _deliveries: deque[tuple[int, Good, int]] = attrs.Factory(deque)  # tick, good, units
    _popularity: int | None = None  # at the last observation
    # Nothing is armed at first, since the starting package takes a while to arrive.
    _armed: set[str] = attrs.Factory(set)
    _full: set[str] = attrs.Factory(set)  # warned of already
    warnings: dict[str, str] = attrs.Factory(dict)  # not yet delivered, by subject

    def see(self, tick: int, reading: Reading) -> None:
        last, self._last = self._last, reading
        if last and reading.goods != last.goods:
            for good, units in reading.goods.items():
                if (gain := units - last.goods.get(good, 0)) > 0:
                    gain -= last.owed.get(good, 0) - reading.owed.get(good, 0)
                    self._deliveries.append((tick, good, gain))
            while self._deliveries and self._deliveries[0][0] < tick - PRODUCTION_TICKS:
                self._deliveries.popleft()
        if (
            not last
            or reading.goods != last.goods
            or len(reading.structures) != len(last.structures)
        ):
            self._check_room(reading)
        self._level("gold", reading.gold, LOW_GOLD, "Gold fell under {}.")
        if eaten := food_per_month(reading.population, reading.rations):
            self._level("food", reading.food / eaten, LOW_FOOD_MONTHS, "Under {} months of food.")
        if (
            self._popularity is not None
            and self._popularity - reading.popularity >= POPULARITY_DROP
        ):
            self.warnings["popularity"] = (
                f"Popularity fell from {self._popularity} to {reading.popularity}."
            )

    def discount(self, good: Good, units: int) -> None:
        """Take a purchase or a refund back out of the latest deliveries."""
        for index in reversed(range(len(self._deliveries))):
            if units <= 0:
                return
            tick, delivered, gain = self._deliveries[index]
            if delivered is good:
                self._deliveries[index] = tick, good, max(gain - units, 0)
                units -= gain

    def delivered(self, tick: int) -> Counter[Good]:
        totals = Counter[Good]()
        for at, good, units in self._deliveries:
            if at >= tick - PRODUCTION_TICKS:
                totals[good] += units
        return +totals

    def take_warnings(self, reading: Reading) -> list[str]:
        warnings, self.warnings = self.warnings, {}
        self._popularity = reading.popularity
        return list(warnings.values())

    def _check_room(self, reading: Reading) -> None:
        """The game stops a producer without a word once its product has nowhere to go."""
        for subject, room in _room_for_products(reading).items():
            if room >= ROOM_AGAIN:
                self._full.discard(subject)
                self.warnings.pop(subject, None)
            elif not room and subject not in self._full:
                self._full.add(subject)
                self.warnings[subject] = f"No room {subject}: deliveries stop until there is some."

    def _level(self, subject: str, value: float, limits: tuple[int, int], text: str) -> None:
        if value >= limits[1]:
            self._armed.add(subject)
            self.warnings.pop(subject, None)
        elif value < limits[0] and subject in self._armed:
            self._armed.remove(subject)
            self.warnings[subject] = text.format(limits[0])


def _room_for_products(reading: Reading) -> dict[str, int]:
    """For what the standing buildings make, by the words that name it in a warning."""
    types = {structure.type for structure in reading.structures}
    made = [kind.products[0] for type_, kind in _PRODUCERS.items() if type_ in types]
    piles = storage.records(reading, Store.STOCKPILE)
    return {
        f"for {good} in the stockpile": storage.pile_room(piles, good)
        for good in made
        if good.store is Store.STOCKPILE
    } | {
        f"in the {store}": storage.shared_room(reading, store)
        for store in storage.CAPACITY
        if any(good.store is store for good in made)
    }
