import pytest

from arena.games.town.economy import Economy, Refusal
from scorer.goods import Good
from tests.support.plain import KEEP_AT, build_near, plain, plain_start
from tools.crusader.facts.catalogue import ARMORY


@pytest.mark.parametrize("good", Good)
def test_every_good_is_bought_and_sold_in_fives_at_its_prices(good):
    economy = plain(gold=1000, goods={Good.WOOD: ARMORY.wood})
    build_near(economy, ARMORY, KEEP_AT)
    assert economy.buy(good) is None
    assert (economy.reading().gold, economy.reading().goods) == (1000 - 5 * good.buy, {good: 5})
    assert economy.sell(good) is None
    assert economy.reading().gold == 1000 - 5 * (good.buy - good.sell)
    assert economy.sell(good) == Refusal()


def test_a_sale_is_larger_from_a_larger_stock():
    economy = plain(goods={Good.STONE: 102})
    stocks = []
    while economy.sell(Good.STONE) is None:
        stocks.append(economy.reading().stock(Good.STONE))
    assert stocks == [82, 72, 62, 52, 42, 37, 32, 27, 22, 17, 12, 7, 2, 0]


def test_there_is_no_trade_without_a_marketplace():
    economy = Economy(plain_start())
    assert economy.buy(Good.WOOD) == economy.sell(Good.WOOD) == Refusal()


@pytest.mark.parametrize("start", [{"gold": 39}, {"goods": {Good.BREAD: 246}}])
def test_a_purchase_needs_gold_and_room_for_all_five(start):
    economy = plain(**start)
    before = economy.state_hash()
    assert economy.buy(Good.MEAT) == Refusal()
    assert economy.state_hash() == before


def test_an_emptied_pile_takes_any_good():
    economy = plain(goods={Good.WOOD: 1, Good.STONE: 1, Good.IRON: 1, Good.ALE: 1})
    assert economy.buy(Good.WHEAT) == Refusal()
    economy.sell(Good.IRON)
    assert economy.buy(Good.WHEAT) is None
