import pytest

from scorer.goods import Good, net_worth, sale_size
from scorer.score import CRUSADER_BENCH, CRUSADER_BENCH_ANCHORS, score


def total(map_name, *figures):
    return score(CRUSADER_BENCH, CRUSADER_BENCH_ANCHORS[map_name], *figures).total


@pytest.mark.parametrize(
    ("figures", "expected"),
    [
        (("oasis", 10_000, 100, 80), 51.246),
        (("desert", 6_342, 4, 0), 19.199),
        (("desert", 0, 4, 0), -80),
        (("desert", 20_000, 300, 100), 180),
        (("oasis", 1_220, 4, 0), 0),
        (("oasis", 19_513, 202, 100), 100),
        (("sinkhole", 41_631, 506, 99), 99.9),
        (("sinkhole", 9_319, 98, 0), 14.452 + 1.873),
    ],
)
def test_known_scores(figures, expected):
    assert total(*figures) == pytest.approx(expected, abs=0.001)


@pytest.mark.parametrize(
    ("map_name", "per_peasant", "per_point"),
    [("oasis", 11.549, 22.866), ("desert", 2.435, 5.990), ("sinkhole", 9.820, 49.295)],
)
def test_what_a_peasant_and_a_point_of_popularity_are_worth_in_gold(
    map_name, per_peasant, per_point
):
    base = total(map_name, 7000, 50, 50)
    per_gold = total(map_name, 7001, 50, 50) - base
    assert (total(map_name, 7000, 51, 50) - base) / per_gold == pytest.approx(per_peasant, abs=1e-3)
    assert (total(map_name, 7000, 50, 51) - base) / per_gold == pytest.approx(per_point, abs=1e-3)


def test_net_worth_is_gold_and_goods_at_their_sell_price():
    assert net_worth(1000, {Good.WOOD: 45, Good.STONE: 25}) == 1220
    assert net_worth(0, {Good.IRON: 2, Good.BREAD: 10, Good.SWORDS: 1}) == 116


@pytest.mark.parametrize(
    ("stock", "sold"), [(100, 20), (99, 10), (50, 10), (49, 5), (3, 3), (0, 0)]
)
def test_a_sale_grows_with_the_stock(stock, sold):
    assert sale_size(stock) == sold
