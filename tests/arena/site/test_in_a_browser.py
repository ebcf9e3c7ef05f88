"""The pages, in real Chromium."""

import functools
import json
import shutil
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.support import original_dataset
from tests.support.commands import invoke
from tests.support.serving import chromium, eventually


@pytest.fixture(scope="module")
def site(filmed, markup, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    run = shutil.copytree(filmed, folder / "runs" / "run")
    (run / "analysis.md").write_text(f"## Summary\n\n{markup}", encoding="utf-8")
    original_dataset.add_run(folder / "runs", "theirs")
    assert invoke("site", folder / "runs", "--out", folder / "out").returncode == 0
    return folder / "out"


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser):
    """Anything in its console, and any request to another place, fails the test."""
    trouble, asked = [], []
    with browser.new_context() as context:
        page = context.new_page()
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda message: trouble.append(str(message)))
        page.on("request", lambda request: asked.append(request.url))
        yield page
    assert trouble == []
    assert [url for url in asked if "/out/" not in url and not url.startswith("data:")] == []


def open_our_game(page, index):
    page.goto(index)
    page.click("table.games a")
    page.wait_for_load_state()


@pytest.mark.parametrize(("width", "scheme"), [(1280, "light"), (360, "dark")])
def test_every_page_shows_and_fits(site, page, width, scheme):
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=scheme)
    for path in site.rglob("*.html"):
        page.goto(path.as_uri())
        assert page.locator("h1").is_visible()
        assert page.locator(".top").bounding_box()["height"] == 64  # so the style sheet loaded
        assert page.locator("html").evaluate("html => html.scrollWidth") <= width


def test_a_click_on_a_turn_plays_the_video_from_there(site, filmed, page):
    last = json.loads((filmed / "chapters.jsonl").read_bytes().splitlines()[-1])
    open_our_game(page, (site / "index.html").as_uri())
    page.click(f"#turn-{last['turn']} h3 a")
    video = page.locator("video")
    eventually(
        lambda: video.evaluate("v => v.played.length && v.played.end(0) > v.played.start(0)")
    )
    assert video.evaluate("v => v.played.start(0)") == pytest.approx(
        last["start_ms"] / 1000, abs=0.1
    )
    assert last["start_ms"] > 1000 and video.evaluate("v => v.videoWidth") == 1280
    shot = page.locator(f"#turn-{last['turn']} .shot img")
    eventually(lambda: shot.evaluate("img => img.naturalWidth") == 1280)


def test_markup_from_a_model_stays_text_on_a_web_host_too(site, markup, page):
    handler = functools.partial(SimpleHTTPRequestHandler, directory=site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        try:
            open_our_game(page, f"http://127.0.0.1:{server.server_port}/out/index.html")
            assert page.locator("#turn-1 .thinking").text_content() == markup
            assert page.locator("#turn-1 .failed b").text_content() == markup
            assert "<script>" in page.locator("#analysis").text_content()
            assert page.locator("main script, img[src=x], #analysis :is(a, img)").count() == 0
            page.goto("about:blank")
        finally:
            server.shutdown()


def test_the_games_can_be_filtered(site, page):
    page.goto((site / "games.html").as_uri())
    assert page.locator("tbody tr:visible").count() == 2
    page.fill("input", "MADE-UP oasis")
    assert page.locator("tbody tr:visible th").all_inner_texts() == ["made-up"]
