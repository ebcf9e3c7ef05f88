"""The buildings of a reading as squares on the map."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from scorer.reading import Reading, Structure, Tile
from tools.crusader.facts.catalogue import (
    KEEP,
    KEEP_TYPES,
    PILE_OFFSETS,
    STOCKPILE,
    Kind,
    Needs,
    kind_of,
)
from tools.crusader.facts.tiles import Area


class Lot(NamedTuple):
    kind: Kind
    corner: Tile
    id: int = 0  # of its record; a stockpile's first pile

    @classmethod
    def around(cls, middle: Tile, kind: Kind) -> "Lot":
        """What a click on this tile would cover."""
        return cls(kind, kind.corner(middle))

    @property
    def middle(self) -> Tile:
        return self.kind.middle(self.corner)

    @property
    def area(self) -> Area:
        return Area.square(self.corner, self.kind.side)

    def gaps(self, other: "Lot") -> tuple[int, int]:
        """Free tiles between two lots along x and along y; negative where they overlap."""
        (x, y), (other_x, other_y) = self.corner, other.corner
        side, other_side = self.kind.side, other.kind.side
        return (
            max(x - other_x - other_side, other_x - x - side),
            max(y - other_y - other_side, other_y - y - side),
        )

    def gap(self, other: "Lot") -> int:
        return max(self.gaps(other))

    def clear_of(self, others: Iterable["Lot"]) -> bool:
        return all(self.gap(other) >= 0 for other in others)


def is_farm(kind: Kind) -> bool:
    return kind.needs is Needs.FARMLAND


def lots(structures: Iterable[Structure]) -> list[Lot]:
    """A stockpile's four piles make one lot. Records that are no building make none."""
    found, piles = [], []
    for structure in structures:
        kind = kind_of(structure.type, structure.side)
        if kind is STOCKPILE:
            piles.append(structure)
        elif kind:
            found.append(Lot(kind, structure.corner, structure.id))
    return [*found, *_stockpiles(piles)]


def lots_of(reading: Reading, kind: Kind) -> list[Lot]:
    """Oldest record first."""
    types = KEEP_TYPES if kind is KEEP else (kind.type,)
    found = lots(s for s in reading.structures if s.type in types)
    return sorted((lot for lot in found if lot.kind is kind), key=lambda lot: lot.id)


def beside(anchors: Sequence[Lot], kind: Kind, gap: int = 0) -> Area:
    """The corners at which a building could stand within `gap` tiles of these lots."""
    before = kind.side + gap
    return Area(
        Tile(min(a.corner.x for a in anchors) - before, min(a.corner.y for a in anchors) - before),
        Tile(
            max(a.area.high.x for a in anchors) + gap + 1,
            max(a.area.high.y for a in anchors) + gap + 1,
        ),
    )


def _stockpiles(piles: list[Structure]) -> Iterator[Lot]:
    taken: set[tuple[int, int]] = set()
    # The lowest pile that no stockpile has claimed can only be the corner of another.
    for pile in sorted(piles, key=lambda pile: pile.corner):
        if pile.corner not in taken:
            taken.update((pile.corner.x + dx, pile.corner.y + dy) for dx, dy in PILE_OFFSETS)
            yield Lot(STOCKPILE, pile.corner, pile.id)
