"""The retail engine's static tables, filled from Town."""

import struct

import numpy as np

from tests.standin.managed import GOOD_NUMBERS, PLAYER
from tools.crusader.facts.tiles import Cover, Ground

ROWS = np.array(
    [y * y + 2 * y - 399 for y in range(400)]
    + [320_800 - (800 - y) * (801 - y) - (y - 400) for y in range(400, 800)]
)
_Y, _X = np.indices((800, 800), np.int16)
DIAMOND = np.where(
    _Y < 400, (399 - _Y <= _X) & (_X <= 400 + _Y), (_Y - 400 <= _X) & (_X <= 1199 - _Y)
)
LAYERS = {
    "logic": (0x48F71B0, "<u4"),
    "ground": (0x4A312B0, "i1"),
    "organism": (0x4ACE010, "<i2"),
    "structure": (0x4B6AA50, "<i2"),
    "height": (0x4DDD350, "u1"),
    "occupancy": (0x51D75F0, "i1"),
}
GROUND_FLAGS = {
    Ground.VOID: 0x10,
    Ground.EARTH: 0x8000,
    Ground.SCRUB: 0x8000,
    Ground.OASIS: 0x8000,
    Ground.STONE: 0x20000,
    Ground.IRON: 0x88000,
    Ground.OIL: 0x80000000,
    Ground.YARD: 0x8400,
    Ground.SLOPE: 0x2000,
    Ground.CLIFF: 0x8080,
    Ground.WATER: 0x1,
}
COVER_FLAGS = {Cover.TREE: 0x1000, Cover.ROCK: 0x80, Cover.FIELD: 0x4}
GROWN = (Cover.TREE, Cover.BUSH, Cover.CACTUS, Cover.ROCK)
BUILDINGS, RECORD = 0x64CCBB0, 0x32C


def _lookup(values, keys, dtype):
    return np.array([values.get(key, 0) for key in sorted(keys)], dtype)


class Tables:
    def __init__(self, memory):
        self.memory, self._structures, self._bound = memory, (), 0

    def put(self, at, form, *values):
        raw = struct.pack("<" + form, *values)
        self.memory[at : at + len(raw)] = raw

    def set_tick(self, tick):
        self.put(0x3665F58, "i", tick)

    def set_network_mode(self, mode):
        self.put(0x8574B90, "i", mode)

    def layer(self, name):
        at, element = LAYERS[name]
        return np.frombuffer(self.memory, element, 320_800, at)

    def load_map(self, tiles):
        np.frombuffer(self.memory, "<i4", 2400, 0x402FF2C)[::3] = ROWS
        np.frombuffer(self.memory, "u1", 640_000, 0x3A11EA4)[:] = DIAMOND.ravel()
        self.put(0x37EF8F8, "i", tiles.signpost_reach - 5)
        self.layer("logic")[:] = 0x20
        self._signposts = {int(tiles.structure[tiles.index(at)]): at for at in tiles.signposts}
        self._structures = ()

    def set_tiles(self, tiles):
        (left, top), (right, bottom) = tiles.area.low, tiles.area.high
        box = slice(top, bottom), slice(left, right)
        on_map = DIAMOND[box]
        assert (tiles.ground[~on_map] == Ground.VOID).all(), "Town's map leaves the diamond"
        index = (ROWS[box[0], None] + _X[box])[on_map]
        ground, cover, built = tiles.ground[on_map], tiles.cover[on_map], tiles.structure[on_map]
        logic = (
            _lookup(GROUND_FLAGS, Ground, "<u4")[ground] | _lookup(COVER_FLAGS, Cover, "<u4")[cover]
        )
        logic[built != 0] |= 0x400
        grass = np.where(index % 2, 16, -128)
        self.layer("logic")[index] = logic
        self.layer("ground")[index] = np.where(
            ground == Ground.OASIS, grass, ground == Ground.SCRUB
        )
        self.layer("organism")[index] = np.isin(cover, GROWN) * 41
        self.layer("structure")[index] = built
        self.layer("height")[index] = tiles.height[on_map]
        self.layer("occupancy")[index] = np.where(cover == Cover.HERD, -1, index % 97 == 0)

    def set_structures(self, structures):
        if structures == self._structures:
            return
        for gone in {old.id for old in self._structures} - {new.id for new in structures}:
            self.put(BUILDINGS + gone * RECORD + 0x12C, "h", 3)  # the rest of it stays behind
        for id_, corner in self._signposts.items():
            self.record(id_, 52, 0, corner, 2)
        for one in set(structures) - set(self._structures):
            at = self.record(one.id, one.type, PLAYER, one.corner, one.side)
            self.put(at + 0x1E0, "h", one.stored)
            if one.good:
                self.put(at + 0x1E8, "h", GOOD_NUMBERS[one.good])
            self.put(
                at + 0x2EA, "2h", *(GOOD_NUMBERS.get(g, 0) for g in (one.making, one.making_next))
            )
        self._structures = structures

    def record(self, id_, type_, owner, corner, side):
        at = BUILDINGS + id_ * RECORD
        self.put(at + 0x132, "h", owner)
        self.put(at + 0x14A, "2h", *corner)
        self.put(at + 0x154, "h", side)
        self.put(at + 0x12C, "2h", 2, type_)
        self._bound = max(self._bound, id_ + 1)
        self.put(0x64CCC00, "i", self._bound)
        return at
