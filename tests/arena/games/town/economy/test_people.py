import pytest

from scorer.goods import Good
from scorer.reading import Rations, Tile
from tests.support.plain import GRASS, build, build_near, plain, sell_all, stock_up
from tools.crusader.facts import catalogue as kinds
from tools.crusader.facts.rules import MONTH_TICKS, WEEK_TICKS

OUT_OF_THE_WAY = Tile(85, 25)


def test_a_popular_town_gains_a_peasant_every_100_ticks_until_it_is_full():
    economy = plain(people=1)
    economy.advance(499)
    assert economy.reading().population == 5
    economy.advance(1)
    assert economy.reading().population == 6
    economy.advance(5000)
    assert economy.reading().population == economy.reading().housing == 10


def test_nobody_comes_while_24_are_idle():
    economy = plain()
    build_near(economy, kinds.HOVEL, OUT_OF_THE_WAY, 5)
    economy.advance(5000)
    assert (economy.reading().population, economy.reading().housing) == (24, 50)
    build_near(economy, kinds.WATER_POT, OUT_OF_THE_WAY)
    economy.advance(1000)
    assert (economy.reading().population, economy.reading().idle_peasants) == (27, 24)


def test_the_idle_leave_first_and_farmers_last():
    economy = plain(people=6)
    orchards = build_near(economy, kinds.APPLE_ORCHARD, GRASS, 4)
    (inn,) = build_near(economy, kinds.INN, OUT_OF_THE_WAY)
    economy.set_tax(11)
    while economy.reading().idle_peasants or economy.tick < WEEK_TICKS:
        economy.advance(50)
    assert economy.reading().population == 5
    assert economy.panel(inn).staffing.workers == 1
    economy.advance(5000)
    assert [economy.panel(id_).staffing.workers for id_ in (inn, *orchards)] == [0, 1, 1, 1, 1]


def test_vacancies_are_filled_weekly_oldest_first():
    economy = plain(people=9)
    pots = build_near(economy, kinds.WATER_POT, OUT_OF_THE_WAY, 4)
    economy.advance(WEEK_TICKS - 1)
    assert economy.reading().idle_peasants == 10
    economy.advance(1)
    assert [economy.panel(id_).staffing.workers for id_ in pots] == [3, 3, 3, 1]


@pytest.mark.parametrize(("people", "points"), [(10, 0), (12, -2), (13, -4), (18, -8), (19, -10)])
def test_crowding(people, points):
    economy = plain(people=people)
    economy.advance(WEEK_TICKS)
    assert economy.reading().factors["crowding"] == 25 * points


def test_kinds_of_food_are_eaten_in_turn_and_each_further_one_adds_a_point():
    economy = plain(goods={Good.BREAD: 10, Good.MEAT: 10, Good.APPLES: 10})
    economy.advance(4 * 501)
    reading = economy.reading()
    assert reading.goods == {Good.BREAD: 8, Good.MEAT: 9, Good.APPLES: 9}
    assert (reading.foods_eaten, reading.factors["food"]) == (3, 2 * 25)


def test_double_rations_of_nothing_please_nobody():
    economy = plain()
    economy.set_rations(Rations.DOUBLE)
    assert economy.reading().factors["food"] == 8 * 25
    sell_all(economy, Good.BREAD)
    assert economy.reading().factors["food"] == -8 * 25


def test_a_bribe_stops_at_no_gold_and_then_counts_as_no_taxes():
    economy = plain(gold=4)
    economy.set_tax(0)
    assert economy.reading().factors["tax"] == 7 * 25
    economy.advance(MONTH_TICKS)
    assert (economy.reading().gold, economy.reading().factors["tax"]) == (0, 25)


def test_tax_is_owed_by_the_week_so_a_last_minute_rise_earns_one_weeks_worth():
    economy = plain(gold=0)
    economy.advance(MONTH_TICKS - 1)
    economy.set_tax(11)
    economy.advance(1)
    assert economy.reading().gold == 20 // 4


def test_an_inn_pleases_only_while_it_has_ale():
    economy = plain()
    inn = build(economy, kinds.INN, Tile(57, 44))
    economy.advance(MONTH_TICKS)
    assert economy.panel(inn).missing_inputs
    stock_up(economy, Good.ALE, 5)
    economy.advance(WEEK_TICKS * 2)
    served = 0
    while economy.reading().factors["ale"]:
        assert economy.reading().factors["ale"] == 8 * 25
        served += WEEK_TICKS
        economy.advance(WEEK_TICKS)
    assert served == pytest.approx(5 * 160 * 36, abs=2 * WEEK_TICKS)


def test_blessings_wear_off_once_the_chapel_is_gone():
    economy = plain()
    chapel = build(economy, kinds.CHAPEL, Tile(33, 48))
    economy.advance(5 * MONTH_TICKS)
    assert economy.reading().factors["religion"] == 8 * 25
    assert economy.demolish(chapel)
    economy.advance(8200)
    assert (economy.reading().factors["religion"], economy.reading().idle_peasants) == (0, 10)
