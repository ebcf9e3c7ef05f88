import os
import signal
import struct
import subprocess
import sys
import tempfile
import time

import attrs
import psutil
import pytest
import trio

from actors.endings import BadInput, Cause, Ended
from actors.game import Saves, Sounds, SteppedDevice
from actors.keeper import STATE_FILE, Keeper
from actors.player.outside import Outsider
from arena.games.retro import states
from arena.games.retro.host import process
from arena.games.retro.profile import SHIPPED
from tests.support.retro import jin_yong_memory, retro
from tests.support.seat import seated
from tools.inputs import Key, Move

FAR = 10**9


def opened(table):
    return retro(**table).open(None, None)


async def tap(device, *names):
    for name in names:
        await device.send(Key(name, True))
        await device.advance(50, FAR)
        await device.send(Key(name, False))
        await device.advance(50, FAR)


async def values(device):
    return (await device.read()).reading.progress.values


@pytest.mark.parametrize("pixel_format", [8888, 565, 1555])
async def test_every_pixel_format_gives_the_same_picture_whatever_lies_between(mock, pixel_format):
    async with opened(mock | {"options": {"test_format": pixel_format}}) as device:
        await tap(device, "t")
        await device.advance(1000, FAR)
        pixels = await device.grab(None)
        assert pixels.shape == (40, 64, 4)
        assert (pixels[0, :10, :3] == (255, 0, 0)).all()
        assert (pixels[1:, :, :3] == (0, 255, 255)).all()
        assert (await device.read()).reading.changes == 11


async def test_the_picture_follows_a_change_of_size_and_belongs_to_the_caller(mock):
    async with opened(mock) as device:
        assert all(isinstance(device, kind) for kind in (SteppedDevice, Saves, Sounds))
        (await device.grab(None)).fill(7)
        assert (await device.grab(None))[0, 0, 1] == 255
        await tap(device, "r")
        assert (await device.grab(None)).shape == (20, 32, 4)
        assert (await device.grab(96)).shape == (60, 96, 4)


async def test_how_time_is_cut_up_changes_nothing(mock):
    mock["profile"].write_text("fps = 70.086\nreplays = true")
    ends = []
    for spans in ([3000], [1, 13, 14, 15, 957, 2000]):
        async with opened(mock) as device:
            await device.send(Key("t", True))
            passed = [await device.advance(span, 100) for span in spans]
            ends.append((sum(passed), (await device.read()).tick, await device.state_hash()))
            await tap(device, "p")
            assert await device.state_hash() != ends[-1][2]
    assert ends[0] == ends[1] and ends[0][:2] == (1427, 100)


async def test_sound_is_drained_once_and_only_a_second_is_kept(mock):
    async with opened(mock) as device:
        await device.advance(100, FAR)
        sound = await device.drain_sound()
        assert (sound.rate, len(sound.pcm)) == (6000, 6 * 100 * 4)
        assert struct.unpack_from("<hh", sound.pcm) == (1000, -1000)
        assert not (await device.drain_sound()).pcm
        await device.advance(5000, FAR)
        assert len((await device.drain_sound()).pcm) == 6000 * 4


@pytest.mark.parametrize("fps", ["nan", "-1", "inf", "1e-9"])
async def test_a_core_whose_rates_make_no_sense_runs_at_sixty_without_sound(mock, fps):
    async with opened(mock | {"options": {"test_fps": fps}}) as device:
        await device.advance(1000, FAR)
        assert (await device.read()).tick == 60 and not (await device.drain_sound()).pcm


async def test_input_that_the_machine_lacks_does_nothing(mock):
    async with opened(mock) as device:
        await device.send(Move(1, 1))
        await tap(device, "start", "p")
        assert (await values(device))["poked"] == 1


async def test_a_state_brings_back_the_game_and_its_milestones_with_no_key_stuck(mock):
    async with opened(mock) as device:
        await tap(device, "p", "p")
        await device.send(Key("k", True))
        state = await device.save_state()
        await tap(device, "p")
        await device.send(Key("k", True))
        await device.reset()
        assert (await values(device))["poked"] == 0
        assert not (await device.read()).reading.progress.reached
        await device.load_state(state)
        await device.advance(100, FAR)
        sample = await device.read()
        assert sample.reading.progress.values == {"held": 0, "written": 0, "poked": 2}
        assert (sample.reading.progress.reached, sample.tick) == ({"twice": 8}, 24)


async def test_a_persons_game_is_kept_but_never_while_a_key_is_down(mock, tmp_path):
    async with seated(retro(**mock)) as seat:
        seat.runner.keeper = Keeper(seat.device, tmp_path, seat.controls.journal)
        person = Outsider(seat.runner)
        await person.by_hand([Key("p", True)])
        await seat.controls.hold(100)
        await person.by_hand([])
        assert not (tmp_path / STATE_FILE).exists()
        await person.hands_off()
    assert states.read_state(tmp_path / STATE_FILE).label.progress.values["poked"] == 1


async def test_a_start_state_is_where_play_and_every_reset_begin(mock, tmp_path):
    async with opened(mock) as device:
        await tap(device, "p")
        (tmp_path / "start").write_bytes(await device.save_state())
    async with opened(mock | {"start_state": tmp_path / "start"}) as device:
        await tap(device, "p")
        assert (await values(device))["poked"] == 2
        await device.reset()
        assert (await device.read()).reading.progress.first["poked"] == 1


async def test_a_bad_state_is_refused_and_nothing_is_lost(mock):
    async with opened(mock) as device:
        good = await device.save_state()
        state = states.unpacked(good)

        def but(**changes):
            return states.packed(attrs.evolve(state, **changes))

        await tap(device, "p")
        for bad, problem in [
            (b"", "damaged"),
            (good[:-30], "damaged"),
            (but(machine=b"not the core's"), "does not take this state"),
            (but(machine=b"BOOM"), "stopped"),
            (but(label=attrs.evolve(state.label, core="Test core 0")), "only Test core 0"),
            (but(label=attrs.evolve(state.label, content_sha256="0")), "another game"),
            (but(label=attrs.evolve(state.label, format=2)), "format 2"),
            (but(files={"../x": b""}), "outside"),
            (but(files={"C:x": b""}), "outside"),
        ]:
            with pytest.raises(BadInput, match=problem):
                await device.load_state(bad)
        await tap(device, "p")
        assert (await values(device))["poked"] == 2


async def test_no_flipped_byte_makes_another_state(mock):
    async with opened(mock) as device:
        await tap(device, "w")
        good = await device.save_state()
    for index in range(len(good)):
        for bits in (0x01, 0x08, 0xFF):
            flipped = bytearray(good)
            flipped[index] ^= bits
            try:
                assert states.unpacked(bytes(flipped)) == states.unpacked(good)
            except BadInput as error:
                assert "damaged" in str(error)


async def test_a_games_own_saves_go_to_a_copy_and_travel_with_a_state(mock):
    content = mock["content"].rename(mock["content"].with_name("PLAY.BAT"))
    (content.parent / "theirs").write_text("ab")
    (content.parent / "PLAY.BAT.sav").symlink_to(content.parent / "theirs")
    async with opened(mock | {"content": content}) as device:
        await tap(device, "w")
        state = await device.save_state()
        await tap(device, "w")
        await device.load_state(state)
        await device.advance(50, FAR)
        assert (await values(device))["written"] == 4  # a load takes no later save away
    async with opened(mock | {"content": content}) as device:
        assert (await values(device))["written"] == 2
        await device.load_state(state)
        assert (await values(device))["written"] == 3
    assert (content.parent / "theirs").read_text() == "ab"
    assert len(list(content.parent.iterdir())) == 3


async def test_the_shipped_chart_is_read_from_a_cores_live_memory(mock, tmp_path):
    shipped = (SHIPPED / "jy-crpg" / "profile.toml").read_text(encoding="utf-8")
    mock["profile"].write_text(shipped[shipped.index("[memory]") :], encoding="utf-8")
    memory = bytearray(jin_yong_memory(before=1200).ljust(4096, b"\0"))
    struct.pack_into("<H", memory, 0, 1200 + 30)  # `p` raises the level
    mock["content"].write_bytes(memory)
    async with opened(mock) as device:
        await tap(device, "p")
        assert (await device.read()).reading.progress.reached == {"level_2": 2}


@pytest.mark.parametrize(
    ("key", "reason"),
    [
        ("c", "Aborted.*about to crash"),
        ("h", "hung"),
        ("q", "has quit"),
        ("g", "no reply.*garbage"),
    ],
)
async def test_a_core_that_fails_loses_the_game_and_leaves_nothing_behind(
    mock, key, reason, monkeypatch, tmp_path
):
    (tmp_path / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "scratch"))
    others = set(psutil.Process().children())
    async with opened(mock) as device:
        if key == "h":
            monkeypatch.setattr(process, "HANG_SECONDS", 0.3)
        for _ in range(2):
            with pytest.raises(Ended, match=reason) as ended:
                await tap(device, key)
            assert ended.value.ending.cause is Cause.GAME_LOST
    assert set(psutil.Process().children()) <= others
    assert not list((tmp_path / "scratch").iterdir())


async def test_a_cancelled_call_does_not_get_the_next_ones_answer(mock):
    async with opened(mock) as device:
        for ms in range(20):
            with trio.move_on_after(ms / 10_000):
                await device.advance(1000, FAR)
            assert (await device.drain_sound()).rate == 6000


def test_a_hung_core_does_not_outlive_a_harness_that_is_killed(mock, tmp_path):
    script = f"""
import trio
from tests.support.retro import retro
from tools.inputs import Key

async def main():
    game = retro(core={str(mock["core"])!r}, content={str(mock["content"])!r})
    async with game.open(None, None) as device:
        print(flush=True)
        await device.send(Key("h", True))

trio.run(main)
"""
    (scratch := tmp_path / "scratch").mkdir()
    with subprocess.Popen(
        [sys.executable, "-c", script],
        stdout=subprocess.PIPE,
        env=os.environ | {"TMPDIR": str(scratch)},
    ) as harness:
        harness.stdout.readline()
        (core,) = psutil.Process(harness.pid).children()
        harness.send_signal(signal.SIGKILL)
    deadline = time.monotonic() + 60
    while core.is_running() and time.monotonic() < deadline:
        try:
            if core.status() == psutil.STATUS_ZOMBIE:
                break
        except psutil.NoSuchProcess:
            break
        time.sleep(0.01)
    assert time.monotonic() < deadline and not list(scratch.iterdir())
