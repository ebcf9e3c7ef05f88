"""A recorded game of player `human` as a scale. The record here is a script's, relabelled."""

import shutil

import pytest

from tests.support.commands import CONFIG, invoke, settings

QUIET = settings(run__video="false", model__id="idle")


@pytest.fixture(scope="module")
def idle(tmp_path_factory):
    return invoke(
        "episode", CONFIG, *QUIET, "--out", tmp_path_factory.mktemp("idle"), "--json"
    ).json


def relabelled(idle, folder, *, better):
    shutil.copytree(idle["run_dir"], folder)
    journal = folder / "events.jsonl"
    text = journal.read_text(encoding="utf-8").replace('"player":"script"', '"player":"human"')
    for name, value in {"net_worth": 9000, "population": 50}.items() if better else ():
        text = text.replace(f'"{name}":{idle[name]}', f'"{name}":{value}')
    journal.write_text(
        text.replace('"idle_net_worth":9000', f'"idle_net_worth":{idle["net_worth"]}'),
        encoding="utf-8",
    )
    return folder


def test_it_makes_a_scale_of_its_own_which_the_interview_quotes(idle, tmp_path):
    reference = relabelled(idle, tmp_path / "person", better=True)
    options = *settings(game__reference=reference), "--out", tmp_path / "runs", "--json"
    result = invoke("episode", CONFIG, *QUIET, *options).json
    assert result["scale"].startswith("town+human-")
    assert result["parts"]["population"] == pytest.approx(10 * (idle["population"] - 4) / (50 - 4))
    (interview,) = tmp_path.glob("runs/*/interview.md")
    assert "a person reached 9,000, with 50 people" in interview.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("better", "more", "words"),
    [(None, {}, "a script"), (False, {}, "doing nothing"), (True, {"game__seed": 1}, "has seed 0")],
)
def test_a_game_that_cannot_be_the_reference_is_refused(idle, tmp_path, better, more, words):
    folder = idle["run_dir"] if better is None else relabelled(idle, tmp_path / "x", better=better)
    options = *settings(game__reference=folder, **more), "--out", tmp_path / "runs"
    done = invoke("episode", CONFIG, *QUIET, *options)
    assert done.returncode == 2 and words in done.stderr


@pytest.mark.parametrize("name", ["idle_net_worth", "rations", "game"])
def test_a_record_that_lacks_what_a_scale_needs_is_called_damaged(idle, tmp_path, name):
    journal = relabelled(idle, tmp_path / "person", better=True) / "events.jsonl"
    journal.write_bytes(journal.read_bytes().replace(f'"{name}":'.encode(), b'"other":'))
    options = *settings(game__reference=journal.parent), "--out", tmp_path / "runs"
    done = invoke("episode", CONFIG, *QUIET, *options)
    assert done.returncode == 2 and "is damaged" in done.stderr
