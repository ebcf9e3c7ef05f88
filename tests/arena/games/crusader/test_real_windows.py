"""The command line against the stand-in in a real window, on the real clock.

The runs mostly wait, so they are started together, each on a screen of its own.
"""

import json
import signal
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import trio
from PIL import Image

from arena.games.crusader.screen import Screen
from tests.standin import machines
from tests.standin.machines import eventually, server
from tests.support.commands import invoke
from tools.inputs import Key

pytestmark = pytest.mark.realtime

SET_UPS = {
    "wine": (machines.xvfb, machines.windows, 1920, 60),
    "xorg": (machines.xorg, machines.proton, 2560, 60),
    "xwayland": (machines.xwayland, machines.proton, 1920, 10),
}


def finish(process):
    out, err = process.communicate(timeout=500)
    assert "Traceback" not in err, err
    return json.loads(out)


def play(root, screen, system, width, seconds):
    with screen(width) as display, system(root, display, width) as machine:
        before = machine.installed.saved()
        result = finish(machine.start("episode", machine.config(f"seconds = {seconds}"), "--json"))
        return result, before, machine.installed.saved(), next((root / "runs").iterdir())


def has_played_a_turn(root):
    return any(b"turn_end" in path.read_bytes() for path in root.glob("runs/*/events.jsonl"))


def crash(root):
    with machines.xorg(1280) as display, machines.proton(root, display, 1280) as machine:
        process = machine.start("episode", machine.config(), "--json")
        eventually(lambda: has_played_a_turn(root))
        (root / "faults.json").write_text('{"dead": true}', encoding="utf-8")
        return finish(process)


@pytest.fixture(scope="module")
def episodes(tmp_path_factory):
    with ThreadPoolExecutor(len(SET_UPS) + 1) as pool:
        yield {
            name: pool.submit(play, tmp_path_factory.mktemp(name), *set_up)
            for name, set_up in SET_UPS.items()
        } | {"crash": pool.submit(crash, tmp_path_factory.mktemp("crash"))}


@pytest.mark.parametrize("name", SET_UPS)
def test_the_reference_plays_from_launch_to_a_final_reading_that_is_the_games_own(episodes, name):
    result, before, saves, folder = episodes[name].result()
    seconds = SET_UPS[name][-1]
    assert result["outcome"] == "valid" and result["ticks"] >= 30 * seconds, result
    own = json.loads(saves.pop("arena oasis 001.sav"))
    for figure in ("net_worth", "population", "popularity"):
        assert result[figure] == own[figure]
    assert own["paused"] and saves == before
    assert own["zoom"] < 1  # by the user's own key for it, which on Windows is an extended one
    with Image.open(folder / "final-overview.jpg") as overview:
        red, green, blue = overview.resize((1, 1)).getpixel((0, 0))
        assert overview.size == (1280, 720) and min(red, green) > blue + 10  # sand
    assert (folder / "video.mp4").stat().st_size > 10_000


def test_a_game_that_dies_ends_the_attempt_without_a_score(episodes):
    result = episodes["crash"].result()
    assert (result["outcome"], result["cause"]) == ("infrastructure", "game_lost")
    assert result["score"] is None


def test_town_runs_on_windows_and_is_resumed_after_ctrl_c(tmp_path):
    root = tmp_path / "Zoë's 城"
    root.mkdir()
    (root / "town.toml").write_text(
        '[game]\nseconds = 120\n[model]\nid = "reference"\n', encoding="utf-8-sig"
    )
    with machines.xvfb(1280) as display, machines.windows(root, display) as machine:
        process = machine.start("episode", "town.toml", "--json")
        eventually(lambda: has_played_a_turn(root))
        process.send_signal(signal.SIGINT)  # which Wine delivers as Ctrl-C
        stopped = finish(process)
        assert (process.returncode, stopped["outcome"]) == (3, "stopped")
        assert stopped["run_dir"].startswith(machines.windows_path(root))
        resumed = finish(machine.start("resume", stopped["run_dir"], "--json"))
    assert (resumed["outcome"], resumed["ticks"]) == ("valid", 3600)
    assert invoke("verify", next((root / "runs").iterdir()), "--json").json["verified"]


async def test_a_real_window_in_the_way_is_seen_and_gets_nothing(tmp_path, monkeypatch):
    from Xlib.display import Display  # these two import only on Linux

    from arena.games.crusader.system import x11

    with machines.xorg(1280) as display, machines.proton(tmp_path, display, 1280) as machine:
        monkeypatch.setenv("DISPLAY", display)
        steam = [tmp_path / "bin/steam", "steam://rungameid/3024040"]
        with server(steam, env=machine.environment) as game:
            window = eventually(lambda: x11.find(game.pid))
            screen = Screen(window)
            await screen.await_front()
            desktop = Display(display)
            root = desktop.screen().root
            for popup, reason in (
                (False, "another window has the focus"),
                (True, "covers the game"),
            ):
                other = root.create_window(90, 90, 300, 200, 0, 0, override_redirect=popup)
                other.map()
                desktop.sync()
                eventually(lambda reason=reason: reason in (window.obstacle() or ""))
                assert not await screen.send(Key("k", True))
                if popup:
                    with trio.move_on_after(0.5) as waiting:
                        await screen.grab()
                    assert waiting.cancelled_caught
                    other.destroy()
                    desktop.sync()
                await screen.await_front()
            assert (await screen.grab()).shape == (720, 1280, 4)
            screen.close()
            desktop.close()


def test_a_window_in_the_way_is_seen_on_windows_and_named_without_its_title(tmp_path):
    script = machines.windows_path(Path(__file__).with_name("win32_obstacles.py"))
    with machines.xvfb(1280) as display, machines.windows(tmp_path, display) as machine:
        seen = finish(machine.run_python(script))
    focus, covered = "another window has the focus", "a window of python.exe covers the game"
    assert seen == [None, focus, covered, None]
