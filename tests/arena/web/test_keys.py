"""The routes, tools and stream of jy-crpg-bench, on real cores."""

import base64
import io
import json

import numpy as np
import pytest
import trio
from mcp import Client
from PIL import Image
from trio_websocket import HandshakeError, open_websocket_url

from tests.support.commands import invoke
from tests.support.retro import debian_core, efp, game_boy_rom
from tests.support.serving import Canvas, config_file, serving


@pytest.fixture(scope="module")
def counter(tmp_path_factory):
    """Each press of A changes the whole screen, and nothing else does."""
    folder = tmp_path_factory.mktemp("counter")
    game = {"kind": "retro", "core": debian_core("gambatte"), "content": game_boy_rom(folder)}
    with serving("serve", config_file(folder, **game), "--out", folder) as server:
        yield server


@pytest.fixture
def fresh(counter):
    counter.post("reset")
    counter.post("wait", {"ms": 200})
    return counter


def pixels(png):
    return np.asarray(Image.open(io.BytesIO(png)))


def screen(server):
    return pixels(server.get("screen?format=png").content)


def socket_of(url, headers=None):
    return open_websocket_url(f"{url.replace('http', 'ws')}/ws", extra_headers=headers)


async def next_of(socket, kind):
    with trio.fail_after(60):
        while True:
            message = await socket.get_message()
            if isinstance(message, bytes) and kind == "frame":
                return message
            if isinstance(message, str) and json.loads(message)["t"] == kind:
                return json.loads(message)


def test_an_action_has_the_fields_of_both_runners_and_a_picture_only_on_request(fresh):
    reply = fresh.post("key", {"key": " A ", "times": 2, "hold": None}).json()
    assert reply | {"action": "a x2", "changed": True, "width": 160, "height": 144} == reply
    assert {"ok", "frame", "settled_frames", "fps", "ticks", "screen"} <= reply.keys()
    assert "image" not in reply
    reply = fresh.post("keys?keys=b,up&react=5&image=1&scale=2").json()
    assert (reply["changed"], reply["settled_frames"], reply["image_width"]) == (False, 5, 320)
    shown = pixels(base64.b64decode(reply["image"].removeprefix("data:image/png;base64,")))
    assert np.array_equal(shown[::2, ::2], screen(fresh))
    assert pixels(fresh.post("wait?format=png&stable=3", {"frames": 1}).content).shape[0] == 144
    assert fresh.post("key", {"key": ["a", "b"]}).json()["action"] == "a b"
    assert "start" in fresh.get("keys").json()["keys"]


@pytest.mark.parametrize(
    ("body", "error"),
    [
        ({"key": "strat"}, "unknown key"),
        ({"key": "a", "times": True}, "whole number"),
        ({"key": "a", "hold": 1201}, "1200"),
        ({"key": "a", "times": 100, "hold": 100}, "2800"),
        (["a"], "JSON object required"),
    ],
)
def test_a_bad_action_is_refused_and_costs_no_frame(counter, body, error):
    before = counter.post("wait", {"frames": 1}).json()["ticks"]
    response = counter.post("key", body)
    assert response.status_code == 400 and error in response.json()["error"].replace(",", "")
    assert counter.status()["ticks"] == before


def test_a_slot_brings_its_screen_back_and_a_snapshot_is_where_reset_starts(fresh):
    fresh.post("key", {"key": "a"})
    saved = screen(fresh)
    assert fresh.post("save", {"slot": 7}).json()["slot"] == "slot7"
    fresh.post("snapshot")
    assert {"slot7", "start"} <= {slot["name"] for slot in fresh.get("slots").json()["slots"]}
    for path in ("load?slot=7", "reset?token=unneeded"):
        assert fresh.post("key", {"key": "a"}).json()["changed"]
        reply = fresh.post(path).json()
        fresh.post("wait", {"frames": 3})
        assert np.array_equal(screen(fresh), saved)
    assert reply["restored"]


async def test_each_of_several_clients_gets_the_picture_of_its_own_action(fresh):
    replies = []

    def press():
        replies.append(fresh.post("key?image=1", {"key": "a"}).json())

    async with trio.open_nursery() as nursery:
        for _ in range(4):
            nursery.start_soon(trio.to_thread.run_sync, press)
    assert len({reply["image"] for reply in replies}) == 4


async def test_the_stream_follows_the_screen_and_is_silent_while_it_is_still(fresh):
    canvas = Canvas()
    async with socket_of(fresh.watch_url) as socket:
        assert (await next_of(socket, "log"))["e"][-1]["verb"] == "wait"
        canvas.paint(await next_of(socket, "frame"))
        fresh.post("key", {"key": "a"})
        while not np.array_equal(canvas.pixels, screen(fresh)):
            canvas.paint(await next_of(socket, "frame"))
        fresh.post("wait", {"ms": 2000})
        with trio.move_on_after(0.7):
            await next_of(socket, "frame")
            pytest.fail("a still screen was sent")
        await socket.send_message('{"t": "tap", "k": "a"}')
        assert "only watch" in (await next_of(socket, "error"))["error"]
    replayed, events = Canvas(), fresh.get("recording").json()["events"]
    for event in filter(lambda event: "d" in event, events):
        replayed.paint(base64.b64decode(event["d"]))
    assert np.array_equal(replayed.pixels, canvas.pixels)
    assert [event["act"] for event in events if "act" in event] == ["wait", "press", "wait"]


async def test_a_page_that_vanishes_has_its_key_released_and_the_game_paused(fresh):
    async with socket_of(fresh.watch_url) as watcher:
        async with socket_of(fresh.url) as player:
            await player.send_message("nonsense")
            await player.send_message('{"t": "key", "k": "a", "down": true}')
            assert (await next_of(watcher, "key"))["down"]
            await trio.sleep(0.2)
        assert not (await next_of(watcher, "key"))["down"]
    assert not fresh.status()["by_hand"]
    fresh.post("wait", {"frames": 3})
    assert fresh.post("key", {"key": "a"}).json()["changed"]  # a key still down would not count


async def test_a_browsers_offer_to_have_frames_packed_twice_is_declined(counter):
    offer = [(b"sec-websocket-extensions", b"permessage-deflate")]
    async with socket_of(counter.url, offer) as socket:  # this client would refuse an acceptance
        assert Canvas().paint(await next_of(socket, "frame")) == 10 * 15


async def test_a_socket_from_a_foreign_page_is_refused(counter):
    with pytest.raises(HandshakeError):
        async with socket_of(counter.url, [(b"origin", b"http://example.com")]):
            pass


async def test_mcp_has_the_ten_tools_and_an_action_gives_a_line_and_a_png(fresh):
    async with Client(f"{fresh.url}/mcp", mode="legacy") as client:
        names = {tool.name for tool in (await client.list_tools()).tools}
        assert {"look", "guide", "press", "press_sequence", "move", "wait"} <= names
        assert not (await client.call_tool("save_state", {})).is_error
        status, picture, *_ = (await client.call_tool("press", {"key": "a"})).content
        assert json.loads(status.text)["changed"] and picture.mime_type == "image/png"
        assert (await client.call_tool("move", {"direction": "sideways"})).is_error
        assert '"agent"' in (await client.call_tool("list_states", {})).content[0].text
        for name in ("load_state", "reset_game"):
            assert (await client.call_tool(name, {})).content[1].type == "image"


@pytest.mark.parametrize(("clock", "verdict"), [("stepped", "verified"), ("free", "checked")])
async def test_a_scored_run_hides_its_figures_ignores_the_page_and_verifies(
    tmp_path, clock, verdict
):
    config = config_file(tmp_path, kind="retro", seconds=4, clock=clock, **efp())
    with serving("serve", config, "--scored", "--out", tmp_path) as server:
        async with socket_of(server.url) as socket:
            assert (await next_of(socket, "hello"))["headline"] == {}
            await socket.send_message('{"t": "tap", "k": "a"}')
            assert "no input" in (await next_of(socket, "error"))["error"]
        while not (reply := server.post("key", {"key": "right"}).json()).get("ended"):
            assert reply["ok"] and "level" not in reply
    done = await trio.to_thread.run_sync(invoke, "verify", reply["result"]["run_dir"], "--json")
    assert done.json["status"] == verdict
