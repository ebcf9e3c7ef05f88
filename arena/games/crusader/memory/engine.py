"""The native engine's static tables: its counters, its buildings and its layers of tiles."""

import functools

import attrs
import numpy as np
from numpy.typing import NDArray

from arena.games.crusader.build import EngineLayout, RecordLayout
from arena.games.crusader.memory.space import Space, Unreadable
from tools.crusader.facts.tiles import GRID

MOST_RECORDS = 4000
NETWORK_GAME = 1
_FREE_STATES = (0, 3)

# The map is a diamond inside the grid, stored row after row: index = x + ROWS[y].
_Y = np.arange(GRID)
FIRST_X = np.where(_Y < GRID // 2, GRID // 2 - 1 - _Y, _Y - GRID // 2)
WIDTHS = GRID - 2 * FIRST_X
ROWS = np.cumsum(WIDTHS) - WIDTHS - FIRST_X
TILES = int(WIDTHS.sum())
_ROW_STRIDE = 12

LAYERS = {
    "logic": "<u4",
    "ground": "i1",
    "organism": "<i2",
    "structure": "<i2",
    "height": "u1",
    "occupancy": "i1",
}
# The columns of `Engine.records`: the id, and then the offsets of `RecordLayout` in their order.
ID, STATE, TYPE, OWNER, X, Y, SIDE, STORED, GOOD, MAKING, MAKING_NEXT = range(11)


@attrs.frozen(slots=False)
class Engine:
    space: Space
    base: int
    layout: EngineLayout
    record: RecordLayout

    def tick(self) -> int:
        return self.space.int32(self.base + self.layout.tick)

    def networked(self) -> bool:
        return self.space.int32(self.base + self.layout.network_mode) == NETWORK_GAME

    def signpost_radius(self) -> int:
        return self.space.int32(self.base + self.layout.signpost_radius)

    def records(self) -> NDArray[np.int16]:
        """One row for each standing building of any owner."""
        bound = self.space.int32(self.base + self.layout.buildings_end)
        if not 0 <= bound <= MOST_RECORDS:
            raise Unreadable(f"the building table claims {bound:,} records")
        count = min(bound + 1, MOST_RECORDS)
        raw = self.space.read(self.base + self.layout.buildings, count * self.record.size)
        table = np.frombuffer(raw, self._record_type)
        columns = (table[name] for name in self.record.offsets)
        rows = np.stack([np.arange(count, dtype=np.int16), *columns], axis=1)[1:]
        unused = (rows[:, STATE] == _FREE_STATES[0]) | (rows[:, STATE] == _FREE_STATES[1])
        return np.compress(~unused & (rows[:, TYPE] != 0), rows, axis=0)

    def layer(self, name: str, first: int, end: int) -> NDArray[np.integer]:
        """A layer's values for the tiles with indexes from `first` up to `end`."""
        element = np.dtype(LAYERS[name])
        address = self.base + getattr(self.layout, name) + first * element.itemsize
        return np.frombuffer(self.space.read(address, (end - first) * element.itemsize), element)

    def on_map(self, top: int, bottom: int) -> NDArray[np.uint8]:
        raw = self.space.read(self.base + self.layout.on_map + GRID * top, GRID * (bottom - top))
        return np.frombuffer(raw, np.uint8).reshape(-1, GRID)

    def check_addresses(self) -> None:
        size, layout = self.space.image_size(self.base), attrs.asdict(self.layout)
        spans = {name: TILES * np.dtype(element).itemsize for name, element in LAYERS.items()}
        spans |= {"on_map": GRID * GRID, "buildings": MOST_RECORDS * self.record.size}
        for name, at in layout.items():
            if isinstance(at, int) and not 0 <= at <= size - spans.get(name, 4):
                raise Unreadable(f"engine.{name} lies outside CrusaderDE.dll")

    def check_signature(self) -> None:
        expected = bytes.fromhex(self.layout.signature)
        found = self.space.read(self.base + self.layout.signature_at, len(expected))
        if found != expected:
            raise Unreadable(f"engine.signature_at holds {found.hex(' ').upper()}")

    def check_rows(self) -> None:
        """The geometry never changes, so this table proves that the addresses are this build's."""
        if not self._rows_at(self.layout.rows):
            raise Unreadable("engine.rows is not the table of the map's rows")

    def find_rows(self) -> int | None:
        """Where this build keeps the row table, if anywhere."""
        step, first = 1 << 20, int(ROWS[0])
        for start in range(0, self.space.image_size(self.base) - step, step):
            try:
                words = np.frombuffer(self.space.read(self.base + start, step), "<i4")
                for index in np.flatnonzero(words == first)[:64]:
                    if self._rows_at(at := start + 4 * int(index)):
                        return at
            except Unreadable:
                continue
        return None

    def _rows_at(self, at: int) -> bool:
        raw = self.space.read(self.base + at, GRID * _ROW_STRIDE)
        return np.array_equal(np.frombuffer(raw, "<i4")[:: _ROW_STRIDE // 4], ROWS)

    @functools.cached_property
    def _record_type(self) -> np.dtype[np.void]:
        offsets = self.record.offsets
        return np.dtype(
            {
                "names": list(offsets),
                "formats": ["<i2"] * len(offsets),
                "offsets": list(offsets.values()),
                "itemsize": self.record.size,
            }
        )
