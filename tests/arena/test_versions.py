"""On copies of the code, so that nothing here depends on what this clone has listed."""

import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest
from hatchling.builders.wheel import WheelBuilder

from arena import versions
from arena.plugins import find_plugin
from arena.versions import benchmark_of
from tests.support.commands import Done, invoke
from tests.support.programs import ROOT


@pytest.fixture
def code(tmp_path):
    unwanted = shutil.ignore_patterns(versions.VERSIONS_FILE)
    for package in ("arena", "actors", "tools", "scorer"):
        shutil.copytree(ROOT / package, tmp_path / "code" / package, ignore=unwanted)
    return tmp_path / "code"


def arena_in(code, *arguments):
    done = subprocess.run(
        [sys.executable, "-m", "arena", *map(str, arguments), "--json"],
        cwd=code,
        env=os.environ | {"PYTHONPATH": str(code)},
        capture_output=True,
        encoding="utf-8",
    )
    return Done(done.returncode, done.stdout, done.stderr)


def fingerprints(done):
    return {kind: game["fingerprint"] for kind, game in done.json["games"].items()}


def touch(path):
    with path.open("a", encoding="utf-8") as file:
        file.write("\n# changed\n")


def test_the_fingerprint_is_the_same_from_a_clone_a_wheel_and_a_windows_checkout(code, tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
    for path in code.rglob("*"):
        if path.is_file() and b"\0" not in (text := path.read_bytes()):  # as git tells text
            path.write_bytes(text.replace(b"\n", b"\r\n"))
    (code / "tools" / "notes.py.orig").touch()
    (code / "tools" / ".ipynb_checkpoints").mkdir()
    (code / "tools" / ".ipynb_checkpoints" / "notes.py").touch()

    clone = fingerprints(invoke("version", "--json"))
    assert {"town", "crusader", "retro"} <= clone.keys()
    assert fingerprints(arena_in(tmp_path / "site", "version")) == clone
    assert fingerprints(arena_in(code, "version")) == clone


@pytest.mark.parametrize(
    ("changed", "matters"),
    [
        ("scorer/score.py", True),
        ("actors/recorder/actor.py", True),
        ("arena/castle.py", True),
        ("arena/games/town/economy/estimates.toml", True),
        ("actors/recorder/editor.py", False),
        ("arena/games/retro/plugin.py", False),
        ("arena/sweep/plan.py", False),
    ],
)
def test_only_what_decides_play_or_score_moves_the_fingerprint(code, monkeypatch, changed, matters):
    place = versions._place
    monkeypatch.setattr(versions, "_place", lambda module: code / place(module).relative_to(ROOT))
    before = versions.fingerprint.__wrapped__("arena.games.town")
    touch(code / changed)
    assert (versions.fingerprint.__wrapped__("arena.games.town") != before) == matters


def test_one_command_turns_a_trial_into_a_version_that_runs_record(code, tmp_path):
    listed = arena_in(code, "version", "--accept", "major", "--note", "The first.").json["games"]
    assert {listed[kind]["version"] for kind in ("town", "crusader", "retro")} == {"arena-1.0.0"}

    touch(code / "arena/games/town/plugin.py")
    now = arena_in(code, "version").json["games"]
    assert (now["town"]["version"], now["town"]["current"]) == (None, "arena-1.0.0")
    assert now["retro"] == listed["retro"]

    now = arena_in(code, "version", "--accept", "patch", "--note", "A fix.").json["games"]
    assert (now["town"]["version"], now["retro"]) == ("arena-1.0.1", listed["retro"])
    file = json.loads((code / "arena/games/town" / versions.VERSIONS_FILE).read_bytes())
    assert [entry["note"] for entry in file["history"]] == ["The first.", "A fix."]

    (tmp_path / "c.toml").write_text('game.seconds = 1\nmodel.id = "idle"\nrun.video = false')
    run = tmp_path / arena_in(code, "episode", tmp_path / "c.toml").json["run_dir"]
    assert json.loads((run / "run.json").read_bytes())["benchmark"]["version"] == "arena-1.0.1"


def test_each_kind_of_change_moves_its_own_number():
    changes = ("major", "minor", "patch", "relock")
    assert [versions.next_version("arena-1.9.3", change) for change in changes] == [
        "arena-2.0.0",
        "arena-1.10.0",
        "arena-1.9.4",
        "arena-1.9.3",
    ]


@pytest.mark.parametrize(
    ("listed", "options", "words"),
    [
        (None, ["--accept", "major"], "go together"),
        (None, ["--accept", "relock", "--note", "x"], "no version to relock"),
        ('{"history": [{"version": "1.7.3", "fingerprint": "f"}]}', [], "is not spelt as"),
        ("<<<<<<< HEAD", [], "is damaged"),
    ],
)
def test_refusals(tmp_path, monkeypatch, listed, options, words):
    monkeypatch.setattr(versions, "versions_file", lambda package: tmp_path / "versions.json")
    if listed:
        (tmp_path / "versions.json").write_text(listed)
    done = invoke("version", "town", *options)
    assert done.returncode == 2 and words in done.stderr


@pytest.mark.parametrize("kind", ["town", "crusader", "retro"])
def test_the_code_as_it_stands_is_a_listed_version(kind):
    """Otherwise every user's run would be an unranked trial. See docs/versions.md."""
    assert benchmark_of(find_plugin(kind).package).version
