"""Whatever comes by HTTP, the socket or MCP is answered in time, and the game goes on."""

import contextlib
import itertools
import json
import queue
import resource
import socket
import subprocess
import threading
from urllib.parse import urlsplit

import attrs
import pytest
import trio
from hypothesis import example, given, settings
from hypothesis import strategies as st
from trio_websocket import ConnectionClosed, ConnectionRejected, open_websocket_url

from tests.benchmarks.measuring import peak_mb
from tests.support.commands import ARENA
from tests.support.mutating import WRONG, places_in, with_value
from tests.support.serving import config_file, eventually, serving

EXAMPLES = 40
MOST_SECONDS = 60  # for an answer, however busy the machine is
MOST_BYTES = 2**31  # of a process's memory

VALUES = st.sampled_from(WRONG) | st.integers(-2, 2000) | st.text(max_size=8)
CALLS = {
    "set_tax": {"level": 4},
    "place_near": {"building": "Hovel", "anchor": "keep", "count": 1},
    "game_action": {"type": "key", "key": "h"},
    "notebook_write": {"revision": 0, "text": "a"},
    "update_plan": {"plan": [{"step": "a", "status": "pending"}]},
    "turn": {"calls": [{"name": "observe", "arguments": {}}]},
}
MESSAGES = [
    {"t": "key", "k": "left", "down": True},
    {"t": "tap", "k": "h"},
    {"t": "move", "x": 0, "y": 5},
    {"t": "button", "x": 900, "y": 1000, "b": 1, "down": True},
    {"t": "wheel", "notches": 1},
    {"t": "play", "on": True},
    {"t": "sound", "on": True},
    {"t": "keyframe"},
]


@st.composite
def altered(draw, value):
    """As it is, or with one part replaced by anything."""
    if draw(st.integers(0, 4)):
        return with_value(value, draw(st.sampled_from([*places_in(value)])), draw(VALUES))
    return value


@st.composite
def spoilt(draw, value):
    """As JSON, which one time in four has some of its bytes replaced too."""
    data = json.dumps(draw(altered(value))).encode()
    if draw(st.integers(0, 3)) < 3:
        return data
    at = draw(st.integers(0, len(data)))
    return data[:at] + draw(st.binary(max_size=4)) + data[at + draw(st.integers(0, 9)) :]


def cap_memory(process):
    resource.prlimit(process.pid, resource.RLIMIT_DATA, (MOST_BYTES, MOST_BYTES))


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bad-input")
    with (
        (folder / "stderr").open("wb") as stderr,
        serving("serve", config_file(folder), "--out", folder, stderr=stderr) as server,
    ):
        cap_memory(server.process)
        yield server
        assert server.stop() == 0
    assert b"Traceback" not in (folder / "stderr").read_bytes()


ROUTES = {
    **{name if name == "turn" else f"tools/{name}": body for name, body in CALLS.items()},
    "save": {"name": "a", "slot": 1},
    "load": {"name": "a", "slot": 1},
}


@settings(max_examples=3 * EXAMPLES)
@given(st.one_of(st.tuples(st.just(path), spoilt(body)) for path, body in ROUTES.items()))
def test_any_body_is_done_or_refused_by_name(server, request_):
    path, body = request_
    response = server.post(path, content=body, timeout=MOST_SECONDS)
    assert response.status_code in (200, 400, 404), response.text
    assert response.json()["ok"] or response.json()["error"]
    assert server.get("history?limit=1").is_success and not server.status()["ended"]


async def send_to_socket(server, messages):
    """Returns the errors that they drew, once the server has heard them all."""
    errors = []
    with trio.fail_after(MOST_SECONDS):
        address = f"{server.url.replace('http', 'ws')}/ws"
        async with open_websocket_url(address, max_message_size=2**24) as page:
            for message in (*messages, '{"t": "last"}'):
                await page.send_message(message)
            while '"last"' not in "".join(errors[-1:]):
                message = await page.get_message()
                if isinstance(message, str) and json.loads(message)["t"] == "error":
                    errors.append(json.loads(message)["error"])
    return errors[:-1]


@settings(max_examples=EXAMPLES)
@given(st.lists(st.one_of(map(spoilt, MESSAGES)), max_size=12), st.booleans())
@example([b"[" * 4000, b'{"t": "key", "k": "\\ud800"}'], False)
def test_any_messages_leave_the_game_going_and_paused_when_the_page_has_left(
    server, messages, binary
):
    sent = [message if binary else message.decode(errors="replace") for message in messages]
    trio.run(send_to_socket, server, sent)
    eventually(lambda: not server.status()["by_hand"])
    assert server.call("status")["ok"]


async def test_a_message_over_the_limit_closes_its_socket_alone(server):
    with pytest.raises(ConnectionClosed):
        await send_to_socket(server, [" " * 4097])
    assert server.call("status")["ok"]


@attrs.define
class Relay:
    process: subprocess.Popen
    lines: queue.Queue = attrs.Factory(queue.Queue)
    ids: itertools.count = attrs.Factory(itertools.count)

    def send(self, line):
        self.process.stdin.write(line + b"\n")
        self.process.stdin.flush()

    def ask(self, method, params):
        """`params` is JSON, as bytes."""
        asked = f"asked-{next(self.ids)}"
        head = f'{{"jsonrpc": "2.0", "id": "{asked}", "method": "{method}", "params": '
        self.send(head.encode() + params + b"}")
        return self.reply_to(asked)

    def reply_to(self, asked):
        while (reply := json.loads(self.lines.get(timeout=MOST_SECONDS))).get("id") != asked:
            pass
        return reply


@pytest.fixture(scope="module")
def relay(server, tmp_path_factory):
    log = tmp_path_factory.mktemp("relay") / "stderr"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with (
        log.open("wb") as stderr,
        subprocess.Popen([*ARENA, "mcp", "--url", server.url], stderr=stderr, **pipes) as process,
    ):
        cap_memory(process)
        relay = Relay(process)
        threading.Thread(target=lambda: [*map(relay.lines.put, process.stdout)]).start()
        hello = {"protocolVersion": "2025-06-18", "capabilities": {}}
        hello["clientInfo"] = {"name": "junk", "version": "0"}
        relay.ask("initialize", json.dumps(hello).encode())
        relay.send(b'{"jsonrpc": "2.0", "method": "notifications/initialized"}')
        yield relay
        process.stdin.close()
        assert process.wait(MOST_SECONDS) == 0
    assert b"Traceback" not in log.read_bytes()


TOOL_CALLS = [{"name": name, "arguments": arguments} for name, arguments in CALLS.items()]


@settings(max_examples=EXAMPLES)
@given(st.one_of(map(altered, TOOL_CALLS)))
@example({"name": "notebook_write", "arguments": {"revision": 0, "text": "\ud800"}})
@example({"name": "set_tax", "arguments": {"level": float("nan")}})
def test_the_relay_answers_any_call_and_never_blames_the_server_for_it(relay, params):
    reply = relay.ask("tools/call", json.dumps(params).encode())
    assert "No game takes calls" not in json.dumps(reply)
    assert "result" in reply or reply["error"]["code"] != -32603, reply  # an internal error


@settings(max_examples=EXAMPLES)
@given(spoilt({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": TOOL_CALLS[0]}))
@example(b"[" * 100_000)
def test_the_relay_goes_on_after_any_line(relay, line):
    relay.send(line)
    assert relay.ask("tools/list", b"{}")["result"]["tools"]


def test_the_relay_refuses_a_large_call_by_name_and_passes_over_an_endless_line(relay):
    large = {"name": "notebook_write", "arguments": {"revision": 0, "text": "a" * 2**21}}
    result = relay.ask("tools/call", json.dumps(large).encode())["result"]
    assert result["isError"] and "over 1 MB" in result["content"][0]["text"]
    before = peak_mb(relay.process.pid)
    relay.send(b"a" * 100_000_000)
    assert relay.ask("tools/list", b"{}")["result"]["tools"]
    assert peak_mb(relay.process.pid) - before < 60


HEADERS = {
    b"Host": b"localhost",
    b"Origin": b"http://localhost",
    b"Connection": b"upgrade",
    b"Upgrade": b"websocket",
    b"Sec-WebSocket-Key": b"dGhlIHNhbXBsZSBub25jZQ==",
    b"Sec-WebSocket-Version": b"13",
    b"Sec-WebSocket-Protocol": b"a",
    b"Content-Length": b"0",
    b"X-Agent": b"a",
}


@settings(max_examples=EXAMPLES)
@given(st.dictionaries(st.sampled_from([*HEADERS]), st.binary(max_size=4), max_size=2))
@example({b"Sec-WebSocket-Protocol": b"\xff"})
@example({b"Upgrade": b"h2c", b"HTTP2-Settings": b"\xff"})
def test_no_header_ends_the_server(server, wrong):
    url = urlsplit(server.url)
    lines = [f"GET {url.path}/ws HTTP/1.1".encode(), *map(b": ".join, (HEADERS | wrong).items())]
    with socket.create_connection((url.hostname, url.port), MOST_SECONDS) as connection:
        connection.sendall(b"\r\n".join([*lines, b"", b""]))
        connection.shutdown(socket.SHUT_WR)
        with contextlib.suppress(ConnectionResetError):
            connection.recv(1)
    assert not server.status()["ended"]


async def test_a_flood_of_messages_is_heard_no_faster_than_its_limit(server):
    began = trio.current_time()
    assert await send_to_socket(server, ['{"t": "sound"}'] * 500) == []
    assert trio.current_time() - began >= 0.4


async def test_a_socket_at_a_wrong_address_is_told_the_right_one(town):
    with pytest.raises(ConnectionRejected) as refused:
        async with open_websocket_url(f"{town.url.replace('http', 'ws')}/socket"):
            pass
    assert refused.value.status_code == 404
    assert "/ws" in json.loads(refused.value.body)["hint"]
