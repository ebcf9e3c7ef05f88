import errno
import itertools
import shutil

import attrs
import pytest
import trio

from actors import events
from actors.endings import Cause, Outcome
from actors.episode import Episode, replay
from actors.journal.files import EVENTS, REPLAY, JournalFiles, read_entries
from actors.model.events import Replied
from tests.support.episodes import (
    ANSWERS,
    BEGIN,
    PRESS,
    SILENT,
    WAIT_OUT,
    Played,
    calls,
    past_in,
    play,
    saying,
)
from tests.support.provider import Answer, Fault, Provider, endpoint
from tests.support.toy import Toy, ToyDesk, toy_game
from tools.notes import Notes, Page

NOTE = ("notebook_write", {"revision": 0, "text": "remember"})
GAME = [
    SILENT,
    BEGIN,
    calls(("press", {}), NOTE, ("wait", {"seconds": 20})),
    Answer("Too long", cut_off=True),
    SILENT,
    calls(("notebook_read", {}), ("press", {"by_pixel": True})),
    WAIT_OUT,
    PRESS,
    ANSWERS,
]


def recorded(folder, kind):
    return [entry.event for entry in read_entries(folder) if isinstance(entry.event, kind)]


async def test_resumed_from_any_line_a_run_ends_the_same_and_buys_no_reply_twice(
    mock_time, tmp_path
):
    whole = tmp_path / "whole"
    whole.mkdir()
    unbroken = await play(toy_game(), saying(*GAME), whole, interview=True)
    assert unbroken.all(events.InterviewEnded) == [events.InterviewEnded("completed")]
    lines = (whole / EVENTS).read_bytes().splitlines(keepends=True)
    moves = (whole / REPLAY).read_bytes()
    for kept in range(1, len(lines)):
        cut = shutil.copytree(whole, tmp_path / str(kept))
        (cut / EVENTS).write_bytes(b"".join(lines[:kept]) + lines[kept][:25])
        if kept % 2 and not recorded(cut, events.FinalObservation):
            (cut / REPLAY).write_bytes(moves[: len(moves) * kept // len(lines) // 3])
        paid = len(recorded(cut, Replied))
        resumed = await play(toy_game(), saying(*GAME[paid:]), cut, interview=True)
        assert resumed.provider.count == len(GAME) - paid, kept
        assert not resumed.provider.refusals
        assert recorded(cut, events.FinalObservation) == [unbroken.result]
        assert recorded(cut, events.InterviewEnded) == [events.InterviewEnded("completed")]
        assert (cut / REPLAY).read_bytes() == moves
        again = Episode(game=toy_game(), past=past_in(cut, None), source=None)
        assert await replay(again) is None


async def test_a_resumed_run_sends_the_very_request_that_was_cut_short(mock_time, tmp_path):
    refused = Provider(saying(*GAME), faults={5: Fault(status=401)})
    first = await play(toy_game(), refused, tmp_path, wall_seconds=6000)
    assert first.ending.cause is Cause.PROVIDER_REFUSED
    second = await play(toy_game(), saying(*GAME[5:]), tmp_path, wall_seconds=600)
    assert second.provider.requests[0].raw == refused.requests[-1].raw


async def test_a_game_that_does_not_replay_is_rejoined_and_no_call_runs_twice(mock_time, tmp_path):
    toy, reply = Toy(), calls(NOTE, ("press", {"hold_ms": 9000}), ("press", {}))
    async with trio.open_nursery() as nursery:
        nursery.start_soon(play, toy_game(toy), saying(BEGIN, reply), tmp_path)
        while not toy.presses:
            await trio.sleep(0.5)
        nursery.cancel_scope.cancel()
    assert toy.paused
    played = await play(toy_game(toy), saying(calls(("notebook_read", {}))), tmp_path)
    assert not played.provider.refusals
    assert "interrupted" in played.results[0]
    assert "remember" in played.results[2]
    assert (played.ending.outcome, toy.presses) == (Outcome.VALID, 2)
    assert 3000 <= toy.tick == played.result.at.tick <= 3001


async def test_the_wall_limit_stops_a_run_between_requests_and_it_can_go_on(mock_time, tmp_path):
    slow = Provider(saying(BEGIN, then=PRESS), faults=lambda *_: Fault("slow", seconds=100))
    first = await play(toy_game(), slow, tmp_path, wall_seconds=250)
    assert (first.ending.cause, first.result, slow.count) == (Cause.WALL_LIMIT, None, 3)
    second = await play(toy_game(), saying(), tmp_path)
    assert second.result.stats == {"presses": 2}


async def test_a_full_disk_stops_the_run_before_another_request(mock_time, tmp_path, monkeypatch):
    add_event, count = JournalFiles.add_event, itertools.count()

    def filling(self, line, pictures):
        if next(count) >= 12:
            raise OSError(errno.ENOSPC, "No space left on device")
        add_event(self, line, pictures)

    with monkeypatch.context() as patch:
        patch.setattr(JournalFiles, "add_event", filling)
        first = await play(toy_game(), saying(BEGIN, then=PRESS), tmp_path)
    assert (first.ending.cause, first.result) == (Cause.DISK, None)
    assert first.events[-1].ending == first.ending
    assert first.provider.count == len(recorded(tmp_path, Replied)) == 2
    assert (await play(toy_game(), saying(), tmp_path)).result.stats == {"presses": 1}


async def test_a_fault_in_our_own_code_is_never_a_score(mock_time):
    class Broken(ToyDesk):
        def notice(self, at, reading):
            assert at.tick < 100, "a slip"

    played = await play(attrs.evolve(toy_game(), desk=Broken), saying(BEGIN))
    assert (played.ending.cause, played.result) == (Cause.HARNESS_ERROR, None)
    assert "in notice" in played.all(events.Remark)[0].text


async def test_no_file_holds_the_key_even_if_the_model_says_it(mock_time, tmp_path):
    key = 'sk-test-"0123456789abcdef'
    leak = Answer(f"It is {key}", (("notebook_write", {"revision": 0, "text": key}),))
    played = await play(toy_game(), saying(BEGIN, leak), tmp_path, source=endpoint(key=key))
    assert "0123456789abcdef" not in repr([event for event in played.events if event.kept])
    assert not any(b"0123456789abcdef" in file.read_bytes() for file in tmp_path.rglob("*.*"))
    assert await replay(Episode(game=toy_game(), past=past_in(tmp_path, None), source=None)) is None


async def test_the_interview_begins_once_the_score_is_on_disk_and_refuses_tools(
    mock_time, tmp_path
):
    def brain(request):
        if len(request.replies) < 2:
            return (BEGIN, WAIT_OUT)[len(request.replies)]
        assert recorded(tmp_path, events.FinalObservation)
        return PRESS

    played = await play(toy_game(), brain, tmp_path, interview=True)
    assert played.provider.count == 2 + 3
    assert played.all(events.InterviewEnded)[0].status == "failed"
    assert (played.ending.outcome, played.result.stats) == (Outcome.VALID, {"presses": 0})


async def test_a_run_stopped_in_its_interview_keeps_its_score(mock_time):
    played = Played(Provider(saying(BEGIN), faults={2: Fault("slow", seconds=100)}))
    with trio.move_on_after(50):
        await play(toy_game(), None, played=played, interview=True)
    assert played.result.score is not None
    assert played.all(events.InterviewEnded) == [events.InterviewEnded("stopped")]


@pytest.mark.parametrize(
    ("rewrites", "playbook"),
    [
        ([Answer("New")], Page(4, "New")),
        ([PRESS, Answer("New")], Page(4, "New")),
        ([PRESS, PRESS], Page(3, "Old")),
        ([Answer("é" * 4097)], Page(3, "Old")),
    ],
)
async def test_the_playbook_is_rewritten_after_the_game_or_else_kept(mock_time, rewrites, playbook):
    game = toy_game()
    past = past_in(None, game, notes=Notes(playbook=Page(3, "Old")))
    played = await play(game, saying(BEGIN, WAIT_OUT, *rewrites), past=past)
    assert b"Old" in played.provider.requests[0].raw
    assert played.all(events.NotesChanged) == [events.NotesChanged(Notes(playbook=playbook), True)]
