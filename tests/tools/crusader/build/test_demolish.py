import attrs
import pytest

from scorer.goods import Good
from scorer.reading import Mode
from tests.support.castle import at, castle


@pytest.mark.parametrize("lag_ms", [0, 1400])
async def test_any_tile_of_a_distant_building_demolishes_it_for_half_its_cost(lag_ms):
    async with castle(lag_ms=lag_ms) as town:
        town.put("Bakery", (85, 30))
        result = await town.call("demolish_building", **at((88, 30)))
        assert (result["status"], result["building"]) == ("demolished", "Bakery")
        assert (town.standing("Bakery"), town.reading.stock(Good.WOOD)) == ([], 139)
        assert result["refund"] == {"wood": 5}
        assert town.reading.mode is Mode.NONE


async def test_a_pixel_takes_the_building_that_it_shows():
    async with castle() as town:
        tile = town.put("Hovel", (30, 34))
        await town.call("observe")
        assert (await town.call("demolish_building", **town.pixel(tile)))["status"] == "demolished"


@pytest.mark.parametrize("lag_ms", [0, 1400])
async def test_a_building_hidden_by_a_neighbour_is_covered_and_nothing_is_clicked(lag_ms):
    async with castle(lag_ms=lag_ms) as town:
        town.put("Cathedral", (24, 28))
        shrine = town.put("Shrine", (22, 26))
        await town.call("go_to_tile", x=shrine.x, y=shrine.y)
        town.device.sent.clear()
        result = await town.call("demolish_building", **at(shrine))
        assert (result["status"], result["coveredBy"]["building"]) == ("covered", "Cathedral")
        assert town.device.presses == []


async def test_without_the_pointers_tile_a_building_in_front_is_not_risked():
    async with castle() as town:
        town.device.spoil = lambda reading: attrs.evolve(reading, pointer_tile=None)
        town.put("Cathedral", (24, 28))
        result = await town.call("demolish_building", **at(town.put("Shrine", (22, 26))))
        assert (result["status"], len(town.standing("Cathedral"))) == ("covered", 1)


async def test_the_keep_and_bare_ground_are_not_demolished():
    async with castle() as town:
        for tile in (town.keep, (30, 34)):
            assert (await town.call("demolish_building", **at(tile)))["status"] == "not_demolished"
        assert town.device.presses == []


async def test_a_target_on_the_bar_costs_no_action():
    async with castle() as town:
        result = await town.call("demolish_building", x=600, y=700)
        assert (result["status"], town.actions) == ("invalid_target", 0)


async def test_the_refund_leaves_out_wood_that_found_no_room():
    async with castle(goods={Good.WOOD: 192}) as town:
        inn = town.put("Inn", (30, 34))
        town.put("Marketplace", (80, 30))
        for _ in range(4):
            town.economy.buy(Good.WOOD)
        result = await town.call("demolish_building", **at(inn))
        assert result["refund"] == {"wood": 0, "gold": 50}


async def test_building_info_lists_the_tiles_to_demolish_by():
    async with castle() as town:
        tiles = [list(town.put("Hovel", corner)) for corner in ((30, 34), (80, 30))]
        assert (await town.call("building_info", name="hovel"))["ownedTiles"] == tiles
        await town.call("demolish_building", **at(tiles[0]))
        assert (await town.call("building_info", name="hovel"))["ownedTiles"] == tiles[1:]
