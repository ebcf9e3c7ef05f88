"""The server's speed. Run it alone: python -m tests.benchmarks.serve"""

import itertools
import json
import os
import socket
import statistics
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np
import trio
from trio_websocket import ConnectionClosed, open_websocket_url

from arena.web.stream.tiles import update_between
from tests.support.commands import ARENA, settings
from tests.support.retro import efp
from tests.support.serving import chromium, click, config_file, opened, serving
from tools.crusader.facts import layout
from tools.crusader.facts.layout import Tray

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


def row(measure, figure, goal):
    print(f"{measure:<54}{figure:>16}   {goal}", flush=True)


def timed_calls(server, path, body, count):
    """Seconds for each. A bare client, so that little of the time is its own."""
    url, times = urlsplit(server.url), []
    connection = HTTPConnection(url.hostname, url.port)
    connection.connect()
    connection.sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    for _ in range(count):
        began = time.perf_counter()
        connection.request("POST", f"{url.path}/api/{path}", json.dumps(body))
        assert json.loads(connection.getresponse().read())["ok"]
        times.append(time.perf_counter() - began)
    connection.close()
    return times


def rate(server, clients, calls=320):
    began = time.perf_counter()
    with ThreadPoolExecutor(clients) as pool:
        each = (server, "tools/set_tax", {"level": 3}, calls // clients)
        for job in [pool.submit(timed_calls, *each) for _ in range(clients)]:
            job.result()
    return calls / (time.perf_counter() - began)


def town(folder):
    with serving(
        "serve", config_file(folder), "--out", folder, stderr=subprocess.DEVNULL
    ) as server:
        server.call("wait_and_observe", seconds=30)
        took = statistics.median(timed_calls(server, "tools/notebook_read", {}, 10)) * 1000
        row("a call with no picture, there and back", f"{took:.1f} ms", "3 ms")
        # In turns, since each takes only a second, and the game moves on between them.
        rates = [(rate(server, 1), rate(server, 8)) for _ in range(5)]
        one, eight = map(statistics.median, zip(*rates, strict=True))
        row("calls a second: 8 clients / 1", f"{eight:.0f} / {one:.0f}", "no fewer")
        server.post("reset")
        with chromium() as browser, opened(browser, server.url) as page:
            person(page, server)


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
        row(f"a person's Town at 1280 wide, {measure}", f"{fps:.1f} fps", "25 fps")
    box, times = [side * 2 // 3 for side in layout.TRAY_BOX], []
    for tray in itertools.islice(itertools.cycle((Tray.TOWN, Tray.FARM)), 9):
        tab = layout.centre(layout.TABS[tray])
        click(page, tab, "right")  # brings the pointer there, as a hand does before it clicks
        page.wait_for_timeout(900)
        page.evaluate(TIME_A_CLICK, box)
        click(page, tab)
        times.append(page.evaluate("answered"))
    row("from click to picture", f"{statistics.median(times):.0f} ms", "80 ms")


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


def mcp_start(folder):
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}}
    hello["clientInfo"] = {"name": "benchmark", "version": "0"}
    messages = (
        {"id": 1, "method": "initialize", "params": hello},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/list"},
    )
    began, pipes = time.perf_counter(), {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    command = [*ARENA, "mcp", config_file(folder), "--out", folder]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, text=True, **pipes) as server:
        for message in messages:
            print(json.dumps({"jsonrpc": "2.0", **message}), file=server.stdin, flush=True)
            reply = json.loads(server.stdout.readline()) if "id" in message else None
        assert reply["result"]["tools"]
        return time.perf_counter() - began


def emulated(folder):
    for clock in ("stepped", "free"):
        config = config_file(folder, kind="retro", clock=clock, **efp())
        with serving("serve", config, "--out", folder, stderr=subprocess.DEVNULL) as server:
            clients, count = (1, 40) if clock == "stepped" else (8, 2)
            first, began = server.post("wait", {"ms": 100}).json(), time.perf_counter()
            with ThreadPoolExecutor(clients) as pool:
                for _ in range(clients):
                    pool.submit(timed_calls, server, "key?image=1", {"key": "left"}, count)
            frames = server.post("wait", {"frames": 0}).json()["ticks"] - first["ticks"]
            speed = frames / first["fps"] / (time.perf_counter() - began)
        goal = "10 x" if clock == "stepped" else "1 x"
        row(f"nestopia over HTTP with pictures, {clock}, {clients} at once", f"{speed:.2f} x", goal)


def dialogue_bytes():
    """60 tiles of two-coloured noise, which packs worse than any text."""
    old = np.zeros((200, 320, 4), np.uint8)
    new = old.copy()
    new[:30] = np.random.default_rng(0).integers(0, 2, (30, 320, 1), np.uint8) * 200
    return len(update_between(old, new).data)


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["ARENA_CACHE_DIR"] = str(folder / "cache")
        row("a 60-tile update", f"{dialogue_bytes() / 1000:.1f} KB", "5 KB")
        took = statistics.median(mcp_start(folder) for _ in range(3))
        row("arena mcp, from its start to the tool list", f"{took:.2f} s", "1.5 s")
        town(folder)
        emulated(folder)
        alone, watched = episode_seconds(folder, 0), episode_seconds(folder, 20)
        row("the reference episode with 20 watchers", f"{watched / alone - 1:+.0%}", "+10%")


if __name__ == "__main__":
    main()
