import itertools

from hypothesis import given
from hypothesis import strategies as st

from tools.keys.screen import Frame, Screen
from tools.keys.settle import Settling


def frame(glyph):
    return Frame(ord(glyph), dark=glyph in "#%")


def endless(film):
    return map(frame, itertools.chain(film, itertools.repeat(film[-1])))


def settled(film, baseline=".", react=30, stable=9, most=120):
    """Each letter is a frame, and the last stays. Gives `changed` and the frames that it took."""
    settling, frames = Settling(frame(baseline), react, stable, most), endless(film)
    while not settling.done:
        settling.see(next(frames))
    return settling.changed, settling.frames


def test_no_reaction_is_given_up_after_react():
    assert settled(".") == (False, 30)


def test_a_change_must_repeat_stable_times():
    assert settled("a") == (True, 10)


def test_at_least_six_frames_pass():
    assert settled("a", stable=1) == (True, 6)


def test_typewriter_text_is_read_to_its_end():
    typed = "".join(glyph * 8 for glyph in "abcdefg")
    assert settled(typed) == (True, 49 + 9)
    assert settled(typed, stable=6) == (True, 7)  # which is why the default is no smaller


def test_a_late_reaction_is_caught_up_to_the_last_frame_allowed():
    assert settled("." * 29 + "a") == (True, 39)
    assert settled("." * 30 + "a") == (False, 30)


def test_without_react_a_still_screen_counts_as_changed():
    assert settled(".", react=0) == (True, 10)


def test_a_looping_animation_ends_when_it_comes_round():
    assert settled("aaaabbbbcccc" * 20) == (True, 13)
    assert settled("ab" * 100) == (True, 11)


def test_a_screen_that_never_rests_ends_at_the_limit():
    restless = "".join(map(chr, range(1000, 1400)))
    assert settled(restless) == (True, 120)
    assert settled(restless, most=1) == (True, 39)


def test_a_fade_through_black_ends_on_the_new_scene():
    assert settled("abc" + "#" * 50 + "cbaz") == (True, 57 + 9)


def test_a_long_load_may_outlast_the_limit_but_not_for_ever():
    assert settled("#" * 200 + "z") == (True, 210)
    assert settled("#") == (True, 360)


def test_a_game_that_is_dark_anyway_is_not_taken_for_a_fade():
    assert settled("%", baseline="#") == (True, 10)


@given(
    st.lists(st.tuples(st.sampled_from(".ab#"), st.integers(1, 12)), min_size=1),
    st.integers(0, 20),
    st.integers(1, 12),
    st.integers(1, 40),
)
def test_frames_run_in_one_go_never_pass_the_end(runs, react, stable, most):
    settling = Settling(frame("."), react, stable, most)
    frames = endless("".join(glyph * length for glyph, length in runs))
    while not settling.done:
        for _ in range(settling.least_to_go):
            assert not settling.done
            settling.see(next(frames))


def test_a_reading_gives_the_frames_since_an_earlier_one():
    screen = Screen(10, 3, 1, 1, tuple(map(frame, "abc")))
    assert [len(screen.since(tick)) for tick in (10, 9, 7, 0)] == [0, 1, 3, 3]
    assert screen.since(9) == (frame("c"),)
