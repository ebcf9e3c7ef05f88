import gc
import weakref

import attrs
import numpy as np
import pytest

from arena.games.town.art.painter import Painter
from arena.games.town.interface import Town
from arena.games.town.maps import generate
from arena.games.town.scene import Figure, Ghost, Standing
from scorer.goods import Good
from scorer.reading import Tile
from tests.support.scenes import bare, difference, moved, opening, reads
from tools.crusader.facts import catalogue as kinds
from tools.crusader.facts.layout import WIDTH, WORLD_BOTTOM
from tools.crusader.facts.projection import ZOOMS, steps, to_pixel
from tools.crusader.facts.tiles import Cover, Ground

BARE = bare()
HERE = BARE.reading.camera.centre


@pytest.fixture(scope="module")
def painter():
    return Painter()


def with_building(kind, **state):
    return attrs.evolve(BARE, buildings=(Standing(1, kind, kind.corner(HERE), **state),))


def with_figure(**state):
    figure = Figure(1, kinds.BAKERY, HERE.x, HERE.y, (1, 0))._replace(**state)
    return attrs.evolve(BARE, figures=(figure,))


@pytest.mark.parametrize(
    ("width", "height"), [(160, 90), (960, 540), (1000, 562), (1280, 720), (2560, 1440)]
)
def test_a_picture_has_the_width_asked_for_and_is_the_callers_to_keep(painter, width, height):
    first = painter.paint(BARE, width)
    kept = first.copy()
    painter.paint(with_building(kinds.KEEP), width)
    assert (first.shape, first.dtype) == ((height, width, 4), np.uint8)
    assert np.array_equal(first, kept)
    blue, green, red = first[10, 10, :3]
    assert red > green > blue  # sand


def test_a_picture_does_not_depend_on_what_was_painted_before(painter):
    scene = attrs.evolve(opening("sinkhole"), figures=with_figure(load=Good.WOOD).figures)
    for other in (BARE, moved(scene, 9, 4), attrs.evolve(scene, flat=True, paused=True)):
        painter.paint(other, 960)
    assert np.array_equal(painter.paint(scene, 960), Painter().paint(scene, 960))


def test_a_still_camera_shows_each_change_as_a_new_painter_would(painter):
    mill = with_building(kinds.MILL, busy=True)
    bakery = with_building(kinds.BAKERY, busy=True)
    moved_mill = attrs.evolve(mill, buildings=(mill.buildings[0]._replace(corner=HERE),))
    for scene in (mill, at_tick(mill, 4), moved_mill, bakery, at_tick(bakery, 4), BARE):
        kept, new = (each.paint(scene, 320)[: WORLD_BOTTOM // 6] for each in (painter, Painter()))
        assert np.array_equal(kept, new)


def test_painting_leaves_the_game_as_it_was():
    town = Town(generate("desert", 0))
    before, ground = town.state_hash(), town.scene().tiles.ground.copy()
    Painter().paint(town.scene(), 960)
    assert town.state_hash() == before
    assert np.array_equal(town.scene().tiles.ground, ground)


@pytest.mark.parametrize("zoom", [ZOOMS[0], ZOOMS[-1]])
@pytest.mark.parametrize("width", [64, 960])
def test_ground_that_scrolls_into_view_has_no_seams(painter, zoom, width):
    cliffs = moved(opening(), -35, -20, zoom)
    expected = painter.paint(cliffs, width)
    for dx, dy in (3, 0), (0, 5), (-2, 0), (0, -9), (4, 4), (-1, 1), (70, 0):
        painter.paint(moved(cliffs, dx, dy, zoom), width)
        assert np.array_equal(painter.paint(cliffs, width), expected)


def test_another_game_is_not_painted_with_the_land_of_the_last(painter):
    wooded = opening()
    cleared = attrs.evolve(wooded.tiles, cover=np.full_like(wooded.tiles.cover, Cover.NONE))
    other = attrs.evolve(wooded, tiles=cleared)  # with the same `land_version`
    before = painter.paint(wooded, 320)
    painter.change_game()
    after = painter.paint(other, 320)
    painter.change_game()
    assert np.array_equal(after, Painter().paint(other, 320))
    assert not np.array_equal(after, before)


@pytest.mark.parametrize("zoom", ZOOMS)
@pytest.mark.parametrize(("width", "height", "shift"), [(1280, 8, (0, 0)), (1920, 130, (-21, 9))])
def test_a_footprint_is_where_the_projection_says(painter, zoom, width, height, shift):
    tiles = attrs.evolve(BARE.tiles, height=np.full_like(BARE.tiles.height, height))
    empty = moved(attrs.evolve(BARE, tiles=tiles, flat=True, shift=shift), -11, 3, zoom)
    built = attrs.evolve(empty, buildings=with_building(kinds.INN).buildings)
    left, top, right, bottom = difference(painter, empty, built, width)

    camera = empty.reading.camera
    (x, y), (half, row) = np.add(to_pixel(camera, *HERE, height), shift), steps(camera)
    assert ((left + right) / 2, (top + bottom) / 2) == pytest.approx((x, y), abs=2)
    assert (right - left, bottom - top) == pytest.approx((10 * half, 10 * row), abs=7)


@pytest.mark.parametrize("zoom", ZOOMS)
def test_water_is_seen_on_the_tiles_that_hold_it(painter, zoom):
    scene = moved(opening(), 2, 44, zoom)
    pixels, tiles = painter.paint(attrs.evolve(scene, flat=True), WIDTH), scene.tiles
    seen = {Ground.WATER: [], Ground.OASIS: []}
    for (row, column), ground in np.ndenumerate(tiles.ground):
        if ground in seen and tiles.cover[row, column] == Cover.NONE:
            place = column + tiles.origin.x, row + tiles.origin.y, tiles.height[row, column]
            x, y = to_pixel(scene.reading.camera, *place)
            if 0 <= x < WIDTH and 0 <= y < WORLD_BOTTOM:
                blue, _, red, _ = pixels[int(y), int(x)]
                seen[ground].append(blue > red)
    assert np.mean(seen[Ground.WATER]) > 0.98
    assert np.mean(seen[Ground.OASIS]) < 0.02


def test_a_felled_tree_goes_from_the_picture(painter):
    scene = bare()
    scene.tiles.cover[scene.tiles.index(HERE)] = Cover.TREE
    wooded = painter.paint(attrs.evolve(scene, land_version=-1), 960)
    scene.tiles.cover[scene.tiles.index(HERE)] = Cover.NONE
    felled = painter.paint(attrs.evolve(scene, land_version=-2), 960)
    assert not np.array_equal(wooded, felled)
    assert np.array_equal(felled, painter.paint(BARE, 960))


def piled(good, units):
    return with_building(kinds.STOCKPILE, stock=((good, units),))


def at_tick(scene, tick):
    return reads(scene, tick=tick)


def in_hand(fits):
    return attrs.evolve(BARE, ghost=Ghost(kinds.HOVEL, HERE, fits))


FARMS = [kind for kind in kinds.MENU if kind.needs is kinds.Needs.FARMLAND]
PILED = [good for good in Good if good.pile]
STATES = {
    "kinds": [with_building(kind) for kind in (*kinds.MENU, kinds.KEEP, kinds.SIGNPOST)],
    **{
        f"{farm.name} grows": [with_building(farm, growth=growth) for growth in (0, 50, 100)]
        for farm in FARMS
    },
    "piles": [piled(None, 0), *(piled(good, n) for good in PILED for n in (1, 8, good.pile))],
    "quarry": [with_building(kinds.QUARRY, stock=((Good.STONE, n),)) for n in (0, 1, 8)],
    "granary": [with_building(kinds.GRANARY, stock=((Good.MEAT, n),)) for n in (0, 1)],
    "sails": [at_tick(with_building(kinds.MILL, busy=True), tick) for tick in (0, 4, 8)],
    "smoke": [with_building(kinds.BAKERY, busy=busy) for busy in (False, True)],
    "no entry": [with_building(kinds.INN, no_access=shut) for shut in (False, True)],
    "loads": [with_figure(load=load) for load in (None, *Good)],
    "steps": [at_tick(with_figure(), tick) for tick in (0, 4)],
    "headings": [with_figure(heading=heading) for heading in ((1, 0), (0, 1), (-1, 0), (0, -1))],
    "oxen": [with_figure(job=kinds.OX_TETHER, load=load) for load in (None, Good.STONE)],
    "ghosts": [BARE, in_hand(True), in_hand(False)],
}


@pytest.mark.parametrize("name", STATES)
def test_each_state_has_a_picture_of_its_own(painter, name):
    worlds = {hash(painter.paint(scene, 960)[:440].tobytes()) for scene in STATES[name]}
    assert len(worlds) == len(STATES[name])


def test_an_idle_mill_stands_still(painter):
    mill = with_building(kinds.MILL)
    assert difference(painter, at_tick(mill, 0), at_tick(mill, 4)) is None


def test_a_building_hides_someone_behind_it_but_a_field_does_not(painter):
    def shows(kind, dx, dy):
        alone = with_building(kind, growth=100)
        walker = with_figure(x=HERE.x + dx, y=HERE.y + dy).figures
        return difference(painter, alone, attrs.evolve(alone, figures=walker)) is not None

    assert not shows(kinds.KEEP, -4, -4)
    assert shows(kinds.KEEP, 4, 4)
    assert shows(kinds.WHEAT_FARM, -3, 1)


def test_a_ghost_may_hang_off_the_map(painter):
    ghost = Ghost(kinds.CATHEDRAL, Tile(-40, 900), fits=False)
    assert painter.paint(attrs.evolve(BARE, ghost=ghost), 960).any()


def test_a_painter_that_is_let_go_frees_its_pictures_without_a_collection():
    painter = Painter()
    painter.paint(with_building(kinds.BAKERY), 640)
    pictures = weakref.ref(painter._cache)
    gc.disable()
    try:
        del painter
        assert pictures() is None
    finally:
        gc.enable()
