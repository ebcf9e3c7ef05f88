import shutil

import pytest

from tests.support.commands import invoke, settings
from tests.support.publishing import as_version
from tests.support.toy_games import journals, model, write_config


@pytest.fixture
def play(tmp_path, server):
    def play(name, seed):
        config = write_config(tmp_path, model=model(server, name))
        options = ["--out", tmp_path / "runs", "--json", *settings(game__seed=seed)]
        return tmp_path / invoke("episode", config, *options).json["run_dir"]

    return play


def test_failures_stand_beside_the_difference_and_forks_and_copies_stay_out(play, tmp_path):
    runs = [play(name, seed) for name in ("press-1", "press-3") for seed in range(6)]
    play("mute", 0)
    assert invoke("fork", runs[0], "--turn", 2, "--out", tmp_path / "runs").returncode == 0
    shutil.copytree(runs[1], tmp_path / "runs" / "a copy")
    damaged = shutil.copytree(runs[1], tmp_path / "runs" / "damaged")
    journals(damaged)[0].write_text("nonsense\n")
    done = invoke("compare", tmp_path / "runs", runs[2], "--json")

    (comparison,) = done.json["comparisons"]
    assert [tuple(player.values()) for player in comparison["players"]] == [
        ("press-3", 6, 0, 0, 11.5),
        ("press-1", 6, 0, 0, 5.5),
        ("mute", 0, 1, 0, None),
    ]
    assert [(d["difference"], d["interval"], d["settled"]) for d in comparison["differences"]] == [
        (6, [6, 6], True),
        (None, None, False),
        (None, None, False),
    ]
    assert "press-3 is better than press-1" in done.stderr
    assert "it is a fork" in done.stderr and f"Left out {damaged}" in done.stderr


@pytest.mark.parametrize(("version", "code"), [("arena-1.0.3", 0), ("arena-1.1.0", 2), (["x"], 2)])
def test_patches_compare_and_minor_versions_do_not(play, tmp_path, version, code):
    as_version(play("press-1", 0), tmp_path / "listed", "arena-1.0.0")
    as_version(play("press-2", 0), tmp_path / "listed", version)
    assert invoke("compare", tmp_path / "listed").returncode == code


def test_a_folder_without_runs_is_refused(tmp_path):
    done = invoke("compare", tmp_path)
    assert done.returncode == 2 and "holds no run" in done.stderr
