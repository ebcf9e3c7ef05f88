"""Real cores through `arena serve` and `arena mcp`: by HTTP, by MCP and in a browser."""

import base64
import io
import json
import os
import shutil
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters
from PIL import Image

from tests.support.commands import invoke
from tests.support.retro import debian_core, efp, game_boy_rom
from tests.support.serving import ARENA, chromium, config_file, eventually, opened, serving


def serve(folder, *flags, **game):
    config = config_file(folder, kind="retro", **game)
    return serving("serve", config, "--port", 0, "--out", folder, *flags)


def game_boy(folder, core="gambatte"):
    return {"core": debian_core(core), "content": game_boy_rom(folder)}


def picture(encoded):
    return Image.open(io.BytesIO(base64.b64decode(encoded.rpartition(",")[2]))).convert("RGB")


def test_an_outside_agent_plays_a_scored_run_that_verifies(tmp_path):
    with serve(tmp_path, "--scored", **efp(), seconds=6) as server:
        assert "Escape from Pong" in server.get("help").text
        reply = server.post("key?image=1", {"key": "right+up", "hold": 30}).json()
        assert reply["changed"] and picture(reply["image"]).size == (256, 224)
        refused = server.post("key", {"key": "enter"})
        assert (refused.status_code, refused.json()["error"]) == (400, "unknown key")
        assert server.post("save", {}).status_code == 404
        assert server.post("wait", {"ms": 60_000}).json()["ended"]
        server.stop()
    (results,) = tmp_path.glob("*/results.json")
    found = json.loads(results.read_bytes())
    assert found["milestones"]["level_2"] and found["behaviour"]["keys"] == {"right+up": 1}
    assert invoke("verify", results.parent, "--json").json["verified"]


def test_a_state_saved_in_free_play_is_a_start_state_and_a_bad_one_loses_nothing(tmp_path):
    game = game_boy(tmp_path, "mgba")
    with serve(tmp_path, **game) as server:
        saved = server.post("key", {"key": "a"}).json()["screen"]
        assert server.post("save", {"name": "../x"}).json()["slot"] == "___x"
        (state,) = tmp_path.rglob("*.state")
        later = server.post("keys", {"keys": ["a", "b"]}).json()["screen"]
        state.with_name("cut.state").write_bytes(state.read_bytes()[:-20])
        assert "damaged" in server.post("load", {"name": "cut"}).json()["error"]
        assert server.post("wait", {"ms": 50}).json()["screen"] == later != saved
    with serve(tmp_path, **game, start_state=state) as server:
        assert server.post("wait", {"ms": 50}).json()["screen"] == saved


def test_two_games_with_titles_in_chinese_keep_their_saves_apart(tmp_path):
    game = game_boy(tmp_path, "mgba")
    for title in ("金庸", "仙劍"):
        content = shutil.copy(game["content"], Path(game["content"]).with_stem(title))
        with serve(tmp_path, **game | {"content": content}) as server:
            server.post("save", {"name": "mine"})
    assert len(list(tmp_path.rglob("mine.state"))) == 2


async def test_an_mcp_client_plays_saves_and_loads(tmp_path):
    config = config_file(tmp_path, kind="retro", **game_boy(tmp_path))
    arguments = [*ARENA[1:], "mcp", str(config), "--out", str(tmp_path)]
    command = StdioServerParameters(command=ARENA[0], args=arguments, env=dict(os.environ))
    async with Client(command) as client:

        async def screen(tool, **arguments):
            result = await client.call_tool(tool, arguments)
            assert not result.is_error, result.content
            (image,) = (block for block in result.content if block.type == "image")
            return picture(image.data).getpixel((5, 5))

        names = [tool.name for tool in (await client.list_tools()).tools]
        published = "look guide press press_sequence move wait"
        for name in f"{published} save_state load_state list_states reset_game".split():
            assert names.count(name) == 1
        first, second = await screen("look"), await screen("press", key="a")
        await client.call_tool("save_state", {})
        assert len({first, second, await screen("press_sequence", keys=["a"])}) == 3
        assert (await client.call_tool("press", {"key": "esc"})).is_error
        assert (await screen("load_state"), await screen("reset_game")) == (second, first)


@pytest.mark.realtime
def test_a_person_plays_in_the_browser_with_quick_save_and_sound(tmp_path):
    with (
        serve(tmp_path, **game_boy(tmp_path), clock="free") as server,
        chromium() as browser,
        opened(browser, server.url) as page,
    ):

        def shade():
            return page.locator("#screen").evaluate(
                "canvas => canvas.getContext('2d').getImageData(5, 5, 1, 1).data[1]"
            )

        eventually(lambda: shade() > 200)
        page.locator("#pad button[value=a]").click()
        eventually(lambda: 120 < shade() < 200)
        page.click("#quick-save")
        eventually(lambda: server.get("slots").json()["slots"])
        page.locator("#screen").press("Space")
        eventually(lambda: 40 < shade() < 120)
        page.click("#quick-load")
        eventually(lambda: 120 < shade() < 200)

        page.evaluate("() => { AudioBufferSourceNode.prototype.start = () => (window.heard = 1) }")
        page.click("#mute")
        eventually(lambda: page.evaluate("window.heard"))
        assert "quick" in page.locator("#log").inner_text()
