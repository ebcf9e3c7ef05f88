"""Real cores, played through the tools."""

import pytest
import trio

from actors.endings import BadInput
from arena.games.retro.profile import SHIPPED
from tests.support.retro import debian_core, dos_program, dosbox_core, efp, game_boy_rom, retro
from tests.support.seat import seated


@pytest.mark.parametrize(("core", "ram"), [("gambatte", 0), ("mgba", 0xC000)])
async def test_a_game_boy_takes_its_joypad_and_plays_the_same_twice(core, ram, tmp_path):
    (tmp_path / "count.toml").write_text(f"[memory.values.count]\nlabel = 'Count'\nat = {ram}")
    rom = game_boy_rom(tmp_path)
    game = retro(core=debian_core(core), content=rom, profile=tmp_path / "count.toml")
    hashes = []
    for _ in range(2):
        async with seated(game) as seat:
            assert not (await seat.call("press", key="b"))["changed"]
            pressed = await seat.call("press", key="a")
            assert (pressed["changed"], pressed["width"], pressed["height"]) == (True, 160, 144)
            picture, state = await seat.device.grab(None), await seat.device.save_state()
            await seat.call("press", key="a")
            assert seat.controls.stats["count"] == 2
            hashes.append(await seat.device.state_hash())
            await seat.device.load_state(state)
            assert (await seat.device.grab(None) == picture).all()
    assert hashes[0] and hashes[0] == hashes[1]


async def test_escape_from_pong_steers_as_its_briefing_says(tmp_path):
    speeds = (
        "x = { label = 'x', at = 0x19, type = 'i16' }\ny = { label = 'y', at = 0x1b, type = 'i16' }"
    )
    (tmp_path / "speed.toml").write_text(f"boot_frames = 90\n[memory.values]\n{speeds}")
    async with seated(retro(**efp() | {"profile": tmp_path / "speed.toml"})) as seat:
        for key, axis, sign in [
            ("left", "x", 1),
            ("right", "x", -1),
            ("up", "y", 1),
            ("down", "y", -1),
        ]:
            before = seat.controls.stats[axis]
            await seat.call("press", key=key, hold=3, settle=0)
            assert (seat.controls.stats[axis] - before) * sign > 0, key


async def test_escaping_in_pong_is_a_milestone():
    async with seated(retro(**efp())) as seat:
        assert seat.controls.stats == {"milestones": 0, "level": 1, "lap": 1}
        await seat.call("press", key="right+up", hold=30)
        assert seat.controls.stats == {"milestones": 1, "level": 2, "lap": 1}


@pytest.mark.optional
async def test_dosbox_pure_offers_no_prompt_once_the_game_has_quit(tmp_path):
    (tmp_path / "QUIT.BAT").write_bytes(b"@pause\r\n")
    menus = []
    for options in ({}, {"dosbox_pure_strict_mode": True}, {"dosbox_pure_strict_mode": False}):
        game = retro(core=dosbox_core(), content=tmp_path / "QUIT.BAT", options=options)
        async with seated(game) as seat:
            await seat.call("press", key="enter")
            await trio.sleep(0.6)  # the core's "press any key" is deaf for a moment of real time
            await seat.call("press", key="enter")
            menus.append((await seat.call("look"))["screen"])
            with pytest.raises(BadInput, match="cannot save"):
                await seat.device.save_state()
    assert menus[0] == menus[1] != menus[2]


@pytest.mark.optional
@pytest.mark.parametrize("clock", ["stepped", pytest.param("free", marks=pytest.mark.realtime)])
async def test_dosbox_pure_runs_a_program_with_the_crpgs_options(clock, tmp_path):
    shipped = (SHIPPED / "jy-crpg" / "profile.toml").read_text(encoding="utf-8")
    (tmp_path / "count.toml").write_text(
        f"fps = 70.086\n{shipped[shipped.index('[options]') : shipped.index('[keys]')]}"
        "[memory]\nsigns = [{ text = 'ARENA-OK', at = 0 }]\n"
        "values.count = { label = 'Count', at = 8 }"
    )
    content = dos_program(tmp_path / "game")
    game = retro(core=dosbox_core(), content=content, profile=tmp_path / "count.toml", clock=clock)
    assert not game.pace.replays
    async with seated(game) as seat:
        assert not (await seat.call("press", key="shift"))["changed"]
        first = await seat.call("press", key="enter")
        assert (first["changed"], first["width"], first["height"]) == (True, 320, 200)
        state = await seat.device.save_state()
        await seat.call("move", direction="kp3", steps=3)
        assert seat.controls.stats["count"] == 4

        with pytest.raises(BadInput, match="damaged"):
            await seat.device.load_state(state[:-100])
        await seat.device.load_state(state)
        assert (await seat.call("look"))["screen"] == first["screen"]
        await seat.call("press", key="y")
        assert seat.controls.stats["count"] == 2
    assert sorted(file.name for file in content.parent.iterdir()) == ["COUNT.COM", "PLAY.BAT"]
