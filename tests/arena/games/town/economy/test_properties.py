"""Random orders, given to a town in which every trade is already at work."""

import contextlib
import copy
import functools
import os
import pickle
import subprocess
import sys
from collections import Counter
from unittest import mock

from hypothesis import given, settings
from hypothesis import strategies as st

from arena.games.town.economy import Economy, people, steps
from arena.games.town.economy.trades import gathering, workshops
from scorer.goods import Good, sale_size
from scorer.reading import Rations, Tile
from tests.support import plain as land
from tests.support.plain import STOCKPILE_AT, build, build_near, plain, plain_start, stock_up
from tools.crusader.facts import catalogue as kinds

corners = st.builds(Tile, st.integers(30, 66), st.integers(30, 74)) | st.builds(
    Tile, st.integers(-5, 125), st.integers(-5, 125)
)
ids = st.integers(0, 60)
goods = st.sampled_from(Good)
dealings = st.one_of(
    st.tuples(st.just("place"), st.sampled_from(kinds.MENU), corners),
    st.tuples(st.just("demolish"), ids),
    st.tuples(st.sampled_from(["buy", "sell"]), goods),
)
waits = st.tuples(st.just("advance"), st.integers(0, 2500))
settings_ = st.one_of(
    st.tuples(st.just("set_tax"), st.integers(-1, 12)),
    st.tuples(st.just("set_rations"), st.sampled_from(Rations)),
    st.tuples(st.just("set_product"), ids, goods),
)
games = st.lists(st.one_of(dealings, waits, waits, settings_), min_size=20, max_size=60)


def lay_out():
    economy = plain(people=50, trees=12)
    for x in (55, 60):
        build(economy, kinds.STOCKPILE, Tile(x, STOCKPILE_AT.y))
    for kind in kinds.MENU:
        if kind.workers or kind in (kinds.ARMORY, kinds.CHAPEL, kinds.GALLOWS):
            build_near(economy, kind, land.STONE if kind is kinds.OX_TETHER else STOCKPILE_AT)
    build_near(economy, kinds.HOVEL, STOCKPILE_AT, 5)
    for good in (Good.WOOD, Good.WHEAT, Good.HOPS, Good.IRON):
        stock_up(economy, good, 10)
    return economy


@functools.cache
def _pickled_town():
    economy = lay_out()
    economy.advance(5000)
    return pickle.dumps(economy)


def busy_town():
    return pickle.loads(_pickled_town())


def give(economy, order):
    name, *arguments = order
    return getattr(economy, name)(*arguments)


def look(economy):
    economy.check(kinds.WHEAT_FARM, land.GRASS)
    panels = [economy.panel(id_) for id_ in range(60)]
    return economy.reading(), economy.standing(), economy.figures(), economy.owed(), panels


@settings(max_examples=25)
@given(games)
def test_looking_copying_and_cutting_time_up_change_nothing(game):
    unseen, watched = busy_town(), busy_town()
    for number, order in enumerate(game):
        give(unseen, order)
        if order[0] == "advance":
            slice_ = 1 + order[1] % 97 * 3
            for _ in range(order[1] // slice_):
                watched.advance(slice_)
                watched.reading()
            order = "advance", order[1] % slice_
        give(watched, order)
        look(watched)
        watched.state_hash()
        if number == 10:
            watched = copy.deepcopy(watched)
    assert watched.state_hash() == unseen.state_hash()
    assert look(watched) == look(unseen)


@settings(max_examples=40)
@given(games)
def test_the_books_always_agree_with_what_stands_on_the_map(game):
    economy = busy_town()
    for order in game:
        give(economy, order)
        reading, standing, _, _, _ = look(economy)
        shown = Counter()
        for building in standing:
            for good, units in building.stock if building.kind.store else ():
                assert 0 <= units <= (good.pile or 250 if good else 0)
                shown[good] += units
        assert +shown == reading.goods
        assert sum(record.stored for record in reading.structures) == shown.total()
        staffs = [
            panel.staffing for s in standing if s.kind.workers if (panel := economy.panel(s.id))
        ]
        assert sum(staff.workers for staff in staffs) + reading.idle_peasants == reading.population
        assert all(staff.workers <= staff.needed * staff.keep_access for staff in staffs)
        assert reading.gold >= 0
        assert 0 <= reading.popularity <= 100


def holdings(economy):
    """Goods in store and in workers' hands."""
    held = Counter(economy.reading().goods)
    for building in economy._town.buildings.values():
        for worker in building.staff:
            held[worker.load] += worker.units
    return held


@contextlib.contextmanager
def bookkeeping(made):
    """Count what is produced, used up, eaten and dropped: the only ways for goods to change."""

    def produce(real, good, town, worker):
        ticks = real(good, town, worker)
        made[good] += worker.units
        return ticks

    def use_up(real, town, worker):
        made[worker.load] -= worker.units
        return real(town, worker)

    def eat(real, town):
        real(town)
        made[town.mood.last_eaten] -= bool(town.mood.foods_eaten)

    with contextlib.ExitStack() as stack:
        for module, name, count in (
            *((module, "produce", produce) for module in (steps, gathering, workshops)),
            (steps, "_use_up", use_up),
            (people, "dismiss", use_up),
            (people, "_eat", eat),
        ):
            spy = functools.partial(count, getattr(module, name))
            stack.enter_context(mock.patch.object(module, name, spy))
        yield


@settings(max_examples=25)
@given(st.lists(st.one_of(dealings, waits, waits), min_size=20, max_size=60))
def test_goods_and_gold_are_conserved(game):
    change = Counter()
    with bookkeeping(change):
        economy = lay_out()
        for order in game:
            change.clear()
            before, held, (name, subject, *_) = economy.reading(), holdings(economy), order
            refused, gold = give(economy, order), 0
            if name == "demolish":
                # It may destroy any amount, and give back no more than half the dearest price.
                assert holdings(economy) - held <= Counter({Good.WOOD: 10})
                continue
            if name == "place" and not refused:
                gold = -subject.gold
                assert not holdings(economy) - held  # those who are shut out drop their loads
                change[Good.WOOD] = -subject.wood if before.stock(Good.WOOD) >= subject.wood else 0
                assert (
                    economy.reading().stock(Good.WOOD)
                    == before.stock(Good.WOOD) + change[Good.WOOD]
                )
                held, change[Good.WOOD] = holdings(economy), 0
            elif name in ("buy", "sell") and not refused:
                change[subject] = 5 if name == "buy" else -sale_size(before.stock(subject))
                gold = -change[subject] * (subject.buy if name == "buy" else subject.sell)
            held.update(change)
            assert holdings(economy) == held
            assert economy.reading().gold == before.gold + gold


@settings(max_examples=60)
@given(
    st.integers(0, 12),
    st.lists(
        st.one_of(
            dealings,
            st.tuples(st.just("demolish"), st.integers(1, 12)),
            st.tuples(
                st.just("place"),
                st.sampled_from([kinds.WOODCUTTER, kinds.MARKETPLACE, *kinds.STORES.values()]),
                corners,
            ),
            st.tuples(st.sampled_from(["buy", "sell"]), st.just(Good.WOOD)),
        ),
        min_size=30,
        max_size=80,
    ),
)
def test_no_round_of_trading_building_and_demolishing_makes_net_worth(wood, game):
    economy = plain(gold=300, goods={Good.WOOD: wood + 1})
    start = economy.reading().net_worth
    for order in game:
        give(economy, order)
        assert economy.reading().net_worth <= start


def test_the_state_hash_is_the_same_in_another_process_with_another_hash_seed():
    script = f"import runpy; print(runpy.run_path({__file__!r})['busy_town']().state_hash())"
    other = subprocess.run(
        [sys.executable, "-c", script],
        env=os.environ | {"PYTHONHASHSEED": "12345"},
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    assert other.stdout.strip() == busy_town().state_hash()


def test_the_state_hash_tells_games_apart():
    orders = [
        ("advance", 0),
        ("advance", 1),
        ("set_tax", 4),
        ("set_rations", Rations.HALF),
        ("buy", Good.BREAD),
        ("place", kinds.WELL, Tile(100, 60)),
        ("place", kinds.WELL, Tile(101, 60)),
    ]
    towns = [busy_town() for _ in orders]
    for town, order in zip(towns, orders, strict=True):
        give(town, order)
    towns += [Economy(plain_start(seed=seed)) for seed in (0, 1)]
    assert len({town.state_hash() for town in towns}) == len(towns)


def test_an_unchanged_building_table_is_the_same_object():
    economy = plain()
    first = economy.reading()
    assert economy.reading().structures is first.structures
    economy.advance(10)
    assert economy.reading().structures is first.structures
    economy.buy(Good.WOOD)
    assert economy.reading().structures != first.structures
    assert first.goods == {Good.WOOD: 48, Good.BREAD: 100}
