import json
import socket

import pyarrow.parquet as pq
import pytest

from actors.scrub import Private
from arena.dataset.cleaning import Cleaner
from tests.support.commands import arena
from tests.support.provider import Answer
from tests.support.publishing import edited, play_model, publish

SHAPED = {
    "sk-proj-Abcdefghijklmnop1234": "key",
    "ada@example.org": "email address",
    "10.20.30.40": "IP address",
}
KNOWN = {"open-sesame-open": "secret", "alovelace": "user name", "engine7": "host name"}
PLACE = "/home/grace"
TEXT = " ".join([*SHAPED, *KNOWN, f"{PLACE}/notes"])


@pytest.fixture(scope="module")
def leaky_run(tmp_path_factory):
    # Each is at its tool's limit, where a placeholder of another size would change the answer.
    step = {"step": "a@b.co ".ljust(300, "x"), "status": "pending"}
    calls = [
        ("update_plan", {"plan": [step]}),
        ("notebook_write", {"revision": 0, "text": f"{TEXT} ".ljust(8193, "x")}),
        ("notebook_write", {"revision": 0, "text": TEXT}),
        ("status", {"late": ["word " * 100, TEXT]}),
        ("status", {TEXT: 1}),
        ("status", f"not JSON: {TEXT}"),
        (PLACE, {}),
    ]
    turns = [Answer(TEXT, calls, TEXT), Answer(TEXT, [("wait_and_observe", {"seconds": 60})])]
    return play_model(tmp_path_factory.mktemp("leaky"), turns)


@pytest.fixture
def as_ada(monkeypatch):
    monkeypatch.setenv("LOGNAME", "alovelace")
    monkeypatch.setenv("LAB_TOKEN", "open-sesame-open")
    monkeypatch.setattr(socket, "gethostname", lambda: "engine7")


def everything_in(folder):
    files = [path for path in folder.rglob("*") if path.is_file()]
    tables = [pq.read_table(path).to_pylist() for path in files if path.suffix == ".parquet"]
    return f"{files} {tables}" + "".join(path.read_text("latin-1") for path in files)


def test_a_run_with_a_secret_is_refused_by_place_and_kind_alone(leaky_run, tmp_path, as_ada):
    code, printed, words = publish(leaky_run, tmp_path)
    [refused] = printed["refused"]
    assert (code, list(tmp_path.iterdir())) == (1, [])
    assert {finding["kind"] for finding in refused["findings"]} == {*(SHAPED | KNOWN).values()}
    lines = (leaky_run / "events.jsonl").read_text(encoding="utf-8").splitlines()
    assert TEXT in lines[refused["findings"][0]["line"] - 1]
    assert not any(value in f"{printed}{words}" for value in SHAPED | KNOWN)


def test_redacted_it_holds_none_of_them_and_still_verifies(leaky_run, tmp_path, as_ada):
    code, _, words = publish(leaky_run, tmp_path, "--redact")
    published = everything_in(tmp_path)
    assert code == 0
    assert [value for value in [*SHAPED, *KNOWN, PLACE] if value in published] == []
    assert "[redacted] <email> <ip> [redacted] <user> <hostname> <home>/notes" in published
    assert len(list(tmp_path.rglob("notebook.md"))) == 1
    # It was filmed where three of them were not known to be private.
    assert not list(tmp_path.rglob("*.mp4"))
    assert "video of episode 1 is left out" in words
    verified = arena("verify", tmp_path, "--json")
    assert json.loads(verified.stdout)["verified"], verified.stdout


def test_a_video_stays_if_the_recorder_could_see_all_that_was_redacted(leaky_run, tmp_path):
    assert publish(leaky_run, tmp_path, "--redact")[0] == 0
    assert list(tmp_path.rglob("video.mp4"))


@pytest.mark.parametrize(("user", "home"), [("root", "/root"), ("wood", "/home/wood")])
def test_a_user_with_an_ordinary_name_publishes(model_run, tmp_path, monkeypatch, user, home):
    monkeypatch.setenv("LOGNAME", user)
    monkeypatch.setenv("HOME", home)
    assert publish(model_run, tmp_path)[0] == 0
    published = everything_in(tmp_path)
    assert "Wood is the root of all building." in published
    assert "/home/wood" not in published


@pytest.mark.parametrize("host", ["192.168.1.17", "gpu-box", "gpu.lab.internal", "[fd00:1:2::7]"])
def test_a_local_model_publishes_without_its_machine_or_its_folder(model_run, tmp_path, host):
    model = {"base_url": f"http://{host}:8080", "id": "/home/grace/models/tiny.gguf"}
    run = edited(model_run, tmp_path, lambda started: started["config"]["model"].update(model))
    assert publish(run, tmp_path / "out")[0] == 0
    published = everything_in(tmp_path / "out")
    assert "http://local-host.invalid:8080" in published
    assert host.strip("[]") not in published
    assert "grace" not in published


def test_process_numbers_are_dropped_and_signatures_are_left_alone():
    cleaner, signature = Cleaner(Private(), redact=True), "A" * 600 + "-sk-" + "B1" * 20
    assert cleaner.value({"game": {"pid": 7, "x": signature}}, "f") == {"game": {"x": signature}}
    assert (cleaner.dropped_fields, cleaner.leaks) == (1, [])
