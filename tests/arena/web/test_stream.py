"""Tiles, the recording's bounds, and viewers that cannot keep up."""

import base64
import zlib

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from arena.web.stream import audience, recording
from arena.web.stream.audience import Viewer
from arena.web.stream.recording import Recording
from arena.web.stream.tiles import Update, update_between
from tests.support.serving import Canvas

KEYFRAME, DELTA = Update(True, b"key"), Update(False, b"delta")


@settings(max_examples=50)
@given(st.lists(st.tuples(st.sampled_from([(1, 1), (10, 16), (37, 51)]), st.integers(0, 99))))
def test_a_viewer_sees_every_picture_exactly_whatever_its_size(steps):
    canvas, old = Canvas(), None
    for size, seed in steps:
        random = np.random.default_rng(seed)
        new = random.integers(0, 256, (*size, 4), np.uint8)
        if old is not None and old.shape == new.shape:
            new = np.where(random.random((*size, 1)) < 0.01, new, old)
        if update := update_between(old, new):
            canvas.paint(update.data)
        assert np.array_equal(canvas.pixels, new[..., 2::-1])
        old = new


def test_only_changed_tiles_are_sent_and_the_unused_byte_is_no_change():
    old = np.zeros((200, 320, 4), np.uint8)
    new = old.copy()
    new[..., 3] = 255
    assert update_between(old, new) is None
    new[15, 40, 0] = 1
    assert len(zlib.decompress(update_between(None, new).data)) == 192_813
    raw = zlib.decompress(update_between(old, new).data)
    assert (len(raw), raw[0], raw[13:15]) == (13 + 2 + 480, 0, bytes([22, 0]))


@settings(max_examples=15)
@given(st.integers(-60, 60), st.integers(-60, 60), st.sampled_from([(400, 640), (397, 633)]))
def test_a_scroll_under_a_fixed_bar_sends_little_more_than_what_came_into_view(right, down, size):
    height, width = size
    land = np.random.default_rng(0).integers(0, 256, (520, 760, 4), np.uint8)
    old, new = (
        land[60 - y :, 60 - x :][:height, :width].copy() for x, y in ((0, 0), (right, down))
    )
    new[-50:], new[0, 0, 0] = old[-50:], ~old[0, 0, 0]
    canvas = Canvas()
    canvas.paint(update_between(None, old).data)
    sent = canvas.paint(update_between(old, new, may_scroll=True).data)
    assert np.array_equal(canvas.pixels, new[..., 2::-1])
    assert sent <= 40 * (abs(down) // 10 + 3) + 40 * (abs(right) // 16 + 3)


async def test_a_viewer_that_has_not_asked_for_scrolls_gets_a_keyframe_in_place_of_one():
    plain, asked = Viewer(sees_figures=True), Viewer(sees_figures=True, takes_scrolls=True)
    for viewer in (plain, asked):
        for update in (KEYFRAME, Update(False, b"scroll", scrolls=True), DELTA):
            viewer.show(update)
        await viewer.next_message()
    assert plain.ready_for_keyframe
    assert await asked.next_message() == b"scroll"


def film(tape, seconds, delta=DELTA):
    for second in seconds:
        tape.add(second, KEYFRAME if tape.wants_keyframe(second) or not second else delta)


def test_an_idle_hour_keeps_only_its_end_and_goes_on_from_a_keyframe():
    tape = Recording(0)
    film(tape, range(100))
    tape.add(100, {"key": "a", "down": True})
    film(tape, range(101, 3700))
    kept = tape.as_json()
    times = [event["t"] for event in kept["events"]]
    assert times == sorted(times) and kept["duration"] < 200
    key = next(index for index, event in enumerate(kept["events"]) if "key" in event)
    assert [event.get("k") for event in kept["events"][key + 1 : key + 5]] == [None] * 3 + [1]


def test_a_busy_recording_stays_within_its_bytes_and_starts_on_a_keyframe():
    tape, large = Recording(0), Update(False, bytes(2**20))
    for second in range(100):
        film(tape, [second], large)
        tape.add(second, {"act": "press"})
    kept = tape.as_json()
    assert 2**20 < kept["bytes"] <= recording.MOST_BYTES
    assert base64.b64decode(kept["events"][0]["d"]) == KEYFRAME.data


async def test_a_slow_viewer_skips_to_a_keyframe_and_is_never_shown_a_gap():
    viewer = Viewer(sees_figures=True)
    for update in (DELTA, KEYFRAME, *[DELTA] * 100):
        viewer.show(update)
    shown = [await viewer.next_message() for _ in range(audience.MOST_FRAMES_WAITING)]
    assert shown[0] == KEYFRAME.data and viewer.ready_for_keyframe
    viewer.show(DELTA)
    viewer.show(KEYFRAME)
    assert await viewer.next_message() == KEYFRAME.data


async def test_a_viewer_that_reads_nothing_is_dropped():
    viewer = Viewer(sees_figures=True)
    for _ in range(audience.MOST_MESSAGES_WAITING + 1):
        assert not viewer.dropped.cancel_called
        viewer.tell({"t": "log"})
    assert viewer.dropped.cancel_called
