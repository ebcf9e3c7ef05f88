"""The server: a call's own time, many clients, a person's frames, and watchers.

One thread makes the calls of all clients from prepared bytes, so that it takes little from the
server and no more for eight clients than for one. Each round starts from the same new town, and
one client and eight go first in turn. A figure is the median of its rounds.
"""

import contextlib
import itertools
import json
import os
import re
import selectors
import socket
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np
import trio
from trio_websocket import ConnectionClosed, open_websocket_url

from arena.web.stream.tiles import update_between
from tests.benchmarks.measuring import FIGURES, print_table
from tests.support.commands import ARENA, settings
from tests.support.serving import chromium, click, config_file, opened, serving
from tools.crusader.facts import layout

ROUNDS = 10
TAX = {"name": "set_tax", "arguments": {"level": 3}}
WORKLOADS = {  # the route, its body, and the calls in a round
    "An action": ("tools/set_tax", TAX["arguments"], 240),
    "An action and its picture": ("turn?image=1", {"calls": [TAX, {"name": "observe"}]}, 80),
}
COUNT_FRAMES = """() => {
    window.frames_at = [];
    const screen = document.getElementById("screen");
    screen.addEventListener("painted", () => frames_at.push(performance.now()));
}"""
# From the button going down to the first frame in which the tray differs.
TIME_A_CLICK = """([x, y, width, height]) => {
    const screen = document.getElementById("screen");
    const tray = () => screen.getContext("2d").getImageData(x, y, width, height).data;
    const before = tray();
    window.answered = new Promise((done) => screen.addEventListener("pointerdown", () => {
        const began = performance.now(), over = new AbortController();
        screen.addEventListener("painted", () => {
            const took = performance.now() - began;
            if (tray().some((byte, i) => byte !== before[i])) done(took), over.abort();
        }, { signal: over.signal });
    }, { once: true }));
}"""


class Client:
    """One connection, which makes the same call again as soon as it has the answer."""

    def __init__(self, server, path, body):
        url, text = urlsplit(server.url), json.dumps(body)
        head = f"POST {url.path}/api/{path} HTTP/1.1\r\nHost: {url.netloc}\r\n"
        self.request = f"{head}Content-Length: {len(text)}\r\n\r\n{text}".encode()
        self.socket = socket.create_connection((url.hostname, url.port))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)

    def ask(self):
        self.reply = bytearray()
        self.socket.sendall(self.request)

    def is_answered(self):
        """Reads what has come."""
        self.reply += (more := self.socket.recv(2**18))
        assert more and self.reply.startswith(b"HTTP/1.1 200"), self.reply[:500]
        head = re.search(rb"(?is)content-length: (\d+).*?\r\n\r\n", self.reply)
        return head is not None and len(self.reply) == head.end() + int(head[1])


def bare_calls(server):
    """The seconds of each."""
    client = Client(server, "tools/notebook_read", {})
    with client.socket:
        for _ in range(ROUNDS):
            server.call("set_tax", level=3)  # or, after eleven that only read, game time would pass
            for _ in range(10):
                began = time.perf_counter()
                client.ask()
                while not client.is_answered():
                    pass
                yield time.perf_counter() - began


def calls_a_second(server, clients, path, body, calls):
    server.post("reset")
    server.call("wait_and_observe", seconds=30)
    with selectors.DefaultSelector() as selector, contextlib.ExitStack() as stack:
        everyone = [Client(server, path, body) for _ in range(clients)]
        began, answered = time.perf_counter(), 0
        for client in everyone:
            selector.register(stack.enter_context(client.socket), selectors.EVENT_READ, client)
            client.ask()
        while answered < calls:
            for key, _ in selector.select():
                if key.data.is_answered():
                    answered += 1
                    if answered + clients <= calls:
                        key.data.ask()
        return calls / (time.perf_counter() - began)


def many_clients(server):
    for name, workload in WORKLOADS.items():
        rates = {1: [], 8: []}
        calls_a_second(server, 8, *workload)  # sprites are drawn when they are first needed
        for clients in itertools.islice(itertools.cycle((1, 8, 8, 1)), 2 * ROUNDS):
            rates[clients].append(calls_a_second(server, clients, *workload))
        one, eight = map(statistics.median, rates.values())
        yield f"{name}: calls a second, 8 clients / 1", f"{eight:.0f} / {one:.0f}", "no fewer"


def town(folder):
    command = "serve", config_file(folder), "--out", folder
    with serving(*command, stderr=subprocess.DEVNULL) as server:
        took = 1000 * statistics.median(bare_calls(server))
        yield "A call with no picture, there and back", f"{took:.1f} ms", "3 ms"
        yield from many_clients(server)
        server.post("reset")
        with chromium() as browser, opened(browser, server.url) as page:
            yield from person(page, server)


def person(page, server):
    """With workers about: an empty town's picture changes only ten times a second."""
    server.call("wait_and_observe", seconds=20)
    server.call("place_near", building="Woodcutter", anchor="stockpile", count=3)
    page.evaluate(COUNT_FRAMES)
    page.get_by_role("button", name="Play", exact=True).click()
    for measure, keys in (("the view still", ()), ("scrolling", ("ArrowLeft", "ArrowRight"))):
        page.wait_for_timeout(1500)
        page.evaluate("frames_at = []")
        for key in keys * 2:
            page.keyboard.press(key, delay=1000)
        page.wait_for_timeout(0 if keys else 4000)
        at = page.evaluate("frames_at")
        fps = (len(at) - 1) * 1000 / (at[-1] - at[0])
        yield (f"A person's Town at 1280 wide, {measure}", f"{fps:.1f} fps", "25 fps")
    box, times = [side * 2 // 3 for side in layout.TRAY_BOX], []
    for tray in itertools.islice(itertools.cycle((layout.Tray.TOWN, layout.Tray.FARM)), 9):
        tab = layout.centre(layout.TABS[tray])
        click(page, tab, "right")  # brings the pointer there, as a hand does before it clicks
        page.wait_for_timeout(900)
        page.evaluate(TIME_A_CLICK, box)
        click(page, tab)
        times.append(page.evaluate("answered"))
    yield ("From click to picture", f"{statistics.median(times):.0f} ms", "80 ms")


async def watch(url):
    try:
        async with open_websocket_url(
            f"{url.replace('http', 'ws')}/ws", max_message_size=2**24
        ) as ws:
            while True:
                await ws.get_message()
    except* ConnectionClosed:
        pass


async def watch_together(url, count):
    async with trio.open_nursery() as nursery:
        for _ in range(count):
            nursery.start_soon(watch, url)


def episode_seconds(folder, watchers):
    """By its own journal, from the first turn to the result."""
    options = [*settings(model__id="reference", run__interview="false"), "--out", folder, "--json"]
    command = [*ARENA, "episode", config_file(folder), *options, *["--watch"] * bool(watchers)]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as run:
        if watchers:
            trio.run(watch_together, run.stderr.readline().split()[-1], watchers)
        journal = Path(json.loads(run.communicate()[0])["run_dir"], "events.jsonl")
    lines = map(json.loads, journal.read_bytes().splitlines())
    at = {line["event"]["type"]: line["at"] for line in reversed([*lines])}
    return (at["final_observation"] - at["turn_start"]) / 1000


def dialogue_bytes():
    """60 tiles of two-coloured noise, which packs worse than any text."""
    old = np.zeros((200, 320, 4), np.uint8)
    new = old.copy()
    new[:30] = np.random.default_rng(0).integers(0, 2, (30, 320, 1), np.uint8) * 200
    return len(update_between(old, new).data)


def figures(folder):
    yield "An update of 60 tiles", f"{dialogue_bytes() / 1000:.1f} KB", "5 KB"
    yield from town(folder)
    alone, watched = episode_seconds(folder, 0), episode_seconds(folder, 20)
    yield "The reference episode with 20 watchers", f"{watched / alone - 1:+.0%}", "+10%"


def main():
    with tempfile.TemporaryDirectory() as name:
        os.environ["ARENA_CACHE_DIR"] = str(Path(name, "cache"))
        print_table(FIGURES, figures(Path(name)))


if __name__ == "__main__":
    main()
