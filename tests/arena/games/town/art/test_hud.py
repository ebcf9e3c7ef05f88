import attrs
import numpy as np
import pytest

from arena.games.town.art.painter import Painter
from scorer.goods import Good
from scorer.reading import Mode, Panel, Rations, Staffing, Structure, Tile
from tests.support.scenes import bare, difference, moved, opening, reads
from tools.crusader.facts import catalogue as kinds
from tools.crusader.facts import layout
from tools.crusader.facts.layout import Tray
from tools.crusader.facts.projection import minimap_tile
from tools.crusader.facts.tiles import Ground

BARE = bare()
SMALL = 960


@pytest.fixture(scope="module")
def painter():
    return Painter()


def panel_of(kind, making=None, **state):
    record = Structure(1, kind.type, Tile(0, 0), kind.side, making_next=making)
    return reads(BARE, panel=Panel(1, kind.type, **state), structures=(record,))


def colour_at(painter, scene, point):
    return tuple(painter.paint(scene, SMALL)[point[1] // 2, point[0] // 2, :3])


def holds(edges, point):
    left, top, right, bottom = edges
    return left <= point[0] <= right and top <= point[1] <= bottom


@pytest.mark.parametrize("tray", Tray)
def test_each_button_shows_where_it_is_clicked_once_its_tray_has_faded_in(painter, tray):
    blank, half, shown = (
        painter.paint(attrs.evolve(BARE, tray=tray, tray_shown=percent), SMALL).astype(int)
        for percent in (0, 50, 100)
    )
    for kind in kinds.MENU:
        if kind.button.tray is tray:
            x, y = np.array(kind.button.click) // 2
            near = slice(y - 5, y + 5), slice(x - 5, x + 5), slice(3)
            contrast = abs(shown[near] - blank[near]).mean()
            assert contrast > 12, kind.name
            assert abs(half[near] - blank[near]).mean() == pytest.approx(contrast / 2, abs=2)


def test_a_hovered_button_lights_up_and_its_price_is_shown(painter):
    menu = attrs.evolve(BARE, tray=Tray.FOOD)
    edges = difference(painter, menu, attrs.evolve(menu, hovered=kinds.GRANARY), SMALL)
    assert holds(edges, kinds.GRANARY.button.click)
    assert holds(edges, (1200, 1056))


def test_the_demolish_button_lights_up(painter):
    edges = difference(painter, BARE, reads(BARE, mode=Mode.DEMOLISHING), SMALL)
    assert holds(edges, layout.DEMOLISH)
    assert edges[3] - edges[1] < 45


@pytest.mark.parametrize("rations", Rations)
def test_the_granary_lights_the_rations_that_are_set(painter, rations):
    scene = reads(panel_of(kinds.GRANARY), rations=rations)
    blues = {r: colour_at(painter, scene, (x, y - 14))[0] for r, (x, y) in layout.RATIONS.items()}
    assert [lit for lit, blue in blues.items() if blue < 120] == [rations]


def test_a_workshop_lights_what_it_will_make_next(painter):
    for good, (x, y) in zip(kinds.BLACKSMITH.products, layout.PRODUCTS, strict=True):
        assert colour_at(painter, panel_of(kinds.BLACKSMITH, good), (x - 29, y))[0] < 120
        assert colour_at(painter, panel_of(kinds.BLACKSMITH), (x - 29, y))[0] > 180


def test_every_panel_and_page_is_its_own_and_stays_in_the_bar(painter):
    market = panel_of(kinds.MARKETPLACE)
    pages = [
        *map(panel_of, (*kinds.MENU, kinds.SIGNPOST)),
        *(reads(panel_of(kinds.KEEP), tax_level=level) for level in range(12)),
        *(attrs.evolve(market, stall=stall) for stall in layout.Stall),
        *(
            attrs.evolve(market, stall=stall, ware=good)
            for good, (stall, _) in layout.WARES.items()
        ),
        *(panel_of(kinds.MILL, staffing=Staffing(1, 3, False, way)) for way in (False, True)),
        panel_of(kinds.MILL, missing_inputs=True),
    ]
    x, y, width, _ = np.array(layout.PANEL_BOX) // 2
    menu, seen = painter.paint(BARE, SMALL), set()
    for page in pages:
        pixels, box = painter.paint(page, SMALL), (slice(y, None), slice(x, x + width))
        seen.add(pixels[box].tobytes())
        pixels[box] = menu[box]
        assert np.array_equal(pixels, menu)
    assert len(seen) == len(pages)


@pytest.mark.parametrize(
    "change",
    [
        {"gold": 1_234_567},
        {"population": 506},
        {"housing": 18},
        {"popularity": 3},
        {"month": 8},
        {"year": 1200},
        {"goods": {Good.ALE: 7}},
    ],
    ids=str,
)
def test_the_bar_shows_the_figures(painter, change):
    assert difference(painter, BARE, reads(BARE, **change), SMALL)[1] > layout.WORLD_BOTTOM


def test_notices_lie_over_the_map(painter):
    paused = difference(painter, BARE, attrs.evolve(BARE, paused=True), SMALL)
    owed = difference(painter, BARE, attrs.evolve(BARE, owed={"gold": 5, Good.WOOD: 2}), SMALL)
    refused = difference(painter, BARE, reads(BARE, messages=("Wood needed",)), SMALL)
    assert holds(paused, (layout.WIDTH // 2, 52))
    assert holds(owed, (50, 50)) and owed[2] < 200
    assert 780 < refused[1] < refused[3] < layout.WORLD_BOTTOM


@pytest.mark.parametrize("camera", [(0, 30), (70, -20)])
def test_the_minimap_shows_water_where_a_click_would_find_it(painter, camera):
    scene = moved(opening(), *camera)
    pixels, tiles = painter.paint(scene, layout.WIDTH).astype(int), scene.tiles
    left, top, width, height = layout.MINIMAP_BOX
    agreed = {True: [], False: []}
    for y in range(top, top + height, 2):
        for x in range(left, left + width, 2):
            tile = minimap_tile(scene.reading.camera.centre, tiles.extent, (x, y))
            water = bool(tiles.ground[tiles.index(tile)] == Ground.WATER)
            agreed[water].append((pixels[y, x, 0] > pixels[y, x, 2] + 60) == water)
    assert min(map(np.mean, agreed.values())) > 0.85
