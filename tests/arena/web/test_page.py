"""The page, in real Chromium."""

import base64
import io
import json
import re
import subprocess
import threading
import zlib

import av
import numpy as np
from PIL import Image

from tests.support import provider
from tests.support.commands import ARENA, invoke, settings
from tests.support.episodes import BEGIN
from tests.support.retro import efp
from tests.support.serving import (
    Canvas,
    build_hovel,
    config_file,
    eventually,
    opened,
    play_for,
    serving,
)

MARKUP = "<img src=x onerror=alert(1)>"


def canvas_of(page):
    uri = page.evaluate("document.getElementById('screen').toDataURL()")
    return Image.open(io.BytesIO(base64.b64decode(uri.partition(",")[2]))).convert("RGB")


def shows_the_servers_frame(page, server):
    frame = Image.open(io.BytesIO(server.get("screen?format=png&spectate=1").content))
    return np.array_equal(canvas_of(page), frame)


def pause(page, server):
    page.get_by_role("button", name="Pause", exact=True).click()
    eventually(lambda: not server.status()["by_hand"])


def test_a_person_builds_a_hovel_while_an_agent_acts_and_the_canvas_is_the_servers(browser, town):
    town.post("reset")
    town.call("wait_and_observe", seconds=30, screenshot=False)
    done = threading.Event()

    def read_on():
        while not done.wait(0.5):
            town.post("tools/notebook_read", headers={"X-Agent": "agent"})

    with opened(browser, f"{town.url}?agent=ada") as page:
        town.call("place_near", building="Woodcutter", anchor="stockpile")
        town.call("center_on", target="keep")
        agent = threading.Thread(target=read_on, daemon=True)
        agent.start()
        try:
            build_hovel(page, town)
        finally:
            done.set()
        agent.join()
        town.call("notebook_write", revision=0, text=MARKUP)
        assert '"housing":18' in town.call("status")["content"][0]["text"]
        pause(page, town)
        eventually(lambda: shows_the_servers_frame(page, town))
        eventually(lambda: MARKUP in page.locator("#log").inner_text())
        log = page.locator("#log").inner_text()
        assert re.search(r"ada\s*click", log) and re.search(r"agent\s*notebook_read", log)
        assert not page.locator("#log img").count()
        page.get_by_role("tab", name="Briefing").click()
        eventually(lambda: town.url in page.locator("#help").input_value())


def test_scrolling_is_sent_as_copies_and_the_canvas_is_still_the_servers(browser, town):
    town.post("reset")
    with opened(browser, town.url) as page:
        for key in ("ArrowLeft", "ArrowDown"):
            page.keyboard.down(key)
            play_for(town, 0.7)
            page.keyboard.up(key)
        pause(page, town)
        eventually(lambda: shows_the_servers_frame(page, town))
    canvas, events = Canvas(), town.get("recording").json()["events"]
    updates = [base64.b64decode(event["d"]) for event in events if "d" in event]
    assert any(len(zlib.decompress(u)) > 13 + 482 * canvas.paint(u) for u in updates)


def test_a_replay_pauses_the_game_that_it_covers(browser, town):
    with opened(browser, town.url) as page:
        page.keyboard.press("h")
        eventually(lambda: town.status()["by_hand"])
        page.evaluate("window.setTimeout = () => 0")  # so that it stays on, however short it is
        page.get_by_role("button", name="Replay").click()
        eventually(lambda: not town.status()["by_hand"])
        assert page.get_by_role("button", name="Stop").is_visible()


def test_a_persons_town_is_recorded_as_human_at_its_own_speed_and_verifies(browser, tmp_path):
    config = config_file(tmp_path, seconds=4)
    with serving("serve", config, "--human", "--out", tmp_path) as server:
        with opened(browser, server.url) as page:
            for key in ("=", "h", "ArrowLeft"):
                page.keyboard.press(key, delay=50)
            page.get_by_text("The game is over").wait_for(timeout=60_000)
        result = server.status()["result"]
        assert [entry["target"] for entry in server.get("history").json()["history"]] == [
            "h",
            "left",
        ]
    assert (result["outcome"], result["player"], result["ticks"]) == ("valid", "a person", 120)
    assert invoke("verify", result["run_dir"], "--json").json["verified"]


def test_the_page_is_an_emulated_games_window(browser, tmp_path):
    config = config_file(tmp_path, kind="retro", **efp())
    with serving("serve", config, "--out", tmp_path) as server, opened(browser, server.url) as page:
        page.evaluate("""() => {
            const start = AudioBufferSourceNode.prototype.start;
            AudioBufferSourceNode.prototype.start = function (at) {
                document.body.dataset.heard = this.buffer.numberOfChannels;
                start.call(this, at);
            };
        }""")
        box = page.locator("#screen").bounding_box()
        assert box["width"] % 256 == 0 and box["width"] > 256
        page.get_by_role("button", name="Sound off").click()
        page.keyboard.press("ArrowRight")
        page.locator("#pad button[value=up]").click()
        eventually(lambda: page.locator("body").get_attribute("data-heard") == "2")
        play_for(server, 1)
        pause(page, server)
        page.get_by_role("button", name="Quick save").click()
        page.get_by_text("Saved.").wait_for()
        server.post("key", {"key": "left"})
        page.get_by_role("button", name="Quick load").click()
        page.get_by_text("Loaded").wait_for()
        eventually(lambda: shows_the_servers_frame(page, server))
        verbs = [entry["verb"] for entry in server.get("history").json()["history"]]
        assert verbs == ["key", "key", "save", "press", "load"]
        with page.expect_download(timeout=60_000) as download:
            page.get_by_role("button", name="Download video").click()
        with av.open(download.value.path()) as video:
            assert next(video.decode(video=0)).width == 3 * 256
        page.get_by_role("button", name="Full screen").click()
        eventually(lambda: page.evaluate("document.fullscreenElement?.id") == "stage")


def test_a_watched_episode_shows_its_reasoning_calls_and_charts(browser, tmp_path):
    page_is_open, page_is_read = threading.Event(), threading.Event()

    def brain(request):
        (page_is_read if len(request.replies) > 1 else page_is_open).wait(120)
        wait = ("wait_and_observe", {"seconds": 30})
        return provider.Answer(f"I wait. {MARKUP}", [wait]) if request.replies else BEGIN

    with provider.serving(provider.Provider(brain)) as model:
        table = {"model__api": "openai-chat", "model__id": "m", "model__base_url": model.base_url()}
        options = [*settings(run__interview="false", **table), "--out", tmp_path, "--json"]
        command = [*ARENA, "episode", config_file(tmp_path, seconds=50), "--watch", *options]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        with subprocess.Popen(command, **pipes) as episode:
            try:
                with opened(browser, episode.stderr.readline().split()[-1]) as page:
                    page_is_open.set()
                    page.locator("#log").get_by_text("wait_and_observe").wait_for(timeout=60_000)
                    eventually(lambda: MARKUP in page.locator("#thought").inner_text())
                    eventually(lambda: page.locator("output").first.inner_text() not in "–0")
                    assert page.locator("#play").is_hidden()
                    page_is_read.set()
                    page.get_by_text("The game is over").wait_for(timeout=60_000)
            finally:
                page_is_open.set()
                page_is_read.set()
            assert json.loads(episode.communicate()[0])["outcome"] == "valid"
