"""A stream gives the same events however its server spells it and its network cuts it."""

import itertools

import pytest

from actors.model.wire.sse import EventSplitter

STREAM = (
    'data: {"a":"金\u2028庸"}\n\n: ping\n\nevent: delta\nid: 7\ndata:one\ndata:  two\n\n\n'
    "data: [DONE]\n\n"
)
EVENTS = ['{"a":"金\u2028庸"}', "one\n two", "[DONE]"]


def events_in(*chunks):
    splitter = EventSplitter()
    return [event for chunk in (*filter(None, chunks), b"") for event in splitter.feed(chunk)]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_a_stream_may_be_cut_at_any_two_places(encoding, line_end):
    data = STREAM.replace("\n", line_end).encode(encoding)
    for first, second in itertools.combinations(range(len(data)), 2):
        assert events_in(data[:first], data[first:second], data[second:]) == EVENTS


def test_an_event_comes_as_soon_as_it_has_ended():
    assert EventSplitter().feed(b"data: 1\r\n\r\ndata: 2\r\n") == ["1"]


@pytest.mark.parametrize("cut_short", [b"data: [DO", b"data: [DONE]\n"])
def test_an_event_that_never_ended_is_not_given(cut_short):
    assert events_in(b"data: 1\n\n", cut_short) == ["1"]


def test_bytes_that_are_not_text_are_replaced():
    assert events_in(b"data: a\xffb\n\n") == ["a\ufffdb"]


@pytest.mark.timeout(60)  # joining them all again for each piece would take an hour
def test_a_long_line_in_small_pieces_is_read_in_one_pass():
    (event,) = events_in(b"data: ", *[b"x" * 100] * 400_000, b"\n\n")
    assert len(event) == 40_000_000
