import functools
import hashlib

import numpy as np
import pytest
from scipy import ndimage

from arena.games.town.maps import generate
from tests.support.lands import first_buildings, from_keep, pack, reachable, with_first_buildings
from tools.crusader.facts import catalogue as kinds
from tools.crusader.facts.ground import Verdict, free, touches, verdict
from tools.crusader.facts.maps import MAPS
from tools.crusader.facts.projection import MINIMAP_SPAN
from tools.crusader.facts.tiles import GRID, Area, Cover, Ground

SEEDS = [*range(24), 2**31, 2**63 - 1, 10**30]
# What the best known game on each retail map built: mines, quarries, farms, and the rest of the
# town counted in plots the size of a bakery.
TOWNS = {"oasis": (13, 10, 10, 125), "desert": (7, 13, 0, 185), "sinkhole": (38, 10, 31, 370)}
PINNED = {"oasis": "08117040370617b1", "desert": "ae5d07a76628909c", "sinkhole": "a9e1390bfd836a9e"}

made = functools.cache(generate)
every_map = pytest.mark.parametrize("name", MAPS)


def digest(start):
    tiles = start.tiles
    places = (start.keep, start.campfire, start.granary, start.stockpiles)
    facts = repr((places, tiles.origin, tiles.extent, tiles.signposts)).encode()
    layers = b"".join(layer.tobytes() for layer in (tiles.ground, tiles.cover, tiles.height))
    return hashlib.sha256(facts + layers).hexdigest()[:16]


def patches(start, ground):
    """The middle of each patch of this ground, as right and down from the keep."""
    labels, count = ndimage.label(start.tiles.ground == ground)
    right, down = from_keep(start)
    masks = [labels == label for label in range(1, count + 1)]
    return [(right[mask].mean(), down[mask].mean()) for mask in masks if mask.sum() > 20]


@every_map
def test_the_standard_maps_never_change(name):
    """Scores are compared across versions, so a new hash here means a new benchmark."""
    assert digest(generate(name, 0)) == PINNED[name]


@every_map
def test_each_seed_is_a_layout_of_its_own(name):
    assert len({digest(made(name, seed)) for seed in SEEDS}) == len(SEEDS)
    assert digest(generate(name, 7)) == digest(made(name, 7))


@every_map
def test_the_land_is_exactly_a_rectangle_on_screen_in_the_middle_of_the_grid(name):
    for seed in SEEDS[:6]:
        tiles = made(name, seed).tiles
        extent, (ys, xs) = tiles.extent, np.indices(tiles.ground.shape) + tiles.origin.x
        u, v = xs - ys, xs + ys
        inside = (extent.u_low <= u) & (u <= extent.u_high)
        inside &= (extent.v_low <= v) & (v <= extent.v_high)
        assert np.array_equal(tiles.ground != Ground.VOID, inside)
        assert (extent.u_low + extent.u_high, extent.v_low + extent.v_high) == (0, 2 * GRID)
        assert min(extent.u_high - extent.u_low, extent.v_high - extent.v_low) > MINIMAP_SPAN


@every_map
@pytest.mark.parametrize("seed", SEEDS)
def test_every_layout_is_playable(name, seed):
    start = made(name, seed)
    check_the_start(start)
    check_the_resources(start)
    check_the_room(start)


def check_the_start(start):
    tiles = start.tiles
    assert not tiles.structure.any()
    for kind, corner in first_buildings(start):
        assert verdict(tiles, kind, corner) is Verdict.FITS
    assert len(start.stockpiles) == start.facts.stockpiles
    for pile in start.stockpiles[1:]:
        assert any(touches(pile, 5, other, 5) for other in start.stockpiles)
    assert (tiles.ground == Ground.YARD).sum() == 49
    assert (tiles.ground[tiles.window(Area.around(start.campfire, 3))] == Ground.YARD).all()
    by_the_stockpile = tiles.window(Area.around(kinds.STOCKPILE.middle(start.stockpiles[0]), 9))
    assert (free(tiles) | (tiles.ground == Ground.YARD))[by_the_stockpile].mean() > 0.97
    (signpost,) = tiles.signposts
    assert verdict(tiles, kinds.WOODCUTTER, signpost) is Verdict.FITS
    assert np.hypot(*from_keep(start))[tiles.index(signpost)] > 45


def check_the_resources(start):
    tiles, walked = start.tiles, reachable(start)
    for ground in (Ground.STONE, Ground.IRON, Ground.OIL):
        assert walked[tiles.ground == ground].mean() > 0.98
    trees = tiles.cover == Cover.TREE
    if start.facts.name == "desert":
        assert not (trees | np.isin(tiles.ground, (Ground.OASIS, Ground.SCRUB))).any()
        assert (tiles.cover == Cover.CACTUS).sum() == 154
    else:
        beside = ndimage.binary_dilation(walked)
        assert (trees & beside).sum() >= 180
        assert (trees & beside & (np.hypot(*from_keep(start)) < 55)).sum() >= 50
        assert (beside & (tiles.cover == Cover.HERD)).sum() >= 5


def check_the_room(start):
    tiles, walked = with_first_buildings(start), reachable(start)
    mines, quarries, farms, plots = TOWNS[start.facts.name]
    assert pack(tiles, kinds.QUARRY, walked, quarries, lane=1) == quarries
    assert pack(tiles, kinds.IRON_MINE, walked, mines, lane=1) == mines
    assert pack(tiles, kinds.PITCH_RIG, walked, 2, lane=1) == 2
    near = walked & (np.hypot(*from_keep(start)) < 90)
    assert pack(tiles, kinds.CATHEDRAL, near, 1) == 1
    assert pack(tiles, kinds.WHEAT_FARM, walked, farms) == farms
    assert pack(tiles, kinds.BAKERY, near, plots, lane=1) == plots


def test_oasis_has_ore_to_the_north_stone_to_the_west_and_grass_to_the_south_west():
    start = made("oasis", 0)
    ((ore_right, ore_down),) = patches(start, Ground.IRON)
    ((stone_right, stone_down),) = patches(start, Ground.STONE)
    ((grass_right, grass_down),) = patches(start, Ground.OASIS)
    assert abs(ore_right) < 8 and -30 < ore_down < -15
    assert -58 < stone_right < -44 and abs(stone_down) < 20
    assert grass_right < -20 and grass_down > 20
    assert len(patches(start, Ground.WATER)) == 2  # the sea and the pond
    assert from_keep(start)[1][start.tiles.height == 130].max() < ore_down


def test_the_desert_has_stone_100_tiles_up_left_and_ore_60_down_right():
    start = made("desert", 0)
    stone, ore = patches(start, Ground.STONE), patches(start, Ground.IRON)
    assert len(stone) == len(ore) == 2
    assert all(max(place) < 0 and 92 < np.hypot(*place) < 108 for place in stone)
    assert all(min(place) > 0 and 53 < np.hypot(*place) < 68 for place in ore)


def test_the_sinkhole_has_its_keep_on_the_grass_and_its_deposits_below():
    start = made("sinkhole", 0)
    tiles, ((stone_right, stone_down),) = start.tiles, patches(start, Ground.STONE)
    assert tiles.ground[tiles.index(start.keep)] == Ground.OASIS
    assert stone_right > 40 and stone_down < -40 and 78 < np.hypot(stone_right, stone_down) < 92
    assert all(50 < right < 90 for right, _ in patches(start, Ground.IRON))
    deposits = np.isin(tiles.ground, (Ground.STONE, Ground.IRON))
    assert tiles.height[deposits].max() < tiles.height_at(start.keep)


@every_map
def test_no_building_can_straddle_two_heights(name):
    for seed in SEEDS[:6]:
        tiles = made(name, seed).tiles
        level, height = free(tiles), tiles.height
        assert (height[1:] == height[:-1])[level[1:] & level[:-1]].all()
        assert (height[:, 1:] == height[:, :-1])[level[:, 1:] & level[:, :-1]].all()
