import attrs
import numpy as np
import pytest

from scorer.goods import Good
from scorer.reading import Mode, Tile
from tests.support.castle import at, castle, tile_of
from tests.support.plain import GRASS, IRON, OIL, POND, STONE
from tools.crusader.facts import messages
from tools.crusader.facts.catalogue import HOVEL, MENU, Needs
from tools.crusader.facts.ground import verdicts
from tools.crusader.facts.tiles import Cover, Ground
from tools.inputs import Button

OPEN = Tile(32, 36)  # in view at the start
FAR = Tile(80, 26)
GROUNDS = {Needs.FARMLAND: GRASS, Needs.STONE: STONE, Needs.IRON: IRON, Needs.OIL: OIL}


def hovel(tile):
    return {"name": "Hovel", **at(tile)}


def all_bare(tiles):
    """A tile map that knows of nothing in the way."""
    return attrs.evolve(
        tiles, ground=np.full_like(tiles.ground, Ground.EARTH), signposts=(), cover=tiles.cover * 0
    )


@pytest.mark.parametrize("kind", [k for k in MENU if not k.store], ids=lambda kind: kind.name)
async def test_every_building_lands_on_the_tile_asked_for(kind):
    corner = GROUNDS.get(kind.needs, FAR)
    tile = kind.middle(corner._replace(x=max(corner.x, 1)))
    async with castle() as town:
        entry = await town.build(kind.name, tile)
        assert (entry["status"], entry["evidence"]) == ("placed", "own_buildings")
        assert town.standing(kind.name) == [tile]
        assert town.reading.mode is Mode.NONE


@pytest.mark.parametrize("lag_ms", [0, 1400])
async def test_a_batch_crosses_tabs_subpages_and_the_map(lag_ms):
    names = ["Shrub Garden", "Large Garden", "Gallows", "Hovel", "Armory", "Mill", "Hovel", "Inn"]
    tiles = [Tile(x, y) for y in (30, 62) for x in (22, 85, 30, 70)]
    async with castle(lag_ms=lag_ms) as town:
        entries = await town.batch(
            *({"name": n, **at(t)} for n, t in zip(names, tiles, strict=True))
        )
        assert [Tile(**entry["tile"]) for entry in entries] == tiles
        assert all(tile in town.standing(name) for name, tile in zip(names, tiles, strict=True))


@pytest.mark.parametrize("lag_ms", [300, 1400])
async def test_two_builds_of_one_kind_in_a_row_both_land_when_the_reader_lags(lag_ms):
    async with castle(lag_ms=lag_ms) as town:
        tiles = [OPEN, Tile(32, 42)]
        await town.turn(*(("build_structure", {"placements": [hovel(tile)]}) for tile in tiles))
        assert town.standing("Hovel") == tiles


async def test_a_tile_on_high_ground_and_off_screen_is_built_on_exactly():
    async with castle("oasis") as town:
        tiles = town.game.survey()
        high = np.argwhere((verdicts(tiles, HOVEL) == 0) & (tiles.height > 100))
        y, x = high[len(high) // 2].tolist()
        tile = HOVEL.middle(Tile(tiles.origin.x + x, tiles.origin.y + y))
        entry = await town.build("Hovel", tile, exact=True)
        assert entry["view"] == "moved_to_tile"
        assert town.standing("Hovel") == [tile]


@pytest.mark.parametrize("by_pixel", [False, True])
async def test_a_view_that_sits_between_tiles_is_corrected_for(by_pixel):
    async with castle("desert") as town:
        assert town.screen.view.shift != (0, 0)
        await town.call("observe")
        tile = await town.site("Hovel")
        await town.batch({"name": "Hovel", **(town.pixel(tile) if by_pixel else at(tile))})
        assert town.standing("Hovel") == [tile]


async def test_an_old_refusal_on_screen_does_not_hide_a_new_building():
    async with castle() as town:
        farm, house = await town.batch({"name": "Wheat Farm", **at(OPEN)}, hovel(OPEN))
        assert town.reading.messages == tuple(farm["feedback"])
        assert (farm["status"], house["status"]) == ("rejected", "placed")
        assert "feedback" not in house


async def test_a_refusal_that_may_be_old_is_told_apart():
    async with castle() as town:
        farm = {"name": "Wheat Farm", **at(OPEN), "exact": True}
        first, second = await town.batch(farm, farm)
        assert (first["status"], second["status"]) == ("rejected", "possibly_rejected")
        assert "find_sites" in first["remedy"]


@pytest.mark.parametrize(
    "target",
    [{"x": 600, "y": 650}, {"x": 1400, "y": 200}, {"x": 5}, {"x": 9, "y": 9, **at(FAR)}, {}],
)
async def test_a_bad_target_costs_no_action_and_the_rest_run(target):
    async with castle() as town:
        await town.call("observe")
        entries = await town.batch({"name": "Hovel", **target}, hovel(OPEN))
        assert [entry["status"] for entry in entries] == ["invalid_target", "placed"]
        assert town.actions == 1


async def test_a_tile_off_the_map_costs_no_action():
    async with castle() as town:
        entry = await town.build("Hovel", Tile(700, 700))
        assert (entry["status"], town.actions) == ("not_on_screen", 0)


async def test_a_second_marketplace_sends_no_input():
    async with castle() as town:
        town.put("Marketplace", FAR)
        entry = await town.build("market", OPEN)
        assert entry["status"] == "already_built"
        assert "market_trade" in entry["remedy"]
        assert (town.device.presses, town.actions) == ([], 0)


async def test_what_cannot_be_paid_for_is_never_clicked():
    async with castle(gold=30, goods={Good.WOOD: 12}) as town:
        entry = await town.build("Inn", OPEN)
        assert (entry["status"], entry["missing"]) == ("not_placed", {"wood": 8, "gold": 70})
        assert "at least 20" in entry["remedy"]
        assert town.device.presses == []


async def test_the_first_woodcutter_needs_no_wood():
    async with castle(goods={}) as town:
        first, second = await town.batch(*({"name": "Woodcutter", **at(t)} for t in (OPEN, FAR)))
        assert first["status"] == "placed"
        assert second["missing"] == {"wood": 3}


async def test_a_blocked_target_moves_to_the_nearest_fit_and_spares_later_targets():
    async with castle() as town:
        town.economy.tiles.cover[OPEN.y, OPEN.x + 1] = Cover.ROCK
        later = Tile(OPEN.x - 4, OPEN.y)
        moved, kept = await town.batch(hovel(OPEN), hovel(later))
        assert (moved["moved"], moved["retryMethod"]) == ("blocked", "tile_map")
        assert town.standing("Hovel") == [Tile(**moved["tile"]), later]
        assert moved["offsetTiles"] == {"x": 0, "y": -2}
        assert "moved" not in kept


async def test_a_blocked_target_with_no_fit_close_by_names_the_nearest_and_builds_nothing():
    async with castle() as town:
        pond = Tile(POND.x + 4, POND.y + 4)
        entry = await town.build("Hovel", pond)
        assert (entry["status"], entry["retrySkipped"]) == ("not_placed", "no_free_spot_nearby")
        assert (town.standing("Hovel"), entry["reach"]) == ([], 5)
        fit = tile_of(entry["nearestFit"])
        await town.build("Hovel", fit)
        assert town.standing("Hovel") == [fit]


async def test_exact_never_moves_and_only_warns_of_access():
    async with castle() as town:
        blocked = await town.build("Hovel", town.keep, exact=True)
        assert (blocked["status"], blocked["reason"]) == ("not_placed", "blocked")
        flush = await town.build("Hovel", Tile(56, 56), exact=True)
        assert (flush["status"], flush["access"]) == ("placed", "touches_storage")


async def test_a_target_that_breaks_an_access_rule_is_moved_without_being_clicked():
    async with castle() as town:
        entry = await town.build("Hovel", Tile(56, 56))
        assert (entry["moved"], entry["retries"]) == ("touches_storage", 1)
        assert town.standing("Hovel") == [Tile(57, 56)]


async def test_a_block_that_the_map_does_not_show_is_retried_at_most_six_times():
    async with castle() as town:
        town.device.spoil_map = all_bare
        entry = await town.build("Hovel", Tile(POND.x + 4, POND.y + 4))
        assert (entry["status"], entry["retries"]) == ("not_placed", 6)


async def test_a_call_retries_24_times_in_all():
    async with castle() as town:
        town.device.spoil_map = all_bare
        town.economy.tiles.ground[10:40, 70:108] = Ground.WATER
        entries = await town.batch(*(hovel((x, 25)) for x in range(76, 106, 6)))
        assert [entry.get("retries", 0) for entry in entries] == [6, 6, 6, 6, 0]
        assert entries[-1]["retryStopped"] == "attempt_limit"


async def test_a_too_close_refusal_rules_out_the_tiles_round_it():
    async with castle() as town:
        town.device.spoil_map = all_bare
        entry = await town.build("Hovel", Tile(101, 7))
        assert (entry["status"], entry["moved"]) == ("placed", "near_signpost")
        assert max(map(abs, entry["offsetTiles"].values())) > 3


async def test_without_a_tile_map_it_tries_offsets():
    async with castle() as town:
        town.device.mapless = True
        town.economy.tiles.cover[OPEN.y, OPEN.x - 2] = Cover.ROCK
        entry = await town.build("Hovel", OPEN)
        assert (entry["status"], entry["retryMethod"]) == ("placed", "offsets")


async def test_a_store_comes_back_from_the_jump_that_choosing_it_makes():
    async with castle() as town:
        for x in range(55, 90, 5):
            town.put("Stockpile", (x, 44))
        tile = Tile(87, 41)
        entry = await town.build("Stockpile", tile)
        assert entry["view"] == "moved_back_to_tile"
        assert tile in town.standing("Stockpile")


async def test_a_store_apart_from_its_kind_is_refused_and_the_batch_goes_on():
    async with castle() as town:
        store, house = await town.batch({"name": "Stockpile", **at(FAR)}, hovel(FAR))
        assert store["feedback"] == [messages.NOT_ADJACENT["stockpile"]]
        assert "expand_storage" in store["remedy"]
        assert Tile(**house["tile"]) == FAR


async def test_pixels_are_skipped_once_the_camera_has_moved_but_tiles_still_run():
    async with castle() as town:
        await town.call("observe")
        by_pixel = {"name": "Hovel", **town.pixel(OPEN)}
        entries = await town.batch(hovel(FAR), by_pixel, hovel((80, 50)))
        assert [entry["status"] for entry in entries] == ["placed", "camera_moved", "placed"]


async def test_an_old_screenshot_cannot_be_aimed_at_and_text_does_not_renew_it():
    async with castle() as town:
        await town.call("observe")
        await town.call("wait_and_observe", seconds=31, screenshot=False)
        (entry,) = await town.batch({"name": "Hovel", **town.pixel(OPEN)})
        assert entry["status"] == "screenshot_expired"


async def test_a_tool_that_voids_the_screenshot_is_named():
    async with castle() as town:
        await town.call("observe")
        await town.call("set_tax", level=4)
        result = await town.call(
            "build_structure", placements=[{"name": "Hovel", "x": 99, "y": 99}]
        )
        assert "set_tax" in result["error"]
        assert "observe" in result["error"]


async def test_the_ninth_action_is_left_for_the_next_reply():
    async with castle() as town:
        shrines = [{"name": "Shrine", **at((x, 30))} for x in range(20, 44, 3)]
        await town.turn(("set_tax", {"level": 4}), ("build_structure", {"placements": shrines}))
        assert len(town.standing("Shrine")) == 7


@pytest.mark.parametrize("lost", range(3))
async def test_one_lost_click_is_made_good(lost):
    async with castle() as town:
        town.device.loses = lambda e: e == Button(1, True) and len(town.device.presses) == lost + 1
        assert (await town.build("Hovel", OPEN))["status"] == "placed"
        assert len(town.standing("Hovel")) == 1


async def test_the_ground_is_not_clicked_if_the_menu_takes_nothing():
    async with castle() as town:
        town.device.spoil = lambda reading: attrs.evolve(reading, placing=None)
        entry = await town.build("Hovel", OPEN)
        assert (entry["status"], town.standing("Hovel")) == ("not_selected", [])


async def test_a_menu_that_fails_in_a_batch_does_not_hide_what_was_built_before():
    async with castle() as town:
        await town.call("observe")
        town.device.spoil = lambda reading: (
            attrs.evolve(reading, placing=None) if town.standing("Hovel") else reading
        )
        by_pixel = {"name": "Hovel", **town.pixel(OPEN)}
        entries = await town.batch(hovel(FAR), {"name": "Shrine", **at((80, 50))}, by_pixel)
        assert [e["status"] for e in entries] == ["placed", "not_selected", "camera_moved"]


async def test_a_reader_that_fails_at_the_click_gives_unverified():
    async with castle() as town:

        def go_blind_once_built(reading):
            town.device.blind = bool(town.standing("Hovel"))
            return attrs.evolve(reading, structures=before)

        before, town.device.spoil = town.reading.structures, go_blind_once_built
        placed = await town.use("build_structure", placements=[hovel(OPEN)])
        assert placed["placements"][0]["status"] == "unverified"


async def test_without_camera_pointer_or_table_a_pixel_is_clicked_and_judged_by_its_cost():
    async with castle() as town:
        town.device.spoil = lambda r: attrs.evolve(r, camera=None, pointer_tile=None, structures=())
        await town.call("observe")
        (entry,) = await town.batch({"name": "Hovel", **town.pixel(OPEN)})
        assert (entry["evidence"], town.standing("Hovel")) == ("cost", [OPEN])


async def test_without_the_pointers_tile_it_aims_by_the_camera():
    async with castle() as town:
        town.device.spoil = lambda reading: attrs.evolve(reading, pointer_tile=None)
        await town.build("Hovel", FAR)
        assert town.standing("Hovel") == [FAR]


async def test_a_placement_with_a_minimap_click_keeps_to_its_interface_time():
    async with castle() as town:
        await town.use("build_structure", placements=[hovel(FAR)])
        assert town.standing("Hovel") == [FAR]
        assert town.device.ms <= 3500


async def test_what_blocked_a_spot_is_named():
    async with castle() as town:
        town.put("Hovel", (86, 40))
        entry = await town.build("Bakery", (90, 42), exact=True)
        assert entry["blockedBy"] == ["Hovel at (88, 42)", "water"]
        town.economy.tiles.cover[36, 32] = Cover.ROCK
        await town.call("go_to_tile", x=32, y=36)
        result = await town.call(
            "build_structure", placements=[{"name": "Well", **town.pixel((32, 36))}]
        )
        (entry,) = result["placements"]
        assert (entry["moved"], entry["blockedBy"]) == ("blocked", ["rock"])
        assert entry["at"] == pytest.approx(town.pixel(Tile(**entry["tile"])), abs=1)
        assert result["feedbackCoverage"] == "complete"


async def test_feedback_is_partial_if_the_game_could_not_be_read_throughout():
    async with castle() as town:

        def blinds(event):
            town.device.blind |= event == Button(1, True) and town.screen.in_hand is not None

        town.device.loses = blinds
        result = await town.use("build_structure", placements=[{"name": "Well", **at((32, 36))}])
        assert (result["feedbackCoverage"], "unreadable" in result["note"]) == ("partial", True)
