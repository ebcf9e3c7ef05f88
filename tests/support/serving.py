"""A real `arena serve` on loopback, and a real browser to open its page."""

import contextlib
import json
import struct
import subprocess
import time
import zlib

import attrs
import httpx
import numpy as np
import trio
import trio.testing

from actors.episode import Episode, run_episode
from actors.past import Past, opening
from arena.web.host import Host, Mode
from tests.support.commands import ARENA
from tests.support.programs import need
from tools.crusader.facts import layout
from tools.crusader.facts.catalogue import HOVEL
from tools.crusader.facts.layout import Tray

QUIET = (
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)


def config_file(folder, **game):
    lines = (f"{key} = {json.dumps(value, default=str)}" for key, value in game.items())
    path = folder / "config.toml"
    path.write_text("\n".join(["[run]", "video = false", "[game]", *lines]), encoding="utf-8")
    return path


@attrs.frozen
class Server:
    process: subprocess.Popen
    url: str
    watch_url: str
    http: httpx.Client

    def get(self, path, **options):
        return self.http.get(f"{self.url}/api/{path}", **options)

    def post(self, path, body=None, **options):
        return self.http.post(f"{self.url}/api/{path}", json=body, **options)

    def call(self, tool, **arguments):
        response = self.post(f"tools/{tool}", arguments)
        assert response.is_success, response.text
        return response.json()

    def status(self):
        return self.get("status").json()

    def stop(self):
        self.process.terminate()
        return self.process.wait(60)


@contextlib.contextmanager
def serving(*arguments, stderr=None):
    """`arguments` are those of a command that prints the ready line."""
    command = [*ARENA, *map(str, arguments)]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=stderr, text=True) as process,
        httpx.Client(timeout=120, trust_env=False, verify=False) as http,
    ):
        try:
            yield Server(process, http=http, **json.loads(process.stdout.readline()))
        finally:
            process.terminate()


@attrs.define
class Table:
    """A game served inside the test's own event loop, with no socket."""

    host: Host
    events: list
    ending: object = None

    async def turn(self, *calls, caller="test"):
        return await self.host.take_turn(caller, calls)

    @property
    def tick(self):
        return self.host.window.device.tick

    def all(self, kind):
        return [event for event in self.events if isinstance(event, kind)]


@contextlib.asynccontextmanager
async def hosted(game, mode, past=None, **episode):
    """Leaving the block stops the run, as Ctrl-C does."""
    past = past or Past([opening(game, "id", "human" if mode is Mode.HUMAN else "agent")])
    host = Host(game, past.started, mode)
    table = Table(host, list(past.events))

    async def play():
        watchers = [host.watch, lambda entry: entry.event.kept and table.events.append(entry.event)]
        parts = {"watchers": watchers, "outside": host.play, **episode}
        table.ending = await run_episode(
            Episode(game=host.shown_game, past=past, source=None, **parts)
        )
        host.close({"outcome": table.ending.outcome, "reason": table.ending.detail})

    async with trio.open_nursery() as nursery:
        nursery.start_soon(play)
        await trio.testing.wait_all_tasks_blocked()
        yield table
        nursery.cancel_scope.cancel()


def eventually(question, seconds=60):
    """The first true answer."""
    deadline = time.monotonic() + seconds
    while not (answer := question()):
        assert time.monotonic() < deadline, "it never came true"
        time.sleep(0.03)
    return answer


class Canvas:
    """A viewer's picture, painted from the stream by the format's description alone."""

    pixels = None

    def paint(self, update):
        raw = zlib.decompress(update)
        keyframe, width, height, across, down, columns, rows, count = struct.unpack_from(
            "<BHHBBHHH", raw
        )
        if keyframe:
            self._padded = np.zeros((rows * down, columns * across, 3), np.uint8)
        indices = struct.unpack_from(f"<{count}H", raw, 13)
        end = 13 + count * (2 + down * across * 3)
        tiles = np.frombuffer(raw[13 + 2 * count : end], np.uint8).reshape(count, down, across, 3)

        def tile_of(picture, index):
            row, column = divmod(index, columns)
            return picture[row * down :, column * across :][:down, :across]

        if scroll := raw[end:]:
            offset, *copied = struct.unpack(f"<I{(len(scroll) - 4) // 2}H", scroll)
            scrolled = np.roll(self.pixels, 3 * offset)
            for index in copied:
                tile_of(self.pixels, index)[:] = tile_of(scrolled, index)
        for index, tile in zip(indices, tiles, strict=True):
            tile_of(self._padded, index)[:] = tile
        self.pixels = self._padded[:height, :width]
        return count


@contextlib.contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    path = need("chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        with contextlib.closing(browser):
            yield browser


@contextlib.contextmanager
def opened(browser, url, size=(1660, 1000)):
    """The page, once it shows the game. An error in its scripts fails the test."""
    errors = []
    with browser.new_context(viewport={"width": size[0], "height": size[1]}) as context:
        page = context.new_page()
        page.on("pageerror", errors.append)
        page.goto(url)
        eventually(lambda: page.locator("#screen").get_attribute("width") != "0")
        yield page
    assert not errors


def click(page, point, button="left"):
    """`point` is a pixel of Town's own screen."""
    box = page.locator("#screen").bounding_box()
    scale = box["width"] / layout.WIDTH
    page.mouse.click(box["x"] + point[0] * scale, box["y"] + point[1] * scale, button=button)


def play_for(server, seconds):
    """Town's interface takes game time, so wait on the game's clock and not on ours."""
    status = server.status()
    until = status["ticks"] + seconds * status["ticks_per_second"]
    eventually(lambda: (now := server.status())["ticks"] >= until or now["ended"])


def build_hovel(page, server, at=(1400, 420)):
    for point in (layout.centre(layout.TABS[Tray.TOWN]), HOVEL.button.click, at):
        click(page, point)
        play_for(server, 1.2)
    click(page, at, "right")
