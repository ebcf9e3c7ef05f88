"""An outside agent's run of Town, by each way in, to a score that verifies."""

import json
import os
from pathlib import Path

import pytest
import trio
from mcp import Client, StdioServerParameters

from arena.games.town.anchors import standard_games
from tests.support.commands import ARENA, invoke
from tests.support.serving import config_file, serving

WAIT = {"seconds": 300, "screenshot": False}
HOVEL = {"name": "place_near", "arguments": {"building": "Hovel", "anchor": "keep"}}


def on_stdio(*arguments):
    words = [*ARENA[1:], "mcp", *map(str, arguments)]
    return Client(StdioServerParameters(command=ARENA[0], args=words, env=dict(os.environ)))


async def play_over_mcp(client):
    names = {tool.name for tool in (await client.list_tools()).tools}
    assert {"observe", "guide", "turn"} <= names and "load_state" not in names
    assert "Oasis by the Sea" in client.instructions
    assert "image" in {part.type for part in (await client.call_tool("observe", {})).content}
    refused = await client.call_tool("set_tax", {"level": 99})
    assert refused.is_error and "level" in refused.content[0].text
    assert '"placed"' in (await client.call_tool("turn", {"calls": [HOVEL]})).content[1].text
    for _ in range(100):  # a warning ends a wait early
        last = (await client.call_tool("wait_and_observe", WAIT)).content[0].text
        if '"ended"' in last:
            return json.loads(last)["result"]
    pytest.fail("the game never ended")


def assert_earned(result):
    assert (result["outcome"], result["scale"]) == ("valid", "town")
    # One hovel and nothing else: its wood is gone, and so are its people.
    anchors = standard_games()["oasis"]
    assert result["net_worth"] == anchors.idle_net_worth - 6
    assert result["score"] == pytest.approx(-6 * 80 / (anchors.net_worth - anchors.idle_net_worth))
    assert (result["player"], result["tokens"], result["cost_usd"]) == (
        "an outside agent",
        None,
        None,
    )
    assert invoke("verify", result["run_dir"], "--json").json["verified"]


def test_http_plays_on_after_a_kill_and_a_changed_call_does_not_verify(tmp_path):
    with serving("serve", config_file(tmp_path), "--scored", "--out", tmp_path / "runs") as server:
        server.call("wait_and_observe", **WAIT)
        (png,) = (
            p for p in server.post("tools/observe?format=png").json()["content"] if "url" in p
        )
        assert server.post("turn", {"calls": [HOVEL]}).json()["results"][0]["ok"]
        for path in ("save", "load", "reset", "snapshot"):
            assert server.post(path).status_code == 404
        server.process.kill()
    (folder,) = (tmp_path / "runs").iterdir()
    assert (folder / png["url"].partition("/api/")[2]).read_bytes().startswith(b"\x89PNG")
    with serving("resume", folder) as server:
        calls = [{"name": "status"}, {"name": "wait_and_observe", "arguments": WAIT}]
        while not (reply := server.post("turn", {"calls": calls}).json())["ended"]:
            pass
        looked, waited = (result["content"][0]["text"] for result in reply["results"])
        assert '"gold"' in looked and "game ended" in waited
        late = server.post("tools/observe")
        assert (late.status_code, late.json()["result"]) == (410, reply["result"])
        assert server.get("screen").json()["ok"]
        assert server.stop() == 0
    assert_earned(reply["result"])
    journal = Path(folder, "events.jsonl")
    journal.write_bytes(journal.read_bytes().replace(b'"building":"Hovel"', b'"building":"Well"'))
    assert invoke("verify", folder).returncode == 1


async def test_mcp_on_stdio(tmp_path):
    async with on_stdio(config_file(tmp_path), "--scored", "--out", tmp_path) as client:
        result = await play_over_mcp(client)
    await trio.to_thread.run_sync(assert_earned, result)


async def test_mcp_over_http(tmp_path):
    with serving("serve", config_file(tmp_path), "--scored", "--out", tmp_path) as server:
        async with Client(f"{server.url}/mcp") as client:
            result = await play_over_mcp(client)
    await trio.to_thread.run_sync(assert_earned, result)


async def test_mcp_on_stdio_passes_calls_to_a_running_server_under_its_name(town):
    async with on_stdio("--url", f"{town.url}/api/help", "--agent", "relayed") as client:
        guide = await client.call_tool("guide", {})
        assert {part.type for part in guide.content} == {"text", "image"}
        assert not (await client.call_tool("status", {})).is_error
    assert town.get("history").json()["history"][-1]["src"] == "relayed"


def test_a_watchers_address_is_refused_as_a_game_to_play(town):
    done = invoke("mcp", "--url", town.watch_url)
    assert done.returncode == 2 and "No game takes calls" in done.stderr
