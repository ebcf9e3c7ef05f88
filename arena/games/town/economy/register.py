"""The building table, as a reading shows it."""

import itertools

import attrs

from scorer.goods import Good
from scorer.reading import Structure

MOST_RECORDS = 3999  # the size of the retail game's table


class Register:
    """Kept up to date record by record, so that a reading need not build it."""

    def __init__(self) -> None:
        self._records: dict[int, Structure] = {}  # in the order of their ids
        self._foreign: list[int] = []  # ids of records that are not the player's
        self._snapshot: tuple[Structure, ...] | None = None

    def __len__(self) -> int:
        return len(self._records) + len(self._foreign)

    def free_id(self) -> int:
        """The lowest: ids are used again, as the tile map has only 16 bits for them."""
        unused = itertools.filterfalse(self._records.__contains__, itertools.count(1))
        return next(id_ for id_ in unused if id_ not in self._foreign)

    def add(self, record: Structure) -> None:
        in_order = record.id > next(reversed(self._records), 0)
        self._put(record)
        if not in_order:
            self._records = dict(sorted(self._records.items()))

    def add_foreign(self, id_: int) -> None:
        self._foreign.append(id_)

    def remove(self, id_: int) -> None:
        del self._records[id_]
        self._snapshot = None

    def show_stock(self, id_: int, stored: int, good: Good | None) -> None:
        old = self._records[id_]
        self._put(Structure(id_, old.type, old.corner, old.side, stored, good))

    def show_products(self, id_: int, making: Good, making_next: Good) -> None:
        self._put(attrs.evolve(self._records[id_], making=making, making_next=making_next))

    def snapshot(self) -> tuple[Structure, ...]:
        """The player's own records: the same object until one of them changes."""
        if self._snapshot is None:
            self._snapshot = tuple(self._records.values())
        return self._snapshot

    def _put(self, record: Structure) -> None:
        if self._records.get(record.id) != record:
            self._records[record.id] = record
            self._snapshot = None
