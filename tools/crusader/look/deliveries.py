"""What has been delivered lately. The game does not say, so it is told from rises in stock."""

from collections import Counter, deque
from typing import NamedTuple

import attrs

from scorer.goods import Good
from scorer.reading import TICKS_PER_SECOND, Reading

LATELY_TICKS = 3 * 60 * TICKS_PER_SECOND


class _Delivery(NamedTuple):
    tick: int
    good: Good
    units: int


@attrs.define
class Deliveries:
    """Sees every reading, so it must stay cheap."""

    _last: Reading | None = None
    _recent: deque[_Delivery] = attrs.Factory(deque)
    _totals: Counter[Good] = attrs.Factory(Counter)  # of `_recent`

    def see(self, tick: int, reading: Reading) -> None:
        last, self._last = self._last, reading
        if last is None or reading.goods == last.goods:
            return
        for good, units in reading.goods.items():
            if (gain := units - last.goods.get(good, 0)) > 0:
                starting_goods = last.owed.get(good, 0) - reading.owed.get(good, 0)
                self._recent.append(_Delivery(tick, good, gain - starting_goods))
                self._totals[good] += gain - starting_goods
        self._forget_old(tick)

    def discount(self, good: Good, units: int) -> None:
        """Take a purchase or a refund back out of the latest deliveries."""
        for index in reversed(range(len(self._recent))):
            if units <= 0:
                return
            if (delivery := self._recent[index]).good is good:
                taken = min(units, delivery.units)
                self._recent[index] = delivery._replace(units=delivery.units - taken)
                self._totals[good] -= taken
                units -= taken

    def lately(self, tick: int) -> dict[Good, int]:
        self._forget_old(tick)
        return {good: units for good, units in self._totals.items() if units > 0}

    def _forget_old(self, tick: int) -> None:
        while self._recent and self._recent[0].tick < tick - LATELY_TICKS:
            old = self._recent.popleft()
            self._totals[old.good] -= old.units
