from scorer.goods import Good
from tests.support.castle import castle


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
