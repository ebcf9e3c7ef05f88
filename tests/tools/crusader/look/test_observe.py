import io

import attrs
import pytest
from PIL import Image

from scorer.goods import Good
from tests.support.castle import at, castle
from tests.support.plain import STOCKPILE_AT
from tools.content import Picture
from tools.controls import Moment, Notice
from tools.inputs import Key


async def wait(town, seconds, **more):
    return await town.call("wait_and_observe", seconds=seconds, **more)


async def test_observe_waits_out_the_minimum_turn_and_says_so():
    async with castle() as town:
        seen = await town.call("observe")
        assert (seen["waitedGameSeconds"], town.reading.tick) == (8, 240)
        assert (seen["width"], seen["stats"]["date"]) == (1280, "July 1194")


@pytest.mark.parametrize(("seconds", "ticks"), [(0, 240), (20.5, 615)])
async def test_a_wait_lasts_what_was_asked_but_no_less_than_a_turn(seconds, ticks):
    async with castle() as town:
        played = await town.turn(("wait_and_observe", {"seconds": seconds, "screenshot": False}))
        assert town.reading.tick == ticks
        assert not any(isinstance(part, Picture) for part in played.results[0].content)


async def test_until_ends_a_wait_but_not_before_the_minimum_turn():
    async with castle(people=1) as town:
        met = await wait(town, 300, until={"amount": "wood", "at_least": 1})
        assert (met["met"], met["waitedGameSeconds"]) == (True, 8)
        met = await wait(town, 300, until={"amount": "population", "at_least": 8})
        assert (met["value"], met["waitedGameSeconds"] < 60) == (8, True)
        unmet = await wait(town, 20, until={"amount": "iron", "at_least": 1})
        assert (unmet["met"], unmet["waitedGameSeconds"]) == (False, 20)


async def test_a_warning_ends_a_wait_and_is_given_once():
    async with castle(gold=760) as town:
        await town.call("set_tax", level=0)
        seen = [await wait(town, 300) for _ in range(4)]
        (warned,) = (s for s in seen if "Gold fell under 500." in s.get("warnings", ()))
        assert (warned["endedBy"], warned["stats"]["gold"] in range(490, 500)) == ("warning", True)


async def test_a_warning_from_before_a_wait_is_told_but_does_not_end_it():
    async with castle(gold=760) as town:
        await town.use("observe")
        await town.use("build_structure", placements=[{"name": "Church", **at((80, 30))}])
        start = town.reading.tick
        seen = await town.use("wait_and_observe", seconds=60)
        assert (seen["warnings"], "endedBy" in seen) == (["Gold fell under 500."], False)
        assert town.reading.tick - start == 1800


async def test_a_product_running_out_of_room_ends_a_wait_once():
    async with castle(goods={Good.WOOD: 188, Good.BREAD: 250}) as town:
        assert "warnings" not in await wait(town, 10)  # a full granary stops nobody yet
        town.put("Woodcutter", (20, 44))
        seen = await wait(town, 300)
        assert (seen["endedBy"], town.reading.stock(Good.WOOD)) == ("warning", 192)
        assert "No room for wood_planks in the stockpile" in seen["warnings"][0]
        assert "warnings" not in await wait(town, 60)


async def test_a_full_granary_is_not_warned_of_again_after_every_meal():
    async with castle(goods={Good.WOOD: 20, Good.BREAD: 250}) as town:
        town.put("Bakery", (60, 60))
        watch, full = town.desk.watch, town.reading
        told = []
        for bread in (250, 249, 250, 200, 250):
            watch.see(attrs.evolve(full, goods={Good.BREAD: bread}))
            told.append(len(watch.take_warnings(full)))
        assert told == [1, 0, 0, 0, 1]


async def test_hunger_and_a_fall_in_popularity_are_warned_of():
    async with castle(goods={Good.BREAD: 6}) as town:
        assert (await wait(town, 300))["warnings"] == ["Under 2 months of food."]
        assert (await wait(town, 300))["warnings"][0].startswith("Popularity fell from")


async def test_the_starting_package_is_neither_a_warning_nor_production():
    async with castle("oasis", gold=1000, paid_in=False) as town:
        await town.build("Woodcutter", await town.site("Woodcutter"))
        seen = await wait(town, 40)
        assert "warnings" not in seen
        assert seen["stats"]["production"] == {"Woodcutter": {"count": 1, "wood_planks": 0}}


async def test_production_counts_three_minutes_of_deliveries_and_no_purchase_or_refund():
    async with castle(goods={Good.WOOD: 23, Good.BREAD: 200}) as town:
        town.put("Woodcutter", (20, 44))
        town.put("Marketplace", (30, 30))
        mill = town.put("Mill", (70, 40))
        await wait(town, 300, until={"amount": "wood", "at_least": 12})
        await town.call("market_trade", good="wood", action="buy", lots=2)
        await town.call("demolish_building", **at(mill))
        assert town.reading.stock(Good.WOOD) == 32
        assert (await town.call("status"))["production"]["Woodcutter"]["wood_planks"] == 12
        assert not town.desk.deliveries.lately(town.reading.tick + 5400)


async def test_a_long_time_without_a_change_is_pointed_out():
    async with castle() as town:
        assert "note" not in await wait(town, 170)
        assert "190 game seconds" in (await wait(town, 20))["note"]
        await town.call("set_tax", level=4)
        assert "note" not in await wait(town, 10)


async def test_a_goods_room_includes_the_empty_piles():
    async with castle("sinkhole", goods={Good.WOOD: 144}) as town:
        stockpile = (await town.call("status"))["storage"]["stockpile"]
        assert stockpile["empty_piles"] == 13
        assert stockpile["goods"] == {"wood_planks": {"stored": 144, "room": 13 * 48}}


async def test_full_stores_say_so():
    async with castle(goods={Good.WOOD: 192, Good.BREAD: 250}) as town:
        assert all("full" in store for store in (await town.call("status"))["storage"].values())


async def test_a_church_and_a_cathedral_give_three_points_and_the_factors_add_up():
    async with castle() as town:
        town.put("Church", (80, 20))
        town.put("Cathedral", (100, 50))
        await town.call("set_tax", level=5)
        popularity = (await town.call("observe"))["stats"]["popularity"]
        assert popularity["factors"] == {"tax": -4, "religion": 3}
        assert popularity["upcoming_change"] == -1


async def test_status_counts_buildings_and_jobs_without_running_the_game():
    async with castle(people=2) as town:
        town.put("Mill", (70, 40))
        town.put("Stockpile", (STOCKPILE_AT.x + 5, STOCKPILE_AT.y))
        status = await town.call("status")
        assert status["buildings"] == {"Stockpile": 2, "Granary": 1, "Mill": 1}
        assert (status["open_jobs"], status["goods"]["iron"], town.reading.tick) == (3, 0, 0)


async def test_a_message_is_delivered_once_and_stays_in_the_history():
    async with castle() as town:
        farm = {"placements": [{"name": "Wheat Farm", **at((32, 36))}]}
        played = await town.turn(("build_structure", farm), ("observe", {}))
        assert "Farms must be placed" in played.results[1].content[-1].text
        assert (await town.call("observe"))["game_events"] == []
        history = await town.call("notification_history", after=0)
        assert (len(history["events"]), history["nextCursor"]) == (1, 1)
        assert (await town.call("notification_history", after=1))["events"] == []


async def test_old_messages_and_gaps_in_the_readings_are_counted():
    async with castle() as town:
        notices = town.seat.controls.notices
        notices += Notice(1, Moment(0, 0), "Old"), Notice(2, Moment(0, 0), "A gap", gap_ms=3000)
        seen = await wait(town, 200)
        assert (seen["game_events"], seen["game_events_dropped"]) == ([], 1)
        assert seen["reader_unavailable_seconds"] == 3


@pytest.mark.parametrize("tool", ["status", "get_inventory", "map_overview"])
async def test_an_unreadable_game_is_unavailable_and_never_zeros(tool):
    async with castle() as town:
        await town.use("observe")
        town.device.blind = True
        await town.seat.controls.hold(2000)
        assert (await town.use(tool))["status"] == "unavailable"
        (text,) = await town.desk.look(screenshot=False)
        assert '"stats":{"status":"unavailable"}' in text.text


async def test_the_inventory_shows_the_change_since_it_was_last_read():
    async with castle() as town:
        assert "changeSincePrevious" not in await town.call("get_inventory")
        await town.build("Hovel", (32, 36))
        inventory = await town.call("get_inventory", section="stockpile")
        assert inventory["changeSincePrevious"]["amounts"] == {"wood_planks": -6}
        assert "bread" not in inventory["amounts"]


async def test_the_flat_picture_is_flat_and_the_view_is_restored():
    async with castle(draw=True) as town:
        content = (await town.turn(("flat_view", {}))).results[0].content
        flat, normal = (part for part in content if isinstance(part, Picture))
        assert (flat != normal, town.screen.flat) == (True, False)
        town.screen.flat = True  # as after a lost key
        await town.call("flat_view", restore=True)
        assert not town.screen.flat


@pytest.mark.parametrize(
    ("lost", "status"),
    [((), "ok"), ((1,), "not_restored"), ((2,), "not_restored"), ((1, 2), "unchanged")],
)
async def test_a_lost_flatten_key_shows_in_the_status(lost, status):
    async with castle(draw=True) as town:
        space = Key("space", True)
        town.device.loses = lambda e: e == space and town.device.sent.count(space) in lost
        assert (await town.call("flat_view"))["status"] == status
        assert town.screen.flat is (status == "not_restored")


async def test_the_inventory_gives_the_age_of_its_reading():
    async with castle() as town:
        await town.use("observe")
        assert (await town.use("get_inventory"))["ageMs"] == 0


async def test_the_overview_lists_each_deposit_and_draws_the_map():
    async with castle() as town:
        text, chart, _ = (await town.turn(("map_overview", {}))).results[0].content
        assert "Iron:\n- (63, 23), 28 away, 64 tiles, x 60-67, y 20-27\n" in text.text
        assert "5 trees" in text.text
        assert Image.open(io.BytesIO(chart.data)).convert("RGB").getpixel((450, 170)) == (
            176,
            64,
            40,
        )


async def test_a_building_is_inspected_and_its_panel_closed():
    async with castle() as town:
        mill = town.put("Mill", (80, 30))
        await wait(town, 60)
        building = (await town.call("inspect_building", **at(mill)))["building"]
        assert building["workers"] == {"have": 3, "needed": 3, "vacancies": 0}
        assert (building["name"], building["missing_inputs"]) == ("Mill", True)
        assert town.reading.panel is None
        assert (await town.call("inspect_building", **at((70, 30))))["building"] is None


async def test_inspecting_warns_if_a_building_in_front_opened():
    async with castle() as town:
        town.put("Cathedral", (24, 28))
        result = await town.call("inspect_building", **at(town.put("Shrine", (22, 26))))
        assert result["building"]["name"] == "Cathedral"
        assert "Shrine" in result["warning"]


async def test_building_info_knows_aliases_and_suggests_names():
    async with castle() as town:
        info = await town.call("building_info", name=" ARMOURER ")
        assert (info["name"], info["buildCost"]) == (
            "Armorer's Workshop",
            {"wood": 20, "gold": 100},
        )
        unknown = await town.call("building_info", name="farm")
        assert not unknown["found"]
        assert {"Wheat Farm", "Dairy Farm"} <= set(unknown["suggestions"])
