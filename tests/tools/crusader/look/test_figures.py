from tests.support.castle import at, castle
from tests.support.plain import STOCKPILE_AT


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


async def test_the_inventory_shows_the_change_since_it_was_last_read():
    async with castle() as town:
        assert "changeSincePrevious" not in await town.call("get_inventory")
        await town.build("Hovel", (32, 36))
        inventory = await town.call("get_inventory", section="stockpile")
        assert inventory["changeSincePrevious"]["amounts"] == {"wood_planks": -6}
        assert "bread" not in inventory["amounts"]


async def test_the_inventory_gives_the_age_of_its_reading():
    async with castle() as town:
        await town.use("observe")
        assert (await town.use("get_inventory"))["ageMs"] == 0
