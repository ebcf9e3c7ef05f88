import pytest

from scorer.goods import Good
from tests.support.castle import castle, tile_of
from tools.crusader.facts.tiles import Cover
from tools.crusader.siting.search import Side


@pytest.mark.parametrize("side", [Side.DOWN_RIGHT, Side.DOWN_LEFT, Side.UP_LEFT])
async def test_the_side_asked_for_comes_first(side):
    async with castle() as town:
        result = await town.call("place_near", building="Mill", anchor="granary", side=side)
        (placed,) = result["placed"]
        assert (placed["side"], placed["tilesOut"]) == (side, 1)
        assert town.standing("Mill") == [tile_of(placed)]


async def test_three_buildings_are_one_action():
    async with castle() as town:
        result = await town.call("place_near", building="Bakery", anchor="stockpile", count=3)
        assert (result["status"], len(town.standing("Bakery")), town.actions) == ("placed", 3, 1)


async def test_the_first_armory_goes_by_the_anchor_asked_for_and_the_rest_join_it():
    async with castle() as town:
        market = town.put("Marketplace", (80, 30))
        result = await town.call("place_near", building="Armoury", anchor="market", count=2)
        assert result["status"] == "placed"
        first, _ = town.standing("Armory")
        assert max(abs(first.x - market.x), abs(first.y - market.y)) <= 6


async def test_a_further_store_by_another_anchor_sends_no_input():
    async with castle() as town:
        result = await town.call("place_near", building="Granary", anchor="keep")
        assert result["stopped"] == "view_jumps"
        assert "expand_storage" in result["remedy"]
        assert (town.device.presses, town.actions) == ([], 0)


async def test_a_building_without_workers_keeps_its_distance_from_the_keep():
    async with castle() as town:
        result = await town.call("place_near", building="Hovel", anchor="keep", count=2)
        assert [placed["tilesOut"] for placed in result["placed"]] == [6, 6]


@pytest.mark.parametrize("lag_ms", [0, 1400])
@pytest.mark.parametrize("kind", ["stockpile", "granary"])
async def test_storage_grows_from_any_of_its_kind(kind, lag_ms):
    async with castle(lag_ms=lag_ms) as town:
        for _ in range(2):
            assert (await town.call("expand_storage", kind=kind, count=3))["status"] == "placed"
        assert len(town.standing(kind.title())) == 7


async def test_storage_gives_up_its_margin_rather_than_fail_and_then_says_what_to_do():
    async with castle() as town:
        cover = town.economy.tiles.cover
        cover[53, 47:60] = cover[58, 47:60] = cover[54:58, 49] = Cover.BUSH
        town.put("Hovel", (58, 54))
        result = await town.call("expand_storage", kind="granary", count=2)
        assert (result["status"], result["stopped"]) == ("partly_placed", "no_more_free_spots")
        assert "demolish_building" in result["remedy"]


async def test_it_stops_when_the_wood_runs_out():
    async with castle(goods={Good.WOOD: 25}) as town:
        result = await town.call("place_near", building="Bakery", anchor="stockpile", count=3)
        assert (result["status"], result["stopped"]) == ("partly_placed", "not_enough_resources")
        assert result["missing"] == {"wood": 5}


async def test_without_a_tile_map_it_probes():
    async with castle() as town:
        town.device.mapless = True
        result = await town.call("expand_storage", kind="stockpile", count=2)
        assert (result["status"], result["method"]) == ("placed", "tile_map_then_probing")


@pytest.mark.parametrize(
    ("anchor", "remedy"), [("market", "build_structure"), ("barracks", "other")]
)
async def test_a_missing_anchor_is_reported(anchor, remedy):
    async with castle() as town:
        result = await town.call("place_near", building="Hovel", anchor=anchor)
        assert result["status"] == "not_found"
        assert remedy in result["remedy"]


async def test_the_signposts_zone_is_named_as_the_cause_with_a_spot_outside_it():
    async with castle() as town:
        result = await town.call("place_near", building="Dungeon", anchor="signpost")
        assert (result["stopped"], result["reach"]) == ("no_free_spot_in_view", 3)
        assert result["ruledOutBy"][0] == "near_signpost"
        assert "12 tiles of the signpost" in result["reason"]
        assert (await town.build("Dungeon", tile_of(result["nearestFit"])))["status"] == "placed"


async def test_empty_ground_that_is_being_spared_is_named_as_the_cause():
    async with castle() as town:
        town.put("Marketplace", (50, 90))
        result = await town.call("place_near", building="Dungeon", anchor="market")
        assert result["ruledOutBy"] == ["farmland_or_deposit"]


async def test_a_military_anchor_is_said_to_be_impossible():
    async with castle() as town:
        result = await town.call("place_near", building="Hovel", anchor="mercenary_post")
        assert "never" in result["reason"]


@pytest.mark.parametrize("word", ["armory", "armoury"])
async def test_either_spelling_of_armory_is_taken_everywhere(word):
    async with castle() as town:
        assert (await town.build(word, (80, 30)))["status"] == "placed"
        assert (await town.call("expand_storage", kind=word))["status"] == "placed"
        assert (await town.call("place_near", building="Well", anchor=word))["status"] == "placed"
        assert "centred" in (await town.call("center_on", target=word))["status"]
        assert (await town.call("get_inventory", section=word))["section"] == "armory"
        assert (await town.call("building_info", name=word))["found"]
        assert (await town.call("find_sites", building=word))["sites"]
