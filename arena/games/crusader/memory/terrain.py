"""The engine's layers of tiles, as the tile map that the tools understand."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from arena.games.crusader.memory import engine as tables
from arena.games.crusader.memory.engine import FIRST_X, LAYERS, ROWS, WIDTHS, Engine
from arena.games.crusader.memory.space import Unreadable
from scorer.reading import Tile
from tools.crusader.facts.catalogue import SIGNPOST
from tools.crusader.facts.tiles import GRID, Area, Cover, Extent, Ground, TileMap

Layers = Mapping[str, NDArray[np.integer]]

# Bits of the logic layer.
FIELD = 0x4
EDGE = 0x10 | 0x20
IMPASSABLE = 0x80 | 0x100
BUILT = 0x400
TRUNK = 0x1000
NEAR_TREE = 0x2000
LAND = 0x8000
STONE = 0x2_0000
IRON = 0x8_0000
WET = 0x1 | 0x10_0000 | 0x20_0000 | 0x2000_0000 | 0x4000_0000
BUILDING_MARKS = 0x1F00_0000
OIL = 0x8000_0000
BUILDABLE = LAND | STONE | IRON | OIL
UNKNOWN = 0xFFFF_FFFF ^ (BUILDABLE | NEAR_TREE)  # any of these keeps a building off a bare tile

SCRUB, OASIS_GRASS = 1, (16, -128)  # values of the ground layer
SIGNPOST_MARGIN = 5
_STABLE = ("structure", "organism", "ground")  # units move all the time, but these rarely change
_TRIES = 4


def read_extent(engine: Engine) -> Extent:
    """The playable map. A small one lies in the middle of the grid, fenced by edge flags."""
    whole = Area(Tile(0, 0), Tile(GRID, GRID))
    ys, xs = np.nonzero(_playable(_read(engine, whole, ("logic",))["logic"]))
    if not len(xs):
        raise Unreadable("the tile map is empty")
    u, v = xs - ys, xs + ys
    return Extent(int(u.min()), int(u.max()), int(v.min()), int(v.max()))


def read_tiles(engine: Engine, area: Area | None, extent: Extent) -> TileMap:
    """The whole map, if no area is given."""
    wanted = _clipped(area or _bounds(extent))
    layers = _agreed_layers(engine, wanted)
    if area is None and not layers["logic"].any():
        raise Unreadable("the tile map is empty")
    records, radius = engine.records(), engine.signpost_radius()
    signposts = records[records[:, tables.TYPE] == SIGNPOST.type][:, [tables.X, tables.Y]]
    if len(signposts) and not 0 <= radius <= GRID:
        raise Unreadable(f"a signpost's radius is {radius:,}")
    cover = _cover(layers)
    return TileMap(
        origin=wanted.low,
        ground=_ground(layers, cover),
        cover=cover,
        height=layers["height"].astype(np.uint8),
        structure=layers["structure"].astype(np.int16),
        extent=extent,
        signposts=tuple(Tile(x, y) for x, y in signposts.tolist()),
        signpost_reach=radius + SIGNPOST_MARGIN,
    )


def _agreed_layers(engine: Engine, area: Area) -> Layers:
    for _ in range(_TRIES):
        layers = _read(engine, area, tuple(LAYERS))
        again = _read(engine, area, _STABLE)
        if all(np.array_equal(layers[name], again[name]) for name in _STABLE):
            return layers
    raise Unreadable("the tiles changed during every read")


def _bounds(extent: Extent) -> Area:
    return Area(
        Tile((extent.u_low + extent.v_low) // 2, (extent.v_low - extent.u_high) // 2),
        Tile((extent.u_high + extent.v_high) // 2 + 1, (extent.v_high - extent.u_low) // 2 + 1),
    )


def _clipped(area: Area) -> Area:
    low = Tile(*(max(0, min(at, GRID - 1)) for at in area.low))
    return Area(low, Tile(*(max(a + 1, min(b, GRID)) for a, b in zip(low, area.high, strict=True))))


def _read(engine: Engine, area: Area, names: tuple[str, ...]) -> Layers:
    """Each layer over the area, with 0 where a tile is off the map."""
    (left, top), (right, bottom) = area.low, area.high
    rows, xs = slice(top, bottom), np.arange(left, right)
    starts, widths = FIRST_X[rows, None], WIDTHS[rows, None]
    # An x outside its row's span would be read from a neighbouring row.
    inside = (xs >= starts) & (xs < starts + widths)
    inside &= engine.on_map(top, bottom)[:, left:right] != 0
    first = int(ROWS[top] + FIRST_X[top])
    end = first + int(widths.sum())
    indexes = ROWS[rows, None] + xs - first
    return {
        name: engine.layer(name, first, end).take(indexes, mode="clip") * inside for name in names
    }


def _playable(logic: NDArray[np.integer]) -> NDArray[np.bool_]:
    return np.asarray((logic != 0) & (logic & EDGE == 0))


def _cover(layers: Layers) -> NDArray[np.uint8]:
    logic, grown = layers["logic"], layers["organism"] != 0
    return _first(
        (layers["structure"] != 0, Cover.NONE),
        (logic & TRUNK != 0, Cover.TREE),
        (grown & (logic & IMPASSABLE != 0), Cover.ROCK),
        (grown, Cover.BUSH),
        (logic & FIELD != 0, Cover.FIELD),
        (layers["occupancy"] < 0, Cover.HERD),
        otherwise=Cover.NONE,
    )


def _ground(layers: Layers, cover: NDArray[np.uint8]) -> NDArray[np.uint8]:
    logic, soil = layers["logic"], layers["ground"]
    # What stands on a tile sets flags of its own, which say nothing of the ground beneath.
    bare = (layers["structure"] == 0) & ((cover == Cover.NONE) | (cover == Cover.HERD))
    return _first(
        (~_playable(logic), Ground.VOID),
        (logic & WET != 0, Ground.WATER),
        (bare & (logic & IMPASSABLE != 0), Ground.CLIFF),
        (bare & (logic & (BUILT | BUILDING_MARKS) != 0), Ground.YARD),
        (bare & ((logic & BUILDABLE == 0) | (logic & UNKNOWN != 0)), Ground.SLOPE),
        (logic & OIL != 0, Ground.OIL),
        (logic & IRON != 0, Ground.IRON),
        (logic & STONE != 0, Ground.STONE),
        ((soil == OASIS_GRASS[0]) | (soil == OASIS_GRASS[1]), Ground.OASIS),
        (soil == SCRUB, Ground.SCRUB),
        otherwise=Ground.EARTH,
    )


def _first(*cases: tuple[NDArray[np.bool_], int], otherwise: int) -> NDArray[np.uint8]:
    """For each tile, the value of the first case that holds."""
    values = [np.uint8(value) for _, value in cases]
    return np.select([holds for holds, _ in cases], values, np.uint8(otherwise))
