"""What was measured in the retail game, or documented for it, holds in Town."""

import pytest

from arena.games.town.economy import Economy
from arena.games.town.maps import generate
from scorer.goods import Good
from scorer.reading import RAW_PER_POINT, Rations, Tile
from tests.support.plain import (
    GRANARY_AT,
    GROVE,
    KEEP_AT,
    STOCKPILE_AT,
    build,
    build_near,
    plain,
    plain_start,
    stock_up,
)
from tools.crusader.facts import catalogue as kinds
from tools.crusader.facts.maps import MAPS
from tools.crusader.facts.rules import MONTH_TICKS, WEEK_TICKS

MINUTE = 1800
FAR = Tile(90, 100)  # beyond a priest's short round


def town_of(people, **options):
    economy = plain(people=people, **options)
    build_near(economy, kinds.HOVEL, Tile(85, 25), -(-(people - 10) // 8))
    return economy


def points(economy):
    return {name: raw / RAW_PER_POINT for name, raw in economy.reading().factors.items()}


@pytest.mark.parametrize("seed", [0, 7])
@pytest.mark.parametrize(
    ("name", "worth", "gold", "goods"),
    [
        ("oasis", 1220, 1000, {Good.WOOD: 45, Good.STONE: 25}),
        ("desert", 5192, 5000, {Good.WOOD: 192}),
        ("sinkhole", 2195, 2000, {Good.WOOD: 55, Good.STONE: 20}),
    ],
)
def test_doing_nothing_ends_as_in_the_retail_game(name, worth, gold, goods, seed):
    economy = Economy(generate(name, seed))
    economy.advance(MAPS[name].seconds * 30)
    end = economy.reading()
    assert (end.net_worth, end.gold, end.goods) == (worth, gold, goods)
    assert (end.population, end.popularity) == (4, 0)


def test_the_package_trickles_in_over_a_month():
    economy = Economy(generate("oasis", 0))
    assert economy.owed() == {"wood_planks": 45, "stone": 25, "bread": 50, "gold": 1000}
    economy.advance(400)
    assert economy.owed() == {"stone": 10, "bread": 50, "gold": 500}
    assert economy.reading().goods == {Good.WOOD: 45, Good.STONE: 15}
    economy.advance(400)
    assert (economy.owed(), economy.reading().owed, economy.reading().gold) == ({}, {}, 1000)


def test_the_deserts_package_waits_for_room():
    start = generate("desert", 0)
    economy = Economy(start)
    economy.advance(2000)
    assert economy.owed() == {"wood_planks": 53, "stone": 50, "iron": 15, "pitch": 20, "ale": 20}
    x, y = start.stockpiles[0]
    build(economy, kinds.STOCKPILE, Tile(x + 5, y))
    economy.advance(800)
    assert economy.owed() == {"iron": 15, "pitch": 20, "ale": 20}


def test_the_calendar_turns_every_800_ticks():
    economy = Economy(generate("oasis", 0))
    economy.advance(6 * MONTH_TICKS - 1)
    assert (economy.reading().month, economy.reading().year) == (11, 1194)
    economy.advance(1)
    assert (economy.reading().month, economy.reading().year) == (0, 1195)


@pytest.mark.parametrize(
    ("people", "level", "gold"),
    [(202, 4, 121), (202, 11, 404), (250, 4, 150), (250, 5, 200), (250, 0, -250)],
)
def test_a_months_tax(people, level, gold):
    economy = town_of(people)
    economy.set_tax(level)
    before = economy.reading()
    economy.advance(MONTH_TICKS - 1)
    assert economy.reading().gold == before.gold
    economy.advance(1)
    assert economy.reading().gold - before.gold == before.tax_gold == gold


def test_ten_people_with_three_good_and_two_bad_things():
    economy = plain()
    build_near(economy, kinds.STATUE, FAR, 3)
    build_near(economy, kinds.CESSPIT, FAR, 2)
    assert economy.reading().efficiency is None
    economy.advance(WEEK_TICKS)
    assert (points(economy)["fear"], economy.reading().efficiency) == (1, 90)


@pytest.mark.parametrize(
    ("people", "inns", "bad", "tax", "rations", "efficiency", "factors"),
    [
        (202, 0, 54, 3, Rations.FULL, 140, (0, 1, -4, 3, 0)),
        (250, 11, 21, 4, Rations.NONE, 110, (-8, -2, -1, 3, 8)),
        (506, 16, 105, 3, Rations.HALF, 130, (-4, 1, -3, 3, 6)),
    ],
    ids=MAPS,
)
def test_the_factors_of_the_persons_towns(people, inns, bad, tax, rations, efficiency, factors):
    economy = town_of(people, goods={Good.ALE: 16, Good.BREAD: 250})
    build_near(economy, kinds.INN, STOCKPILE_AT, inns)
    build_near(economy, kinds.GALLOWS, FAR, bad)
    build_near(economy, kinds.CHURCH, FAR)
    build_near(economy, kinds.CATHEDRAL, FAR)
    economy.set_tax(tax)
    economy.set_rations(rations)
    economy.advance(3 * MONTH_TICKS)
    reading = economy.reading()
    assert (reading.population, reading.housing, reading.efficiency) == (people, people, efficiency)
    names = ("food", "tax", "fear", "religion", "ale")
    assert points(economy) == dict(zip(names, factors, strict=True), crowding=0)


def test_a_church_and_a_cathedral_add_three_and_the_factors_add_up_to_the_change():
    economy = town_of(50)
    build_near(economy, kinds.CHURCH, FAR, 2)
    build_near(economy, kinds.CATHEDRAL, FAR)
    economy.set_tax(8)
    economy.advance(MONTH_TICKS)
    reading = economy.reading()
    assert reading.factors["religion"] == 75
    assert reading.popularity - 100 == sum(reading.factors.values()) / RAW_PER_POINT == -9


@pytest.mark.parametrize(
    ("rations", "measured"),
    [(Rations.HALF, 0.086), (Rations.FULL, 0.174), (Rations.EXTRA, 0.26), (Rations.DOUBLE, 0.344)],
)
def test_food_goes_at_the_measured_rate(rations, measured):
    economy = town_of(50, goods={Good.WOOD: 48, Good.BREAD: 250})
    economy.set_rations(rations)
    economy.advance(10 * 870)  # the measurements are for 29 game seconds
    assert (250 - economy.reading().food) / 50 / 10 == pytest.approx(measured, rel=0.05)


@pytest.mark.parametrize(
    ("kind", "corner", "measured"),
    [
        (kinds.WOODCUTTER, Tile(GROVE.x + 4, GROVE.y), 4),
        (kinds.APPLE_ORCHARD, Tile(GRANARY_AT.x, 80), 2.3),
        (kinds.DAIRY_FARM, Tile(GRANARY_AT.x, 80), 3),
    ],
    ids=["wood", "apples", "cheese"],
)
def test_output_a_minute_is_near_what_was_seen_in_play(kind, corner, measured):
    economy = plain(trees=16, people=4, goods={Good.WOOD: kind.wood})
    economy.set_rations(Rations.NONE)
    build(economy, kind, corner)
    economy.advance(30 * MINUTE)
    assert economy.reading().stock(kind.products[0]) / 30 == pytest.approx(measured, rel=0.3)


def test_the_first_wood_takes_about_three_minutes():
    economy = plain(goods={Good.WOOD: 3})
    build(economy, kinds.WOODCUTTER, Tile(GROVE.x + 4, GROVE.y))
    while not economy.reading().stock(Good.WOOD):
        economy.advance(4)
    assert economy.tick == pytest.approx(3 * MINUTE, rel=0.2)
    assert economy.reading().stock(Good.WOOD) == 1
    economy.advance(11 * 4)
    assert economy.reading().stock(Good.WOOD) == 12


def test_one_chapel_gives_a_tiny_town_two_points_within_two_months():
    economy = plain()
    build_near(economy, kinds.CHAPEL, KEEP_AT)
    economy.advance(2 * MONTH_TICKS)
    assert points(economy)["religion"] >= 2


@pytest.mark.parametrize(
    ("good", "capacity"),
    [(Good.STONE, 4 * 48), (Good.WHEAT, 4 * 32), (Good.ALE, 4 * 16), (Good.CHEESE, 250)],
)
def test_a_store_holds_what_it_should(good, capacity):
    economy = Economy(plain_start(goods={good: 1000}))
    assert economy.reading().goods == {good: capacity}


def test_an_armory_holds_fifty_in_any_mix():
    economy = plain()
    build_near(economy, kinds.ARMORY, KEEP_AT)
    stock_up(economy, Good.BOWS, 30)
    stock_up(economy, Good.PIKES, 20)
    assert economy.buy(Good.SWORDS).text == "No space in the armory."
