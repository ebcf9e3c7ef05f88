from scorer.goods import Good
from tests.support.castle import at, castle


async def test_a_workshop_is_switched_once():
    async with castle() as town:
        smith = town.put("Blacksmith's Workshop", (80, 30))
        result = await town.call("set_workshop", product="maces", **at(smith))
        assert (result["status"], result["next"]) == ("set", "maces")
        assert town.reading.structures[-1].making_next is Good.MACES
        assert (await town.call("set_workshop", product="mace", **at(smith)))["status"] == "already"


async def test_the_wrong_building_is_named():
    async with castle() as town:
        for name, corner, status in (
            ("Fletchers' Workshop", (80, 30), "wrong_workshop"),
            ("Bakery", (80, 50), "not_a_workshop"),
        ):
            result = await town.call("set_workshop", product="pikes", **at(town.put(name, corner)))
            assert (result["status"], result["workshop"]) == (status, name)
            assert "Poleturner" in result["remedy"]


async def test_a_miss_names_the_nearest_workshops():
    async with castle() as town:
        for corner in ((20, 30), (80, 30)):
            town.put("Fletchers' Workshop", corner)
        result = await town.call("set_workshop", product="crossbows", **at((76, 32)))
        assert result["status"] == "not_a_workshop"
        assert result["remedy"].endswith("(82, 32), (22, 32).")
