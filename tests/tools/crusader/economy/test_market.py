import attrs
import pytest

from scorer.goods import Good
from scorer.reading import Rations
from tests.support.castle import castle
from tools.crusader.facts.rules import MONTH_TICKS
from tools.inputs import Button


async def trade(town, good, action, lots=1):
    if not town.standing("Marketplace"):
        town.put("Marketplace", (30, 30))
    return await town.call("market_trade", good=good, action=action, lots=lots)


@pytest.mark.parametrize("good", Good)
async def test_every_good_can_be_bought_and_sold(good):
    async with castle(goods={Good.WOOD: 5}) as town:
        town.put("Armory", (60, 60))
        await town.call("set_rations", rations="none")
        bought = await trade(town, good, "buy", 2)
        assert (bought["units"], bought["netWorthChange"]) == (10, 10 * (good.sell - good.buy))
        sold = await trade(town, good, "sell")
        assert (sold["status"], sold["units"], sold["netWorthChange"]) == ("traded", -5, 0)
        assert town.reading.stock(good) == 5


@pytest.mark.parametrize("lag_ms", [0, 1400])
@pytest.mark.parametrize(
    ("good", "stock", "lots", "sold", "clicks", "status"),
    [
        (Good.WOOD, 225, 20, 100, 5, "traded"),
        (Good.STONE, 102, 20, 100, 13, "traded"),
        (Good.IRON, 120, 5, 20, 1, "partly_traded"),
        (Good.IRON, 120, 3, 0, 0, "not_traded"),
        (Good.IRON, 7, 4, 7, 2, "traded"),
    ],
)
async def test_a_sale_never_passes_its_lots(good, stock, lots, sold, clicks, status, lag_ms):
    async with castle("sinkhole", goods={good: stock}, lag_ms=lag_ms) as town:
        await town.build("Marketplace", await town.site("Marketplace"))
        result = await trade(town, good, "sell", lots)
        assert (result["units"], result["clicks"], result["status"]) == (-sold, clicks, status)
        assert (result["goldChange"], town.reading.stock(good)) == (sold * good.sell, stock - sold)
        assert ("remedy" in result) is (status != "traded")


async def test_taxes_and_meals_at_any_moment_of_a_purchase_leave_its_count_right():
    async with castle(people=200, goods={Good.CHEESE: 120}) as town:
        town.economy.set_tax(4)
        town.economy.set_rations(Rations.DOUBLE)
        for early in range(45, 190, 4):  # so that the month ends on each click, and between them
            town.economy.advance((-town.reading.tick - early) % MONTH_TICKS)
            gold, month = town.reading.gold, town.reading.month
            while town.reading.stock(Good.CHEESE) > 150:
                gold += 80
                town.economy.sell(Good.CHEESE)
            result = await trade(town, "cheese", "buy", 5)
            assert (result["units"], result["clicks"], result["goldChange"]) == (25, 5, -200)
            assert town.reading.month != month
            assert town.reading.gold > gold - 200


async def test_a_trade_counts_when_tax_repays_it_and_food_is_eaten_in_the_same_reading():
    async with castle(goods={}) as town:
        await town.call("set_rations", rations="none")

        def with_tax_and_a_meal(reading):
            if not reading.stock(Good.CHEESE):
                return reading
            month = reading.month + 1
            return attrs.evolve(
                reading, gold=reading.gold + 40, goods={Good.CHEESE: 4}, month=month
            )

        town.device.spoil = with_tax_and_a_meal
        result = await trade(town, "cheese", "buy")
        assert (result["status"], result["goldChange"]) == ("traded", -40)


async def test_a_delivery_is_not_taken_for_a_purchase_whose_click_was_lost():
    async with castle() as town:
        town.device.loses = lambda event: isinstance(event, Button) and town.screen.ware is not None
        town.device.spoil = lambda r: attrs.evolve(r, goods={Good.BREAD: 8 * (r.tick // 50)})
        result = await trade(town, "bread", "buy", 3)
        assert (result["status"], result["clicks"]) == ("not_traded", 1)


@pytest.mark.parametrize(
    ("good", "gold", "units", "remedy"),
    [("iron", 500, 10, "set_tax"), ("ale", 9000, 15, "expand_storage"), ("bows", 900, 0, "Armory")],
)
async def test_a_purchase_stops_before_a_click_that_would_fail(good, gold, units, remedy):
    async with castle(gold=gold) as town:
        result = await trade(town, good, "buy", 20)
        assert (result["units"], result["clicks"]) == (units, units // 5)
        assert remedy in result["remedy"]


async def test_without_a_marketplace_nothing_is_pressed():
    async with castle() as town:
        result = await town.call("market_trade", good="wood", action="sell")
        assert (result["status"], town.device.presses) == ("no_market", [])
