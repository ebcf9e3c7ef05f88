import numpy as np
import pytest

from arena.games.town.art.heights import HEIGHT_PX
from scorer.reading import Tile
from tests.support.hands import Hands
from tools.crusader.facts import layout
from tools.crusader.facts.catalogue import HOVEL, KEEP, SIGNPOST
from tools.crusader.facts.maps import MAPS
from tools.crusader.facts.projection import to_tile
from tools.crusader.facts.tiles import Ground
from tools.inputs import LEFT, Button, Move, Wheel


def apart(one, other):
    return max(abs(one.x - other.x), abs(one.y - other.y))


def across_and_down(tile, origin):
    dx, dy = tile.x - origin.x, tile.y - origin.y
    return dx - dy, dx + dy


@pytest.mark.parametrize("name", MAPS)
def test_the_view_opens_on_the_keep(name):
    hands = Hands(name)
    assert (hands.centre, hands.reading.camera.zoom) == (hands.home, 1)


def test_a_minimap_click_moves_the_view_after_a_moment(hands):
    target = Tile(hands.home.x + 20, hands.home.y - 25)
    hands.click(hands.minimap_pixel(target), then=0)
    assert hands.ms_until(lambda reading: reading.camera.centre != hands.home) == 250
    assert apart(hands.centre, target) <= 1


def test_the_minimap_is_a_window_that_moves_with_the_view(hands):
    right_edge = (1769, 974)
    hands.click(right_edge)
    first = hands.centre
    hands.click(right_edge)
    assert across_and_down(hands.centre, first)[0] in (61, 62, 63)


@pytest.mark.parametrize("name", MAPS)
@pytest.mark.parametrize("corner", [(1605, 892), (1769, 892), (1605, 1055), (1769, 1055)])
def test_the_view_stops_short_of_the_edge_on_a_whole_tile(name, corner):
    hands = Hands(name)
    for _ in range(6):
        hands.click(corner, then=250)
    extent, (x, y) = hands.start.tiles.extent, hands.centre
    assert min(x - y - extent.u_low, extent.u_high - x + y) == 12
    assert min(x + y - extent.v_low, extent.v_high - x - y) in (12, 13)
    assert hands.scene.shift == (0, 0)


def test_the_minimap_is_dead_while_placing(hands):
    hands.take(HOVEL)
    hands.click((1620, 900))
    assert hands.centre == hands.home


def test_an_open_panel_swallows_one_minimap_click(hands):
    hands.press("h")
    hands.click((1620, 900))
    assert (hands.centre, hands.reading.panel) == (hands.home, None)
    hands.click((1620, 900))
    assert hands.centre != hands.home


def test_zoom_takes_one_step_a_press_and_the_wheel_none(hands):
    hands.town.send(Wheel(-3))
    spans = []
    for key in "xzzzzzx":
        hands.press(key, then=200)
        spans.append((hands.reading.camera.across, hands.reading.camera.down))
    assert spans == [(30, 68), (42, 97), (60, 136), (85, 194), (120, 272), (120, 272), (85, 194)]


@pytest.mark.parametrize(
    ("keys", "moves"),
    [("left a", (70, 0)), ("right d", (-70, 0)), ("up w", (0, 70)), ("down s", (0, -70))],
)
def test_a_tap_scrolls_seventy_pixels(keys, moves):
    for key in keys.split():
        hands = Hands()
        before = hands.pixel(hands.home)
        hands.press(key, hold=70)
        assert np.add(hands.pixel(hands.home), hands.scene.shift) - before == pytest.approx(
            moves, abs=1
        )


def test_a_pointer_on_the_border_scrolls(hands):
    hands.point((1918, 400))
    assert (hands.centre, hands.scene.shift) == (hands.home, (0, 0))
    hands.point((1919, 400))
    hands.wait(270)
    assert across_and_down(hands.centre, hands.home) == (10, 0)


def test_a_bookmark_returns_to_its_tile_and_an_unset_one_does_nothing(hands):
    hands.press("right", hold=300)
    marked = hands.centre
    hands.press("ctrl", "alt", "3")
    hands.press("up", hold=300)
    hands.press("alt", "4")
    hands.press("3")
    assert hands.centre != marked
    hands.press("alt", "3", then=0)
    assert hands.ms_until(lambda reading: reading.camera.centre == marked) == 400


def test_the_signpost_key_shows_the_signpost(hands):
    hands.press("o")
    assert apart(hands.centre, SIGNPOST.middle(hands.start.tiles.signposts[0])) <= 2


def test_looking_about_works_while_paused(hands):
    hands.press("p")
    hands.click((1700, 900))
    hands.press("z")
    hands.press("space")
    hands.point(hands.pixel(hands.centre))
    scene = hands.scene
    assert (scene.paused, scene.flat, scene.reading.tick) == (True, True, 0)
    assert scene.reading.camera.zoom == 0.7
    assert scene.reading.pointer_tile == hands.centre != hands.home


def test_the_world_notices_the_pointer_late_and_a_hasty_click_lands_where_it_was(hands):
    site, elsewhere = hands.site(HOVEL), Tile(hands.home.x, hands.home.y + 16)
    hands.take(HOVEL)
    hands.point(hands.pixel(site))
    hands.town.send(Move(*hands.pixel(elsewhere)))
    hands.town.send(Button(LEFT, True))
    assert hands.ms_until(lambda reading: reading.pointer_tile == elsewhere) == 25
    hands.wait()
    assert hands.owned(HOVEL)[0].corner == HOVEL.corner(site)


def test_there_is_no_tile_under_the_bar(hands):
    hands.point((400, layout.WORLD_BOTTOM))
    assert hands.reading.pointer_tile is None


@pytest.mark.parametrize("zoom_steps", range(5))
def test_each_tile_is_picked_where_the_projection_puts_it(hands, zoom_steps):
    for _ in range(zoom_steps):
        hands.press("z")
    hands.take(HOVEL)
    for dx in range(-9, 10, 3):
        for dy in range(-9, 10, 2):
            tile = Tile(hands.home.x + dx, hands.home.y + dy)
            hands.point(hands.pixel(tile))
            assert hands.reading.pointer_tile == tile


def test_high_ground_is_picked_where_it_is_drawn():
    hands = Hands("oasis")
    top = Tile(hands.home.x - 40, hands.home.y - 36)
    assert hands.start.tiles.height_at(top) == 130
    hands.travel(top)
    hands.point(hands.pixel(top))
    assert hands.reading.pointer_tile == top
    assert apart(to_tile(hands.reading.camera, *hands.pixel(top)), top) == 7


def test_high_ground_hides_the_low_ground_behind_it():
    hands = Hands("desert")
    tiles = hands.start.tiles
    low_behind_high = (tiles.height[:-3, :-3] == 8) & (tiles.height[3:, 3:] > 56)
    row, column = np.argwhere(low_behind_high & (tiles.ground[:-3, :-3] != Ground.VOID))[0].tolist()
    hidden = Tile(tiles.origin.x + column, tiles.origin.y + row)
    hands.travel(hidden)
    hands.point(hands.pixel(hidden))
    assert tiles.height_at(hands.reading.pointer_tile) > 8


def test_the_desert_opens_between_tiles_so_an_unaimed_pointer_is_one_out():
    hands = Hands("desert")
    tile = hands.site(HOVEL)
    hands.take(HOVEL)
    hands.point(hands.pixel(tile))
    assert hands.reading.pointer_tile == Tile(tile.x + 1, tile.y)
    hands.point(np.add(hands.pixel(tile), hands.scene.shift).tolist())
    assert hands.reading.pointer_tile == tile


def test_the_picture_in_front_takes_the_click_unless_the_view_is_flat(hands):
    behind = Tile(hands.start.keep.x - 2, hands.start.keep.y + 1)
    hovel, (keep,) = hands.build(HOVEL, behind), hands.owned(KEEP)
    hands.click(hands.pixel(behind))
    assert hands.reading.panel.id == keep.id
    tiles = hands.town.survey()
    assert tiles.structure[tiles.index(hands.reading.pointer_tile)] == keep.id
    hands.press("space")
    hands.click(hands.pixel(behind))
    assert (hands.reading.panel.id, hands.reading.pointer_tile) == (hovel.id, behind)


def test_a_roof_belongs_to_its_building_and_the_sky_above_does_not(hands):
    x, y = hands.pixel(hands.start.keep)
    hands.click((x, y - HEIGHT_PX[KEEP] - 20))
    assert hands.reading.panel is None
    hands.click((x, y - HEIGHT_PX[KEEP] + 20))
    assert hands.reading.panel.type == KEEP.type
