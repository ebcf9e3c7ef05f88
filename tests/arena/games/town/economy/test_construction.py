import pytest

from arena.games.town.economy import Economy, Refusal, construction
from scorer.goods import Good
from scorer.reading import Tile
from tests.support import plain as land
from tests.support.plain import STOCKPILE_AT, build, build_near, plain, plain_start, stock_up
from tools.crusader.facts import catalogue as kinds

OPEN = Tile(70, 40)


@pytest.mark.parametrize("kind", kinds.MENU, ids=lambda kind: kind.name)
def test_every_building_costs_its_price_and_refunds_half(kind):
    economy = Economy(plain_start())
    corner = {
        kinds.Needs.FARMLAND: land.GRASS,
        kinds.Needs.STONE: land.STONE,
        kinds.Needs.IRON: land.IRON,
        kinds.Needs.OIL: land.OIL,
        "stockpile": Tile(55, 44),
        "granary": Tile(54, 54),
    }.get(kind.needs or kind.store, OPEN)
    before, tiles = economy.reading(), economy.tiles.structure.copy()
    id_ = build(economy, kind, corner)
    built = economy.reading()
    assert (built.gold, built.stock(Good.WOOD)) == (before.gold - kind.gold, 48 - kind.wood)
    assert (economy.tiles.structure != tiles).sum() == kind.side**2
    assert economy.panel(id_).type == kind.type

    assert economy.demolish(id_)
    after = economy.reading()
    assert after.gold == built.gold + kind.gold // 2
    assert after.stock(Good.WOOD) == built.stock(Good.WOOD) + kind.wood // 2
    assert (after.structures_map_wide, after.housing) == (before.structures_map_wide, 10)
    assert (economy.tiles.structure == tiles).all()


@pytest.mark.parametrize(
    ("kind", "corner", "text"),
    [
        (kinds.HOVEL, land.KEEP_AT, None),
        (kinds.HOVEL, land.CAMPFIRE, None),
        (kinds.HOVEL, land.POND, None),
        (kinds.HOVEL, land.GROVE, None),
        (kinds.HOVEL, land.HERD, None),
        (kinds.HOVEL, Tile(118, 60), None),
        (kinds.HOVEL, Tile(-2, 60), None),
        (kinds.WOODCUTTER, land.SIGNPOST_AT, None),
        (kinds.MARKETPLACE, OPEN, None),
        (kinds.KEEP, OPEN, None),
        (kinds.HOVEL, Tile(98, 5), "Too close to signpost to build."),
        (kinds.STOCKPILE, OPEN, "Needs to be placed adjacent to the stockpile."),
        (kinds.STOCKPILE, Tile(55, 39), "Needs to be placed adjacent to the stockpile."),
        (kinds.GRANARY, OPEN, "Needs to be placed adjacent to the granary."),
        (kinds.WHEAT_FARM, Tile(10, 69), "Farms must be placed on an oasis."),
        (kinds.WHEAT_FARM, Tile(103, 80), "This land is not fertile enough."),
        (kinds.IRON_MINE, OPEN, "Iron mine must be built on Iron ore."),
        (kinds.QUARRY, Tile(23, 10), "Quarry must be built on stone."),
        (kinds.PITCH_RIG, OPEN, "Pitch rig must be built on oil."),
    ],
)
def test_a_refusal_has_the_games_words_and_changes_nothing(kind, corner, text):
    economy = plain()
    before = economy.state_hash()
    assert economy.check(kind, corner) == economy.place(kind, corner) == Refusal(text)
    assert economy.state_hash() == before


@pytest.mark.parametrize(
    ("kind", "corner"),
    [
        (kinds.HOVEL, Tile(97, 5)),
        (kinds.WOODCUTTER, Tile(105, 5)),
        (kinds.HOVEL, land.IRON),
        (kinds.WHEAT_FARM, Tile(102, 80)),
        (kinds.QUARRY, Tile(22, 10)),
        (kinds.STOCKPILE, Tile(55, 40)),
    ],
)
def test_what_just_fits(kind, corner):
    assert plain().place(kind, corner) is None


def test_the_first_armory_goes_anywhere_and_the_next_beside_it():
    economy = plain()
    build(economy, kinds.ARMORY, OPEN)
    refusal = economy.place(kinds.ARMORY, Tile(OPEN.x + 5, OPEN.y))
    assert refusal.text == "Needs to be placed adjacent to the armory."


def test_what_cannot_be_paid_for():
    assert plain(goods={Good.WOOD: 5}).place(kinds.HOVEL, OPEN) == Refusal("Wood needed")
    assert plain(gold=99).place(kinds.INN, OPEN) == Refusal("Gold needed")


def test_only_a_stranded_lords_woodcutter_is_free_and_it_refunds_nothing():
    economy = plain(goods={Good.WOOD: 2})
    assert economy.place(kinds.WOODCUTTER, OPEN) is None
    assert economy.place(kinds.WOODCUTTER, Tile(75, 40)) == Refusal("Wood needed")
    assert economy.demolish(int(economy.tiles.structure[economy.tiles.index(OPEN)]))
    assert economy.reading().goods == {Good.WOOD: 2}


def test_the_keep_and_the_signpost_cannot_be_demolished():
    economy = plain()
    given = [s.id for s in economy.standing() if s.kind in (kinds.KEEP, kinds.SIGNPOST)]
    assert [economy.demolish(id_) for id_ in (*given, 0, 999)] == [False] * 4


def test_a_stockpile_is_four_records_and_goes_whole_with_what_it_holds():
    economy = plain()
    piles = [s for s in economy.reading().structures if s.type == kinds.STOCKPILE.type]
    assert [(p.corner.x - STOCKPILE_AT.x, p.corner.y - STOCKPILE_AT.y) for p in piles] == [
        *kinds.PILE_OFFSETS
    ]
    assert [(p.good, p.stored) for p in piles] == [(Good.WOOD, 48), *[(None, 0)] * 3]
    assert economy.demolish(piles[2].id)
    assert economy.reading().goods == {Good.BREAD: 100}
    assert economy.place(kinds.STOCKPILE, OPEN) is None


def test_a_refund_with_no_room_is_lost():
    economy = plain()
    hovel = build(economy, kinds.HOVEL, OPEN)
    for good in (Good.STONE, Good.IRON, Good.ALE):
        stock_up(economy, good, 5)
    stock_up(economy, Good.WOOD, 47)
    economy.demolish(hovel)
    assert economy.reading().stock(Good.WOOD) == 48


def test_records_stay_in_the_order_of_their_ids_which_are_used_again():
    economy = plain()
    first, *_ = build_near(economy, kinds.WELL, OPEN, 3)
    economy.demolish(first)
    assert build_near(economy, kinds.HOVEL, OPEN) == [first]
    ids = [record.id for record in economy.reading().structures]
    assert ids == sorted(ids)


def test_a_full_building_table_refuses_more(monkeypatch):
    economy = plain()
    monkeypatch.setattr(construction, "MOST_RECORDS", economy.reading().structures_map_wide + 1)
    assert economy.place(kinds.STOCKPILE, Tile(55, 44)) == Refusal()
    assert economy.place(kinds.HOVEL, OPEN) is None
    assert economy.place(kinds.HOVEL, Tile(75, 40)) == Refusal()


def test_a_walled_in_workplace_has_no_worker_until_a_way_is_opened():
    economy = plain()
    pot = build(economy, kinds.WATER_POT, OPEN)
    sides = [Tile(OPEN.x + x, OPEN.y + y) for x, y in ((4, 0), (-4, 0), (0, 4), (0, -4))]
    walls = [build(economy, kinds.LARGE_GARDEN, corner) for corner in sides[:3]]
    economy.advance(1000)
    assert economy.panel(pot).staffing.workers == 3

    build(economy, kinds.LARGE_GARDEN, sides[3])
    economy.advance(1000)
    staffing = economy.panel(pot).staffing
    assert (staffing.workers, staffing.keep_access, staffing.working) == (0, False, False)
    assert [s.id for s in economy.standing() if s.no_access] == [pot]

    economy.demolish(walls[0])
    economy.advance(200)
    assert economy.panel(pot).staffing.workers == 3
