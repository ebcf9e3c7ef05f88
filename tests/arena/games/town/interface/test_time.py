import pickle

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.hands import NEVER, Hands
from tools.crusader.facts import layout
from tools.crusader.facts.catalogue import GRANARY, MARKETPLACE, MENU, WOODCUTTER
from tools.inputs import LEFT, RIGHT, Button, Hold, Key, Move, Wheel, chord


def test_the_game_begins_running_at_a_tick_every_25_ms(hands):
    assert (hands.reading.tick, hands.town.paused) == (0, False)
    assert hands.ms_until(lambda reading: reading.tick == 3) == 75


def test_time_stops_exactly_on_the_last_tick(hands):
    assert hands.town.advance(10, last_tick=4) == 10
    assert hands.town.advance(5000, last_tick=4) == 90
    assert hands.town.advance(5000, last_tick=4) == 0
    assert hands.town.advance(5000, last_tick=1) == 0
    assert hands.reading.tick == 4


def test_pause_takes_hold_on_key_down_and_interface_time_runs_on(hands):
    hands.wait(110)
    for _ in range(2):  # a held key repeats
        hands.town.send(Key("p", True))
        assert hands.town.paused
    assert hands.town.advance(5000, last_tick=4) == 5000
    hands.town.send(Key("p", False))
    hands.press("p", then=0)
    assert hands.ms_until(lambda reading: reading.tick == 5) == 15


@pytest.mark.parametrize(
    ("keys", "speed"), [("=", 45), ("--", 30), ("=" * 12, 90), ("-" * 9, 10), ("-" * 9 + "=", 15)]
)
def test_the_speed_keys_set_the_ticks_in_a_real_second(hands, keys, speed):
    for key in keys:
        hands.press(key, then=0)
    assert hands.town.advance(5000, last_tick=speed) == 1000
    assert hands.reading.tick == speed


def test_the_hash_tells_interfaces_apart_before_and_after_an_order_lands():
    def hash_after(key, ms):
        hands = Hands()
        hands.press(key, then=ms)
        return hands.town.state_hash()

    for ms in (0, 1000):
        assert len({hash_after(key, ms) for key in ("z", "space", "h", "j")}) == 4
    assert hash_after("z", 100) == hash_after("z", 100)


def test_a_survey_is_a_copy(hands):
    hands.town.survey().structure[:] = 0
    assert hands.town.survey().structure.any()


def click(at, button=LEFT):
    return Move(*at), Hold(30), Button(button, True), Hold(20), Button(button, False)


def in_turn(*gestures):
    return tuple(step for gesture in gestures for step in (*gesture, Hold(760)))


def building(kind, at):
    trays = layout.TABS | layout.SUBPAGES
    tabs = [layout.TABS.get(kind.button.tray, layout.TABS["Town"]), trays[kind.button.tray]]
    return in_turn(
        *(click(layout.centre(tab)) for tab in tabs), click(kind.button.click), click(at)
    )


def trading(good, at):
    stall, ware = layout.WARES[good]
    clicks = map(click, (layout.STALLS[stall], ware, at))
    return in_turn(click(layout.DISMISS, RIGHT), chord("m", hold_ms=70), *clicks)


KEYS = [*layout.Hotkey, "left", "up", "d", "s", "ctrl", "alt", "1", "2", "", "é"]
BUTTONS = [layout.TAX_UP, layout.TAX_DOWN, layout.DEMOLISH, *layout.RATIONS.values()]
world = st.tuples(st.integers(300, 1600), st.integers(200, 880))
bar = st.tuples(st.integers(790, 1790), st.integers(880, 1079))
anywhere = st.tuples(st.integers(-5000, 5000), st.integers(-5000, 5000))
gestures = st.one_of(
    st.builds(building, st.sampled_from(MENU), world),
    st.builds(
        trading, st.sampled_from(list(layout.WARES)), st.sampled_from([layout.BUY, layout.SELL])
    ),
    st.builds(click, world | bar | anywhere | st.sampled_from(BUTTONS)),
    st.builds(click, world, st.integers(0, 5)),
    st.builds(chord, st.sampled_from(KEYS), hold_ms=st.integers(0, 900)),
    st.tuples(st.builds(Key, st.sampled_from(KEYS), st.booleans())),
    st.tuples(st.builds(Wheel, st.integers(-3, 3))),
    st.tuples(st.builds(Hold, st.integers(0, 3000))),
)
games = st.lists(gestures, min_size=15, max_size=40).map(lambda parts: sum(parts, ()))


def small_town():
    hands = Hands()
    hands.build(MARKETPLACE)
    hands.build(WOODCUTTER)
    return hands.town


@pytest.fixture(scope="module")
def saved():
    return pickle.dumps(small_town())


def play(town, steps, last_tick=NEVER, cut_ms=10**6, between=lambda town: None):
    """Returns the time that passed."""
    passed = 0
    for step in steps:
        if isinstance(step, Hold):
            for begin in range(0, step.ms, cut_ms):
                passed += town.advance(min(cut_ms, step.ms - begin), last_tick)
        else:
            town.send(step)
        between(town)
    return passed


@settings(max_examples=80)
@given(games, st.integers(7, 400), st.integers(400, 3000))
def test_how_time_is_cut_changes_nothing(saved, steps, cut_ms, last_tick):
    whole, cut = pickle.loads(saved), pickle.loads(saved)
    assert play(whole, steps, last_tick) == play(cut, steps, last_tick, cut_ms)
    assert whole.state_hash() == cut.state_hash()
    assert whole.reading() == cut.reading()


@settings(max_examples=40)
@given(games)
def test_looking_changes_nothing(saved, steps):
    def look(town):
        reading = town.scene().reading
        assert reading.camera.centre in town.survey().area
        assert not (reading.panel and reading.placing)

    watched, unwatched = pickle.loads(saved), pickle.loads(saved)
    play(watched, steps, between=look)
    play(unwatched, steps)
    assert watched.state_hash() == unwatched.state_hash()
    assert watched.reading() == unwatched.reading()


def test_a_video_frame_before_a_click_on_a_store_leaves_the_hash_as_it_is():
    def hash_after(look):
        hands = Hands()
        at = hands.pixel(GRANARY.middle(hands.start.granary))
        hands.point(at)
        look(hands.town)
        hands.wait(60_000)  # the people eat
        hands.click(at)
        assert hands.reading.panel.type == GRANARY.type
        return hands.town.state_hash()

    assert hash_after(lambda town: town.scene()) == hash_after(lambda town: None)


@settings(max_examples=25)
@given(games, st.integers(0, 100))
def test_a_game_pickled_at_any_moment_plays_on_the_same(steps, split):
    town = small_town()
    play(town, steps[:split])
    copy = pickle.loads(pickle.dumps(town))
    play(town, steps[split:])
    play(copy, steps[split:])
    assert town.state_hash() == copy.state_hash()
