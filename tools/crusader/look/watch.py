"""An observation's warnings: the turns for the worse since the one before."""

import attrs

from scorer.goods import Store
from scorer.reading import Reading
from tools.crusader.facts.catalogue import MENU
from tools.crusader.facts.rules import food_per_month
from tools.crusader.facts.storage import CAPACITY, Storage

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
    _popularity: int | None = None  # at the last observation
    # Nothing is armed at first, since the starting package takes a while to arrive.
    _armed: set[str] = attrs.Factory(set)
    _full: set[str] = attrs.Factory(set)  # warned of already
    warnings: dict[str, str] = attrs.Factory(dict)  # not yet delivered, by subject

    def see(self, reading: Reading) -> None:
        last, self._last = self._last, reading
        if last is None or _room_may_differ(last, reading):
            self._check_room(reading)
        self._level("gold", reading.gold, LOW_GOLD, "Gold fell under {}.")
        if eaten := food_per_month(reading.population, reading.rations):
            self._level("food", reading.food / eaten, LOW_FOOD_MONTHS, "Under {} months of food.")
        before, now = self._popularity, reading.popularity
        if before is not None and before - now >= POPULARITY_DROP:
            self.warnings["popularity"] = f"Popularity fell from {before} to {now}."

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
        low, recovered = limits
        if value >= recovered:
            self._armed.add(subject)
            self.warnings.pop(subject, None)
        elif value < low and subject in self._armed:
            self._armed.remove(subject)
            self.warnings[subject] = text.format(low)


def _room_may_differ(one: Reading, other: Reading) -> bool:
    return one.goods != other.goods or len(one.structures) != len(other.structures)


def _room_for_products(reading: Reading) -> dict[str, int]:
    """For what the standing buildings make, by the words that name it in a warning."""
    types = {structure.type for structure in reading.structures}
    made = [kind.products[0] for type_, kind in _PRODUCERS.items() if type_ in types]
    storage, stores = Storage(reading), {good.store for good in made}
    piled = [good for good in made if good.store is Store.STOCKPILE]
    return {
        **{f"for {good} in the stockpile": storage.room(good) for good in piled},
        **{f"in the {store}": storage.shared_room(store) for store in CAPACITY if store in stores},
    }
