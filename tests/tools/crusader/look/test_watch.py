import attrs

from scorer.goods import Good
from tests.support.castle import at, castle


async def test_a_warning_ends_a_wait_and_is_given_once():
    async with castle(gold=760) as town:
        await town.call("set_tax", level=0)
        seen = [await town.wait(300) for _ in range(4)]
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
        assert "warnings" not in await town.wait(10)  # a full granary stops nobody yet
        town.put("Woodcutter", (20, 44))
        seen = await town.wait(300)
        assert (seen["endedBy"], town.reading.stock(Good.WOOD)) == ("warning", 192)
        assert "No room for wood_planks in the stockpile" in seen["warnings"][0]
        assert "warnings" not in await town.wait(60)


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
        assert (await town.wait(300))["warnings"] == ["Under 2 months of food."]
        assert (await town.wait(300))["warnings"][0].startswith("Popularity fell from")
