"""Free play on Town, through a real server."""

import base64
import io
import json
import subprocess
import sys

import pytest
from PIL import Image

from tests.support.commands import invoke
from tests.support.serving import config_file, serving


def stats_in(reply):
    texts = [part["text"] for part in reply["content"] if part["type"] == "text"]
    return next(json.loads(text)["stats"] for text in texts if '"stats"' in text)


def test_a_picture_comes_by_its_address_or_in_the_reply(town):
    reply = town.post("tools/observe?image=1").json()
    (picture,) = (part for part in reply["content"] if part["type"] == "image")
    file = town.http.get(picture["url"]).content
    assert file == base64.b64decode(picture["data"])
    assert Image.open(io.BytesIO(file)).size == (1280, 720)


def picture_in(reply):
    (part,) = (part for part in reply["content"] if part["type"] == "image")
    return Image.open(io.BytesIO(base64.b64decode(part["data"])))


def test_a_screenshot_can_be_had_as_a_png_that_was_never_a_jpeg(town):
    assert "?format=png" in town.get("help").text
    calls = {"calls": [{"name": "observe"}] * 3}  # at one tick, so of one picture
    results = town.post("turn?image=1&format=png", calls).json()["results"]
    pictures = [picture_in(result) for result in results]
    assert {picture.format for picture in pictures} == {"PNG"}
    bar = (0, 680, 400, 720)  # where the pause's banner is not
    screen = Image.open(io.BytesIO(town.get("screen?format=png").content))
    assert {picture.crop(bar).tobytes() for picture in pictures} == {screen.crop(bar).tobytes()}
    assert picture_in(town.post("tools/observe?image=1").json()).format == "JPEG"


def test_free_play_says_that_it_has_no_limit(town):
    clock = json.loads(town.call("status")["content"][0]["text"])["run_clock"]
    assert clock.pop("game_time_used").endswith(" s")
    assert set(clock.values()) == {"no limit"}
    assert town.call("notebook_read")["content"][-1]["text"] == "Game time left: no limit"


def test_the_briefing_names_this_server_and_a_watchers_does_not_give_the_secret_away(town):
    briefing = town.get("help").text
    assert f"{town.url}/api/tools" in briefing and "Oasis by the Sea" in briefing
    picture = next(line for line in briefing.splitlines() if line.startswith("Picture"))
    assert town.http.get(picture.split()[-1]).headers["content-type"].startswith("image/")
    for path in ("", "/api/help", "/api/openapi.json", "/api/history", "/status", "/api/recording"):
        response = town.http.get(town.watch_url + path)
        assert response.is_success and town.url.rpartition("/")[2] not in response.text


def test_the_history_says_who_did_what(town):
    town.post("tools/set_tax", {"level": 5}, headers={"X-Agent": "<b>ada lovelace, the first"})
    town.get("screen?agent=bob")
    town.get("screen?agent=eve&spectate=1")
    tax, look = town.get("history?limit=2").json()["history"]
    assert (tax["src"], tax["verb"], tax["target"]) == ("badalovelacethef", "set_tax", "level=5")
    assert look["src"] == "bob" and look["thumb"].startswith("data:image/jpeg")


@pytest.mark.parametrize(
    ("method", "path", "options", "status", "words"),
    [
        ("GET", "{url}/api/tools", {"headers": {"Host": "example.com"}}, 403, "Host"),
        ("POST", "{url}/api/reset", {"headers": {"Origin": "http://example.com"}}, 403, "Origin"),
        ("POST", "{url}/api/reset", {"headers": {"Origin": "http://127.0.0.1:1"}}, 403, "Origin"),
        ("GET", "{root}/api/tools", {}, 404, "/t/<secret>"),
        ("GET", "{url}0/api/tools", {}, 404, "unknown address"),
        ("POST", "{watch}/api/tools/observe", {}, 403, "only watch"),
        ("POST", "{watch}/api/load", {}, 403, "only watch"),
        ("POST", "{watch}/mcp", {}, 403, "only watch"),
        ("POST", "{url}/mcp", {"content": "{}"}, 400, "Content-Type"),
        ("POST", "{url}/mcp", {"json": " " * 2**20}, 413, "1 MB"),
        ("GET", "{url}/api/tools/observe", {}, 405, "POST"),
        ("GET", "{url}/api/histroy", {}, 404, "/api/history"),
        ("GET", "{url}/static/..%2Fapp.py", {}, 404, "no route"),
        ("GET", "{url}/api/screen?format=gif", {}, 400, "format cannot be"),
        ("GET", "{url}/api/help?lang=fr", {}, 400, "Choose from: en"),
        ("POST", "{url}/api/tools/obsreve", {}, 404, "observe"),
        ("POST", "{url}/api/tools/set_tax", {"content": "{level"}, 400, "JSON object required"),
        ("POST", "{url}/api/tools/set_tax", {"content": '{"level": NaN}'}, 400, "whole number"),
        ("POST", "{url}/api/turn", {"content": '{"a":' * 99 + "1" + "}" * 99}, 400, "nested"),
        ("POST", "{url}/api/turn", {"content": "[" * 100_000}, 400, "JSON object required"),
        ("POST", "{url}/api/turn", {"content": " " * (2**20 + 1)}, 413, "1 MB"),
        ("POST", "{url}/api/turn", {"json": {"calls": [{"name": "status"}] * 33}}, 400, "1 to 32"),
        ("POST", "{url}/api/load", {"json": {"name": "never"}}, 404, "no such slot"),
        ("POST", "{url}/api/tools/game_action", {"json": {"type": "key", "key": "p"}}, 400, "p"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_every_refusal_is_json_that_names_its_cause(town, method, path, options, status, words):
    url = path.format(url=town.url, watch=town.watch_url, root=town.url.partition("/t/")[0])
    response = town.http.request(method, url, **options)
    body = response.json()
    assert (response.status_code, body["ok"]) == (status, False)
    assert words in f"{body['error']} {body.get('hint')}"


def test_saves_and_the_address_survive_a_restart_and_a_bad_state_loses_nothing(tmp_path):
    command = "serve", config_file(tmp_path), "--out", tmp_path
    with serving(*command) as first:
        first.call("wait_and_observe", seconds=30, screenshot=False)
        first.call("place_near", building="Hovel", anchor="keep")
        assert first.post("save", {"name": "../x 存"}).json() == {"ok": True, "slot": "___x_存"}
        saved_screen = first.get("screen?format=png").content
        assert first.stop() == 0
    (saved,) = tmp_path.rglob("*.state")
    saved.with_name("cut.state").write_bytes(saved.read_bytes()[:-9])
    saved.with_name("other.state").write_bytes(
        saved.read_bytes().replace(b'"hash":"', b'"hash":"0')
    )
    with serving(*command) as server:
        assert (server.url, server.watch_url) == (first.url, first.watch_url)
        assert server.post("load", {"name": "../x 存"}).json()["ok"]
        for name in ("cut", "other"):
            assert "damaged" in server.post("load", {"name": name}).json()["error"]
        assert server.get("screen?format=png").content == saved_screen
        assert stats_in(server.call("observe"))["population"]["housing"] == 18
        assert server.post("reset").json() == {"ok": True, "reset": True, "restored": False}
        assert [entry["verb"] for entry in server.get("history").json()["history"]] == ["reset"]
        assert stats_in(server.call("observe"))["population"]["housing"] == 10


def test_a_port_in_use_is_refused_before_a_run_is_made(town, tmp_path):
    port = town.url.split(":")[2].partition("/")[0]
    out = tmp_path / "runs"
    done = invoke("serve", config_file(tmp_path), "--scored", "--port", port, "--out", out)
    assert done.returncode == 2 and f"port {port}" in done.stderr and not out.exists()


def test_other_commands_do_not_load_the_server():
    code = (
        "import sys, arena.cli, arena.commands.serve, arena.commands.mcp, arena.runs.foreground;"
        "assert not {'starlette', 'hypercorn', 'mcp'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    ("path", "body", "closes"),
    [
        ("/mcp", " " * 2**20, True),
        ("/api/nowhere", {}, True),
        ("0/api/tools/status", {}, True),
        ("/api/tools/status", {}, False),
        ("/api/tools/set_tax", {"level": 99}, False),
        ("/api/nowhere", None, False),
    ],
    ids=["too large", "no route", "no secret", "a call", "a bad call", "no body"],
)
def test_a_connection_whose_body_went_unread_is_said_to_close(town, path, body, closes):
    response = town.http.post(town.url + path, json=body)
    assert (response.headers.get("connection") == "close") == closes
