"""Profiles, guest memory, states and the pipe to a core, each with something made wrong."""

import contextlib
import io
import json
import random
import subprocess
import sys
import tomllib
import tracemalloc
import zipfile
from pathlib import Path

import pytest

from actors.endings import BadInput
from arena.games.retro import profile, states
from arena.games.retro.host import messages
from arena.games.retro.host.watch import Watch
from scorer.milestones import Chart, Progress, Sign, Slots, Value, figures, report
from tests.support.mutating import WRONG, places_in, with_value
from tests.support.retro import jin_yong_memory

STATE = states.State(
    states.Label(core="c", content_sha256="0", progress=Progress({"a": 1}, {"a": 0}, {"m": 5})),
    b"machine",
    {"saves/x": b"saved"},
)


def watched(chart, *memories):
    """The figures after two frames of each memory."""
    memory = {}
    watch = Watch(chart, Progress(), lambda: memory)
    for tick, frame in enumerate(frame for frame in memories for _ in range(2)):
        memory[0] = memoryview(frame)
        watch.look(tick * 60)
    json.dumps(report(chart, watch.progress))
    return figures(chart, watch.progress)


@pytest.mark.parametrize("name", ["efp", "jy-crpg"])
def test_a_profile_with_a_wrong_value_is_refused_or_can_be_watched(
    name, monkeypatch, rounds=300, seed=0
):
    good = tomllib.loads((profile.SHIPPED / name / "profile.toml").read_text(encoding="utf-8"))
    dice, places, taken = random.Random(seed), list(places_in(good)), 0
    for _ in range(rounds):
        wrong = dice.choice((*WRONG, 2**31, -(2**31), 10_000, "utf-16", "hex"))
        tables = with_value(good, dice.choice(places), wrong)
        monkeypatch.setattr(profile, "read_tables", lambda path, tables=tables: tables)
        with contextlib.suppress(BadInput):
            chart = profile.load(Path(name)).memory
            watched(chart, jin_yong_memory(), dice.randbytes(3000), b"")
            taken += 1
    assert 0 < taken < rounds


def test_a_chart_that_would_take_longer_than_a_frame_is_refused():
    wide = Value("x", slots=(Slots(0, 1, 10_000, 2),) * 6)
    assert "100,000 numbers" in " ".join(Chart(values={"x": wide}).faults())
    many = {str(number): Value("x", at=0) for number in range(1001)}
    assert "1,000 values" in " ".join(Chart(values=many).faults())


def test_memory_that_is_full_of_the_first_sign_is_given_up_quickly(monkeypatch):
    chart, tries = profile.load(Path("jy-crpg")).memory, []
    monkeypatch.setattr(Chart, "window", lambda *arguments: tries.append(arguments))
    assert chart.locate({0: memoryview("程靈素".encode("big5") * 100_000)}) is None
    assert len(tries) <= 10_000


def test_a_sign_is_not_found_at_the_far_end_of_memory():
    chart = Chart((Sign("A", 0), Sign("B", -3)), values={"x": Value("x", at=1)})
    assert watched(chart, b"B..A7")["x"] == ord("7")
    assert watched(chart, b"A7.B..")["x"] is None


def state_with(listed, machine=b"machine", compression=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", compression) as archive:
        for name, data in (("machine", machine), ("state.json", json.dumps(listed)), ("file0", "")):
            archive.writestr(name, data)
    return buffer.getvalue()


def listing():
    return json.loads(zipfile.ZipFile(io.BytesIO(states.packed(STATE))).read("state.json"))


def test_a_state_with_a_wrong_value_is_refused_or_can_be_laid_out(tmp_path):
    good = listing()
    for listed in (*WRONG[1:], *(with_value(good, at, x) for at in places_in(good) for x in WRONG)):
        with contextlib.suppress(BadInput):
            for name in states.unpacked(state_with(listed)).files:
                assert (tmp_path / name).resolve().is_relative_to(tmp_path.resolve())


@pytest.mark.parametrize("name", ["\ud800", ".. /x", "saves/com1.sav", "a/.../x"])
def test_a_file_name_that_windows_would_misread_is_refused(name, monkeypatch):
    state = state_with(listing() | {"files": [name]})
    with monkeypatch.context() as patch, pytest.raises(BadInput):
        patch.setattr(sys, "platform", "win32")
        states.unpacked(state)


@pytest.mark.parametrize("compression", [zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2])
def test_a_state_that_lies_about_its_size_is_not_unpacked(compression):
    size = 20_000_000
    bomb = state_with(listing(), bytes(size), compression)
    bomb = bomb.replace(size.to_bytes(4, "little"), (10).to_bytes(4, "little"))
    tracemalloc.start()
    try:
        with pytest.raises(BadInput, match="damaged"):
            states.unpacked(bomb)
        assert tracemalloc.get_traced_memory()[1] < size / 4
    finally:
        tracemalloc.stop()


def test_messages_arrive_whole_however_the_pipe_cuts_them():
    sent = [messages.RunTo(5), messages.SetKey(13, True), messages.Save()]
    stream, inflow, received = b"".join(map(messages.encoded, sent)), messages.Inflow(), []
    for byte in stream:
        inflow.add(bytes([byte]))
        received += iter(inflow.take, None)
    assert received == sent


def test_no_damaged_message_is_unpickled_or_waited_for():
    good = messages.encoded(messages.RunTo(5))
    for index in range(len(good)):
        for bits in (0x01, 0x80, 0xFF):
            inflow = messages.Inflow()
            inflow.add(good[:index] + bytes([good[index] ^ bits]) + good[index + 1 :])
            with pytest.raises(messages.Garbled):
                inflow.take()


@pytest.mark.parametrize("cut", [slice(-3), slice(3, None)], ids=["half", "garbage"])
def test_a_cores_process_that_gets_no_whole_request_ends_and_clears_up(tmp_path, cut):
    (scratch := tmp_path / "scratch").mkdir()
    (scratch / messages.PICTURE_FILE).write_bytes(bytes(4096))
    command = [sys.executable, "-m", "arena.games.retro.host", scratch]
    request = messages.encoded(messages.RunTo(5))[cut]
    subprocess.run(command, input=request, timeout=60, check=True)
    assert not scratch.exists()
