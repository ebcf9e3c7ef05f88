import pytest

from arena.games.town.economy import Economy
from scorer.goods import Good
from scorer.reading import Tile
from tests.support.plain import plain_start
from tools.crusader.facts import catalogue as kinds
from tools.crusader.facts.tiles import Area, Cover, Ground
from tools.crusader.siting.faults import Fault
from tools.crusader.siting.lots import Lot, lots_of
from tools.crusader.siting.plot import Estate, Plot
from tools.crusader.siting.tidiness import untidiness


class Land:
    def __init__(self):
        self.economy = Economy(plain_start(goods={Good.WOOD: 192}))
        self.ground, self.cover = self.economy.tiles.ground, self.economy.tiles.cover

    def put(self, kind, *corners):
        for corner in corners:
            assert self.economy.place(kind, Tile(*corner)) is None

    def plot(self, kind, corner):
        estate = Estate(self.economy.tiles, self.economy.reading())
        return Plot(estate, kind, Area.around(Tile(*corner), 0)), Lot(kind, Tile(*corner))

    def fault(self, kind, corner):
        plot, lot = self.plot(kind, corner)
        return plot.fault(lot)

    def is_tidy(self, kind, corner):
        plot, lot = self.plot(kind, corner)
        return not untidiness(plot, lot)


@pytest.fixture
def land():
    return Land()


def test_a_workplace_needs_one_whole_side_but_a_hovel_does_not(land):
    for x, y in ((79, 31), (84, 31), (81, 29)):
        land.cover[y, x] = Cover.BUSH
    assert land.fault(kinds.BAKERY, (80, 30)) is None
    land.cover[34, 83] = Cover.TREE
    assert land.fault(kinds.BAKERY, (80, 30)) is Fault.NO_OPEN_SIDE
    assert land.fault(kinds.HOVEL, (80, 30)) is None


def test_the_keeps_yard_is_an_open_side(land):
    for x, y in ((35, 50), (37, 48), (37, 53)):
        land.cover[y, x] = Cover.ROCK
    assert land.fault(kinds.BAKERY, (36, 49)) is None


def test_a_neighbours_last_side_may_not_be_taken(land):
    land.put(kinds.BAKERY, (80, 30))
    land.put(kinds.HOVEL, (76, 30), (84, 30))
    assert land.fault(kinds.SHRINE, (83, 34)) is None
    land.put(kinds.HOVEL, (80, 26))
    assert land.fault(kinds.SHRINE, (83, 34)) is Fault.CLOSES_NEIGHBOUR


def test_a_store_keeps_a_tile_free_except_from_its_own_kind(land):
    assert land.fault(kinds.SHRINE, (54, 58)) is Fault.TOUCHES_STORAGE
    assert land.fault(kinds.SHRINE, (55, 58)) is None
    assert land.fault(kinds.GRANARY, (54, 54)) is None
    land.put(kinds.HOVEL, (58, 54))
    assert land.fault(kinds.GRANARY, (54, 54)) is Fault.TOUCHES_STORAGE


def test_the_last_spot_for_a_stockpile_is_kept(land):
    assert land.fault(kinds.SHRINE, (57, 45)) is None
    land.cover[43, 47:60] = land.cover[49, 47:60] = Cover.BUSH
    assert land.fault(kinds.SHRINE, (57, 45)) is Fault.BLOCKS_STOCKPILE


def test_a_workplace_needs_a_walk_from_the_keep_and_trees_do_not_stop_one(land):
    land.ground[:, 100] = Ground.WATER
    assert land.fault(kinds.BAKERY, (105, 40)) is Fault.NO_ROUTE
    land.ground[20, 100], land.cover[20, 100] = Ground.EARTH, Cover.TREE
    assert land.fault(kinds.BAKERY, (105, 40)) is None


def test_the_only_ford_to_a_workplace_may_not_be_built_on(land):
    land.ground[:30, 100] = land.ground[32:, 100] = Ground.WATER
    assert land.fault(kinds.SHRINE, (100, 30)) is None
    land.put(kinds.BAKERY, (105, 40))
    assert land.fault(kinds.SHRINE, (100, 30)) is Fault.CUTS_ROUTE
    land.ground[110, 100] = Ground.EARTH  # another, far off
    assert land.fault(kinds.SHRINE, (100, 30)) is None


def test_a_block_is_at_most_two_by_two(land):
    land.put(kinds.HOVEL, (80, 30), (84, 30))
    assert not land.is_tidy(kinds.HOVEL, (76, 30))
    assert land.is_tidy(kinds.HOVEL, (75, 30))
    land.put(kinds.HOVEL, (80, 34))
    assert land.is_tidy(kinds.HOVEL, (84, 34))


def test_joined_stockpiles_are_told_apart_by_their_piles(land):
    land.put(kinds.STOCKPILE, (55, 47), (53, 39))
    found = lots_of(land.economy.reading(), kinds.STOCKPILE)
    assert [lot.corner for lot in found] == [(50, 44), (55, 47), (53, 39)]
