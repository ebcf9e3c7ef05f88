from scorer.goods import Good
from tests.support.castle import at, castle


async def test_the_starting_package_is_neither_a_warning_nor_production():
    async with castle("oasis", gold=1000, paid_in=False) as town:
        await town.build("Woodcutter", await town.site("Woodcutter"))
        seen = await town.wait(40)
        assert "warnings" not in seen
        assert seen["stats"]["production"] == {"Woodcutter": {"count": 1, "wood_planks": 0}}


async def test_production_counts_three_minutes_of_deliveries_and_no_purchase_or_refund():
    async with castle(goods={Good.WOOD: 23, Good.BREAD: 200}) as town:
        town.put("Woodcutter", (20, 44))
        town.put("Marketplace", (30, 30))
        mill = town.put("Mill", (70, 40))
        await town.wait(300, until={"amount": "wood", "at_least": 12})
        await town.call("market_trade", good="wood", action="buy", lots=2)
        await town.call("demolish_building", **at(mill))
        assert town.reading.stock(Good.WOOD) == 32
        assert (await town.call("status"))["production"]["Woodcutter"]["wood_planks"] == 12
        assert not town.desk.deliveries.lately(town.reading.tick + 5400)
