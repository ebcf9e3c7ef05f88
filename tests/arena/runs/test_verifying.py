import json
import math
import re
import shutil

import pyarrow
import pytest
from pyarrow import parquet

from actors.journal.files import EVENTS, REPLAY
from arena.dataset.manifest import file_entries
from tests.support.commands import CONFIG, invoke, settings


def edit(path, pattern, replacement, count=1):
    text, changes = re.subn(pattern, replacement, path.read_text(encoding="utf-8"), count=count)
    assert changes
    path.write_text(text, encoding="utf-8")


def verdict(folder):
    done = invoke("verify", folder, "--json")
    assert done.returncode == (0 if done.json["verified"] else 1)
    return done.json


def test_a_run_verifies_and_is_left_as_it_was(run):
    before = {path: path.read_bytes() for path in run.rglob("*") if path.is_file()}
    found = verdict(run)
    assert found["verified"]
    assert "not who wrote them" in found["reason"]
    assert before == {path: path.read_bytes() for path in run.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("name", "pattern", "replacement", "count", "names"),
    [
        ("episode.json", '"score": null', '"score": 99.0', 1, "episode.json: score"),
        ("episode.json", r'"net_worth": \d+', '"net_worth": 9', 1, "episode.json: net_worth"),
        ("episode.json", '"state_hash": "', '"state_hash": "0', 1, "state_hash"),
        ("episode.json", "^", "x", 1, "episode.json cannot be read"),
        ("results.json", r'"gold": \d+', '"gold": 9', 1, "results.json: gold"),
        ("episode.json", '"tokens": 0', '"tokens": 9', 1, "episode.json: tokens"),
        ("episode.json", '"cost": 0.0', '"cost": 0.5', 1, "episode.json: cost"),
        ("run.json", '"cost": 0.0', '"cost": null', 1, "run.json: cost"),
        ("run.json", '"modelId": "reference"', '"modelId": "best"', 1, "run.json: modelId"),
        ("inputs.json", '"systemPrompt": "', '"systemPrompt": "A hint. ', 1, "systemPrompt"),
        (EVENTS, '"systemPrompt":"', '"systemPrompt":"A hint. ', 1, "system prompt is not"),
        (EVENTS, '"systemPrompt":"', '"systemPrompt":"<ip>A hint.<ip>', 1, "system prompt is not"),
        (EVENTS, '"description":"', '"description":"A hint. ', 1, "tools are not"),
        (EVENTS, '"player":"script"', '"player":"model"', 1, 'given as "model"'),
        (EVENTS, '"dollars":0.0', '"dollars":0.5', 1, "a cost of 0.5, but its tokens make 0.0"),
        (EVENTS, r'"tile_x":(\d)', r'"tile_x":1', 1, "tool_execution_start: args"),
        (EVENTS, '"name":"[A-Z][a-z]+"', '"name":"Well"', 0, "replay.jsonl"),
        (EVENTS, '"budgetTicks":3600', '"budgetTicks":3000', 1, "budget_ticks"),
        (EVENTS, '"replays":true', '"replays":false', 1, "replays"),
        (EVENTS, '"seed":0', '"seed":1', 1, "hash"),
        (EVENTS, '.*"type":"turn_end".*\n', "", 1, "type"),
        (EVENTS, '"type":"turn_end"', '"type":"turn_end', 1, "damaged at line"),
        (EVENTS, '"path":"images/', '"path":"../../', 1, "not the name of an image"),
        (REPLAY, r'"x":(\d+)', r'"x":1\1', 1, "of replay.jsonl: x"),
        (REPLAY, r".*\n\Z", "", 1, "replay.jsonl ends"),
        (REPLAY, r"(.*\n)\Z", r"\1\1", 1, "replay.jsonl goes on"),
    ],
)
def test_an_edit_fails_and_is_named(run, name, pattern, replacement, count, names):
    edit(run / name, pattern, replacement, count)
    found = verdict(run)
    assert (found["verified"], found["status"]) == (False, "failed")
    assert names in found["reason"]


def test_a_result_forged_in_every_file_still_fails(run):
    gold = json.loads((run / "episode.json").read_bytes())["gold"]
    edit(run / EVENTS, rf'(final_observation.*?"gold":){gold}', r"\g<1>77777")
    assert invoke("resume", run).returncode == 0  # derives the other files again
    assert '"gold": 77777' in (run / "episode.json").read_text(encoding="utf-8")
    assert "final_observation: stats.gold is 77777" in verdict(run)["reason"]


def test_anchors_that_are_not_the_games_fail(run):
    edit(run / EVENTS, '"anchors":null', '"anchors":{"idle_net_worth":1}')
    assert invoke("resume", run).returncode == 0
    assert "anchors is {" in verdict(run)["reason"]


def test_a_prompt_that_the_scrub_has_been_through_is_still_the_games(run):
    edit(run / EVENTS, r'("systemPrompt":"\w+ )\w+( .*? )\w+', r"\1<user>\2[redacted]")
    assert invoke("resume", run).returncode == 0
    assert verdict(run)["verified"]


def forged(run, folder, table, change):
    """The verdict on a bundle whose manifest was made again, after `change` to a table's rows."""
    invoke("publish", run, "--out", folder / "dataset")
    (path,) = folder.glob(f"dataset/**/{table}.parquet")
    parquet.write_table(change(parquet.read_table(path)), path)
    (manifest,) = folder.glob("dataset/**/manifest.json")
    manifest.unlink()
    manifest.write_text(json.dumps({"files": file_entries(manifest.parent)}), encoding="utf-8")
    return invoke("verify", folder / "dataset", "--json").json


def setting(**values):
    return lambda table: pyarrow.Table.from_pylist([row | values for row in table.to_pylist()])


@pytest.mark.parametrize(
    ("table", "column"),
    [
        *(("episode", column) for column in ("net_worth", "goods_value", "turns", "valid")),
        *(("score", column) for column in ("score", "final_figures")),
        *(("series", column) for column in ("score", "cost_usd", "episodes", "episodes_completed")),
        *(("timeline", column) for column in ("net_worth", "game_minute", "model_id")),
    ],
)
def test_a_table_that_was_forged_with_its_manifest_fails(run, tmp_path, table, column):
    found = forged(run, tmp_path, table, setting(**{column: 99}))
    assert found["status"] == "failed"
    assert f"{table}.parquet: {column} is 99" in found["reason"]


@pytest.mark.parametrize("table", ["series", "timeline"])
@pytest.mark.parametrize(
    ("change", "names"),
    [
        (lambda table: table.slice(1), "rows, and should have"),
        (lambda table: table.drop_columns("cost_usd"), "one column called cost_usd"),
        (lambda table: table.add_column(0, "turns", table["turns"]), "one column called turns"),
        (setting(turns=b"bytes"), "parquet: turns is"),
    ],
)
def test_a_table_of_another_shape_fails(run, tmp_path, table, change, names):
    found = forged(run, tmp_path, table, change)
    assert (found["status"], names in found["reason"]) == ("failed", True)


def test_a_sum_may_differ_in_its_last_digit(run, tmp_path):
    def nudged(table):
        return setting(wall_seconds=math.nextafter(table["wall_seconds"][0].as_py(), 0))(table)

    assert forged(run, tmp_path, "series", nudged)["verified"]


@pytest.fixture
def series(tmp_path):
    short = settings(game__seconds=20, run__video="false", series__episodes=2)
    assert invoke("series", CONFIG, "--out", tmp_path / "runs", *short).returncode == 0
    (folder,) = (tmp_path / "runs").iterdir()
    return folder


def test_a_series_without_one_of_its_episodes_is_only_checked(series, tmp_path):
    assert forged(series, tmp_path, "series", setting())["verified"]
    shutil.rmtree(*tmp_path.glob("dataset/**/episode-2"))
    found = invoke("verify", tmp_path / "dataset", "--json").json
    assert (found["status"], found["verified"]) == ("checked", False)


def test_an_unfinished_series_cannot_pass_for_a_whole_one(series, tmp_path):
    shutil.rmtree(max(path for path in series.iterdir() if path.is_dir()))
    found = forged(series, tmp_path, "series", setting(episodes=1, valid=True))
    assert "episodes is 1 in the record, but 2" in found["reason"]


def test_a_lesser_doubt_does_not_hide_a_run_that_fails(series):
    run = min(path for path in series.iterdir() if path.is_dir())
    edit(run / "episode.json", r'"net_worth": \d+', '"net_worth": 9')
    table = pyarrow.table({"episodes": [2], "episodes_completed": [2]})
    parquet.write_table(table, run / "series.parquet")
    assert verdict(run.resolve())["status"] == "failed"


def test_a_run_from_other_rules_is_called_that_and_not_tampered(run):
    for name in (EVENTS, "episode.json", "results.json"):
        edit(run / name, r'("version": ?)(null|"[^"]*")(,\s*"fingerprint": ?")', r'\1"old"\3f')
    assert verdict(run)["verified"]  # these rules happen to agree
    edit(run / REPLAY, '"hash":"', '"hash":"0')
    assert verdict(run)["status"] == "other_version"


def test_a_folder_that_leads_outside_itself_is_refused(run, tmp_path):
    (run / "logs.jsonl").unlink()
    (run / "logs.jsonl").symlink_to(tmp_path / "elsewhere")
    for command in ("verify", "resume"):
        done = invoke(command, run)
        assert (done.returncode, "is a link" in done.stderr) == (2, True)
    assert not (tmp_path / "elsewhere").exists()


@pytest.mark.parametrize("command", ["verify", "resume", "score", "timing"])
def test_what_is_not_a_run_is_refused(tmp_path, command):
    for folder in (tmp_path, tmp_path / "absent"):
        done = invoke(command, folder)
        assert (done.returncode, str(folder) in done.stderr) == (2, True)
