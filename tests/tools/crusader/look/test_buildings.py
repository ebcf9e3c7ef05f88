from tests.support.castle import at, castle


async def test_a_building_is_inspected_and_its_panel_closed():
    async with castle() as town:
        mill = town.put("Mill", (80, 30))
        await town.wait(60)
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
