import pytest

from scorer.goods import Good
from scorer.reading import Rations, Tile
from tests.support import plain as land
from tests.support.plain import (
    GRASS,
    GROVE,
    STOCKPILE_AT,
    STONE,
    build,
    build_near,
    plain,
    sell_all,
    stock_up,
)
from tools.crusader.facts import catalogue as kinds
from tools.crusader.facts.tiles import Cover

BY_THE_STORES = Tile(57, 48)
YEAR = 9600


def fasting(**options):
    """Nobody eats, and four people stay whatever happens."""
    economy = plain(**{"people": 4, "goods": {}} | options)
    economy.set_rations(Rations.NONE)
    return economy


def with_armory(**options):
    economy = fasting(**options)
    build(economy, kinds.ARMORY, Tile(57, 54))
    return economy


def record(economy, id_):
    return next(record for record in economy.reading().structures if record.id == id_)


@pytest.mark.parametrize(
    ("kind", "material", "product", "made"),
    [
        (kinds.MILL, Good.WHEAT, Good.FLOUR, 6),
        (kinds.BAKERY, Good.FLOUR, Good.BREAD, 48),
        (kinds.BREWERY, Good.HOPS, Good.ALE, 6),
        (kinds.FLETCHER, Good.WOOD, Good.BOWS, 3),
        (kinds.FLETCHER, Good.WOOD, Good.CROSSBOWS, 2),
        (kinds.POLETURNER, Good.WOOD, Good.SPEARS, 6),
        (kinds.POLETURNER, Good.WOOD, Good.PIKES, 3),
        (kinds.BLACKSMITH, Good.IRON, Good.SWORDS, 6),
        (kinds.BLACKSMITH, Good.IRON, Good.MACES, 6),
        (kinds.ARMORER, Good.IRON, Good.METAL_ARMOUR, 6),
    ],
)
def test_what_a_workshop_makes_of_six_units(kind, material, product, made):
    goods = {Good.WOOD: kind.wood + kinds.ARMORY.wood}
    economy = with_armory(goods=goods | {material: goods.get(material, 0) + 6})
    shop = build(economy, kind, BY_THE_STORES)
    economy.set_product(shop, product)
    economy.advance(3 * YEAR)
    assert economy.reading().goods == {product: made}
    assert economy.panel(shop).missing_inputs


def test_a_change_of_product_waits_for_the_item_in_hand():
    economy = with_armory()
    smithy = build(economy, kinds.BLACKSMITH, BY_THE_STORES)
    stock_up(economy, Good.IRON, 5)
    economy.advance(1000)
    economy.set_product(smithy, Good.MACES)
    economy.set_product(smithy, Good.BOWS)
    assert (record(economy, smithy).making, record(economy, smithy).making_next) == (
        Good.SWORDS,
        Good.MACES,
    )
    economy.advance(2 * YEAR)
    assert economy.reading().goods == {Good.SWORDS: 1, Good.MACES: 4}


@pytest.mark.parametrize(
    ("kind", "corner", "load"),
    [
        (kinds.IRON_MINE, land.IRON, 1),
        (kinds.PITCH_RIG, land.OIL, 1),
        (kinds.HUNTERS_POST, Tile(70, 58), 6),
        (kinds.WHEAT_FARM, Tile(50, 70), 2),
        (kinds.HOPS_FARM, Tile(50, 70), 1),
        (kinds.APPLE_ORCHARD, Tile(50, 70), 3),
        (kinds.DAIRY_FARM, Tile(50, 70), 3),
    ],
)
def test_the_size_of_a_load(kind, corner, load):
    economy = fasting(goods={Good.WOOD: kind.wood})
    build(economy, kind, corner)
    while not economy.reading().goods and economy.tick < YEAR:
        economy.advance(50)
    assert economy.reading().goods == {kind.products[0]: load}


def test_bad_things_enlarge_loads_and_the_fractions_add_up():
    economy = fasting(goods={Good.WOOD: 10, Good.FLOUR: 5})
    build_near(economy, kinds.GALLOWS, GRASS, 3)
    build(economy, kinds.BAKERY, BY_THE_STORES)
    economy.advance(2 * YEAR)
    assert economy.reading().goods == {Good.BREAD: 5 * 8 * 130 // 100}


def test_good_things_leave_loads_whole_and_make_workers_idle():
    def loads(gardens):
        economy = fasting(goods={Good.WOOD: 10, Good.FLOUR: 60})
        build_near(economy, kinds.SHRUB_GARDEN, GRASS, gardens)
        build(economy, kinds.BAKERY, BY_THE_STORES)
        economy.advance(5 * YEAR)
        return economy.reading().stock(Good.BREAD) / 8

    assert loads(5).is_integer()
    assert loads(5) == pytest.approx(loads(0) / 1.5, abs=1)


def test_a_far_wheat_farm_loses_part_of_its_crop():
    def first_crop(corner):
        economy = fasting()
        build(economy, kinds.WHEAT_FARM, corner)
        economy.advance(24_000 if corner.y > 70 else 19_000)
        return economy.reading().stock(Good.WHEAT)

    assert first_crop(Tile(50, 70)) == 24
    assert first_crop(Tile(50, 110)) in (12, 14)  # the seventh load is a matter of seconds


def test_trees_run_out():
    economy = fasting(trees=3, goods={Good.WOOD: 6})
    huts = build_near(economy, kinds.WOODCUTTER, Tile(GROVE.x + 6, GROVE.y), 2)
    version = economy.land_version
    economy.advance(4 * YEAR)
    assert economy.reading().goods == {Good.WOOD: 3 * 2 * 12}
    assert not (economy.tiles.cover == Cover.TREE).any()
    assert economy.land_version == version + 3
    assert all(economy.panel(hut).missing_inputs for hut in huts)


def test_a_herd_feeds_only_so_many_hunters():
    economy = fasting()
    build_near(economy, kinds.HUNTERS_POST, land.HERD, 4)
    economy.advance(2 * YEAR)
    assert economy.reading().stock(Good.MEAT) == 2 * 2 * 6


@pytest.mark.parametrize(("tether", "hauls"), [(Tile(20, 24), True), (Tile(90, 90), False)])
def test_stone_comes_in_only_by_an_ox_tethered_near_the_quarry(tether, hauls):
    economy = fasting()
    quarry = build(economy, kinds.QUARRY, STONE)
    build(economy, kinds.OX_TETHER, tether)
    economy.advance(2 * YEAR)
    stone = economy.reading().stock(Good.STONE)
    assert (stone > 0, stone % 8) == (hauls, 0)
    if not hauls:
        assert next(s.stock for s in economy.standing() if s.id == quarry) == ((Good.STONE, 48),)


def test_a_tanner_takes_cows_and_so_costs_cheese():
    def goods(tanner):
        economy = with_armory()
        build(economy, kinds.DAIRY_FARM, Tile(50, 70))
        build(economy, kinds.TANNER if tanner else kinds.WELL, BY_THE_STORES)
        economy.advance(3 * YEAR)
        return economy.reading()

    assert goods(True).stock(Good.LEATHER_ARMOUR) == 7 * 3  # a round takes about 3,700 ticks
    assert goods(True).stock(Good.CHEESE) < goods(False).stock(Good.CHEESE)


@pytest.mark.parametrize("relief", ["sale", "granary"])
def test_a_carrier_waits_with_its_load_until_there_is_room(relief):
    economy = fasting(goods={Good.FLOUR: 2, Good.MEAT: 247})
    bakery = build(economy, kinds.BAKERY, BY_THE_STORES)
    economy.advance(YEAR)
    assert economy.reading().goods == {Good.FLOUR: 1, Good.MEAT: 247, Good.BREAD: 3}
    assert not economy.panel(bakery).staffing.working
    assert [figure.load for figure in economy.figures() if figure.job] == [Good.BREAD]
    if relief == "sale":
        sell_all(economy, Good.MEAT)
    else:
        build(economy, kinds.GRANARY, Tile(54, 54))
    economy.advance(YEAR)
    assert economy.reading().stock(Good.BREAD) == 16


def test_one_sack_of_flour_brings_out_one_baker():
    economy = fasting(goods={Good.WOOD: 48, Good.FLOUR: 1})
    build_near(economy, kinds.BAKERY, Tile(80, 44), 4)
    economy.advance(1100)
    assert len([figure for figure in economy.figures() if figure.job]) == 1


def test_flour_set_aside_for_a_demolished_bakery_goes_to_another():
    economy = fasting(goods={Good.WOOD: 48, Good.FLOUR: 1})
    first, _ = (
        build(economy, kinds.BAKERY, Tile(80, 44)),
        build(economy, kinds.BAKERY, Tile(84, 54)),
    )
    economy.advance(1100)
    assert economy.reading().stock(Good.FLOUR) == 1
    economy.demolish(first)
    economy.advance(YEAR)
    assert economy.reading().stock(Good.BREAD) == 8


def test_work_goes_on_once_a_lost_store_is_rebuilt():
    economy = fasting()
    build(economy, kinds.PITCH_RIG, land.OIL)
    economy.demolish(int(economy.tiles.structure[economy.tiles.index(STOCKPILE_AT)]))
    economy.advance(YEAR)
    economy.place(kinds.STOCKPILE, Tile(70, 28))
    economy.advance(400)
    assert economy.reading().goods == {Good.PITCH: 1}


def test_people_walk_round_buildings_and_water():
    economy = fasting(goods={Good.WOOD: 48, Good.FLOUR: 9})
    build(economy, kinds.CATHEDRAL, Tile(62, 38))
    build(economy, kinds.BAKERY, Tile(100, 42))
    seen = set()
    for _ in range(1000):
        economy.advance(8)
        seen |= {(round(f.y), round(f.x)) for f in economy.figures() if f.job is kinds.BAKERY}
    assert {x for _, x in seen} >= set(range(55, 100))
    assert not [at for at in seen if economy.tiles.structure[at] or economy.tiles.ground[at] > 8]
