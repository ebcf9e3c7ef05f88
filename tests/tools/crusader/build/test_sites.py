import pytest

from scorer.reading import Tile
from tests.support.castle import at, castle, tile_of
from tests.support.plain import GROVE, IRON
from tools.crusader.facts.tiles import Cover


@pytest.mark.parametrize("name", ["oasis", "desert", "sinkhole"])
async def test_a_town_built_on_its_sites_has_each_building_where_asked_and_within_reach(name):
    async with castle(name, gold=50_000) as town:
        await town.build("Marketplace", await town.site("Marketplace"))
        for building in ["Bakery", "Hovel", "Iron Mine", "Gallows", "Mill", "Quarry", "Bakery"] * 2:
            await town.call("market_trade", good="wood", action="buy", lots=20)
            sites = await town.sites(building, 5)
            entries = await town.batch(*({"name": building, **at(site)} for site in sites))
            assert [Tile(**entry["tile"]) for entry in entries] == sites
        assert not any(building.no_access for building in town.economy.standing())
        assert (await town.call("expand_storage", kind="stockpile"))["status"] == "placed"


async def test_it_neither_moves_nor_unpauses_the_game():
    async with castle() as town:
        await town.sites("Hovel", near=Tile(90, 20))
        assert (town.reading.tick, town.device.presses) == (0, [])


async def test_plain_ground_comes_first_for_a_building_that_needs_none():
    async with castle() as town:
        found = await town.call("find_sites", building="Hovel", **at((IRON.x + 4, IRON.y + 4)))
        assert next(iter(found["sites"])) == "plain"
        assert {"iron_ore", "oil"} <= set(found["sites"])


async def test_pixels_are_given_only_while_the_screenshot_shows_the_spot():
    async with castle() as town:
        await town.call("observe")
        found = await town.call("find_sites", building="Hovel", near_x=300, near_y=200)
        site = found["sites"]["plain"][0]
        assert abs(site["x"] - 300) + abs(site["y"] - 200) < 80
        assert town.pixel(tile_of(site)) == pytest.approx({"x": site["x"], "y": site["y"]}, abs=1)
        await town.call("set_tax", level=4)
        found = await town.call("find_sites", building="Hovel", near_x=300, near_y=200)
        assert found["nearIgnored"]
        assert "x" not in found["sites"]["plain"][0]


async def test_it_looks_further_for_ground_that_is_not_there():
    async with castle() as town:
        found = await town.call("find_sites", building="Iron Mine", **at((20, 100)))
        assert abs(found["searchedAround"]["tile_x"] - IRON.x) < 5
        assert next(iter(found["sites"])) == "iron_ore"


async def test_woodcutters_go_by_the_trees():
    async with castle() as town:
        found = await town.call("find_sites", building="Woodcutter", **at((90, 20)))
        site = found["sites"]["plain"][0]
        assert site["trees"] == 5
        assert abs(site["tile_x"] - GROVE.x) <= 5


async def test_cacti_are_not_trees():
    async with castle("desert") as town:
        assert "no trees" in (await town.call("find_sites", building="Woodcutter"))["note"]
        farms = await town.call("find_sites", building="Wheat Farm")
        assert (farms["sites"], farms["note"]) == ({}, "There is no farmland on this map.")
        assert "Groves: none" in (await town.turn(("map_overview", {}))).results[0].content[0].text


async def test_further_storage_gets_only_spots_that_touch_its_kind():
    async with castle() as town:
        sites = await town.sites("Granary", 3, Tile(90, 20))
        assert len(sites) == 3
        assert all(max(abs(x - 52), abs(y - 56)) == 4 for x, y in sites)


async def test_half_a_pair_and_a_missing_map_are_reported():
    async with castle() as town:
        assert (await town.call("find_sites", building="Hovel", tile_x=9))["status"] == "invalid"
        town.device.mapless = True
        assert (await town.call("find_sites", building="Hovel"))["status"] == "unavailable"


async def test_no_woodcutter_site_without_trees_is_offered_beside_those_with_some():
    async with castle() as town:
        town.economy.tiles.cover[IRON.y + 4, IRON.x - 13] = Cover.TREE
        found = await town.call("find_sites", building="Woodcutter", count=5, **at(IRON))
        assert {site["trees"] for group in found["sites"].values() for site in group} == {1}
