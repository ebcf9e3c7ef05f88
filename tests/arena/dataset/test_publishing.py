import io
import json
import shutil
import subprocess
import sys

import pyarrow.parquet as pq
import pytest
from PIL import Image

from tests.support.commands import arena
from tests.support.provider import Answer
from tests.support.publishing import as_version, edited, play, play_model, publish

# As the Crusader Bench dataset has them. A column is a string unless its type follows it.
IDENTITY = """dataset_version benchmark_fingerprint guide benchmark map save model_id model_name
endpoint reasoning max_tokens:i providers:[s] allow_fallbacks:b harness_commit prompt_sha256
tools_sha256 game_minutes_budget:f wall_limit_minutes:f run_settings tier submitted_by series_id"""
COLUMNS = {
    "episode": f"""{IDENTITY} run_id episode:i attempt:i outcome episodes:i started_at ended_at
    instruction status ended end_detail score_source valid:b invalid:[s] net_worth:i
    net_worth_baseline:i net_worth_growth:i goods_value:i gold:i goods:C population:i housing:i
    popularity:i total_food:i structures:i troops:i game_year:i game_month:i game_seconds:f
    game_seconds_budget:f wall_seconds:f inference_seconds:f turns:i compactions:i tokens_total:i
    tokens_input:i tokens_cache_read:i tokens_cache_write:i tokens_output:i cached_share:f
    tokens_per_game_minute:f cost_usd:f cost_source tool_calls:i tool_calls_by_name:C tool_errors:i
    build_attempts:i build_placed:i build_failed:i build_unverified:i build_retries:i
    build_missing:i anchor_calls:i anchor_placed:i anchor_failed:i anchor_partly_placed:i
    peak_game_rss_mib:i playbook final_image:Img video files""",
    "series": f"""{IDENTITY} episodes:i episodes_completed:i net_worth_by_episode:[i] valid:b
    valid_by_episode:[b] score:i change:i cost_usd:f tokens_total:i game_seconds:f wall_seconds:f
    turns:i tool_calls:i playbook_final final_image:Img video files""",
    "timeline": """dataset_version benchmark model_id series_id run_id episode:i game_minute:i
    sample_game_seconds:f sample_source gold:i net_worth:i population:i housing:i popularity:i
    total_food:i structures:i troops:i game_year:i game_month:i goods:C tokens_total:i
    tokens_output:i cost_usd:f turns:i tool_calls:i tool_errors:i""",
}
TYPES = {
    "string": "",
    "int64": ":i",
    "double": ":f",
    "bool": ":b",
    "list<element: string>": ":[s]",
    "list<element: int64>": ":[i]",
    "list<element: bool>": ":[b]",
    "list<element: struct<name: string, count: int64>>": ":C",
    "struct<bytes: binary, path: string>": ":Img",
}
LOAD = """
import collections, json, os, sys
from datasets import load_dataset
def load(*config): return load_dataset(sys.argv[1], *config, split="train")
print(json.dumps({
    "series": [row["final_image"].size for row in load()],
    "episodes": [row["final_image"].size for row in load("episodes")],
    "timeline": sorted(collections.Counter(load("timeline")["run_id"]).values()),
    "scores": sorted(map(str, load("scores")["scale"])),
}), flush=True)
os._exit(0)  # Arrow's reading threads sometimes abort an ordinary exit
"""


def rows(folder, table):
    [path] = folder.rglob(f"{table}.parquet")
    return pq.read_table(path).to_pylist()


def read_json(path):
    return json.loads(path.read_bytes())


@pytest.fixture(scope="module")
def dataset(model_run, tmp_path_factory):
    """A model's short game, and then the idle script's whole game on two maps."""
    runs, out = tmp_path_factory.mktemp("runs"), tmp_path_factory.mktemp("dataset")
    assert publish(as_version(model_run, tmp_path_factory.mktemp("copy"), "3.4.5"), out)[0] == 0
    for name in ("oasis", "sinkhole"):
        play(runs, f'game.map = "{name}"\nmodel.id = "idle"\nrun.video = false')
    assert publish(runs, out)[0] == 0
    return out


@pytest.fixture
def bundle(dataset):
    [folder] = dataset.glob("v3.4/town-oasis-by-the-sea/lab--model-1.5/run-*")
    return folder


@pytest.mark.parametrize("table", COLUMNS)
def test_a_table_has_exactly_the_columns_and_types_of_the_original(bundle, table):
    schema = pq.read_schema(next(bundle.rglob(f"{table}.parquet")))
    assert [field.name + TYPES[str(field.type)] for field in schema] == COLUMNS[table].split()


def test_the_datasets_library_loads_every_table_by_the_card(dataset, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HOME", str(tmp_path))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    loaded = subprocess.run([sys.executable, "-c", LOAD, dataset], capture_output=True, text=True)
    assert loaded.returncode == 0, loaded.stderr
    assert json.loads(loaded.stdout) == {
        "series": [[1280, 720]] * 3,
        "episodes": [[1280, 720]] * 3,
        "timeline": [2, 35, 46],
        "scores": ["None", "town", "town"],
    }


def test_an_episode_s_row_agrees_with_its_record(dataset, bundle, model_run):
    [row], [series] = rows(bundle, "episode"), rows(bundle, "series")
    record = read_json(model_run / "episode.json")
    expected = {
        "dataset_version": "arena-3.4.5",
        "net_worth": record["net_worth"],
        "structures": record["structures_map_wide"],
        "tokens_total": record["run"]["tokens"],
        "game_seconds": 40,
        "tool_errors": read_json(model_run / "timeline.json")["rows"][-1]["tool_errors"],
        "build_attempts": 2,
        "build_placed": 1,
        "build_failed": 1,
        "build_missing": 1,
    }
    assert {name: row[name] for name in expected} == expected
    assert row["goods"] == [{"name": n, "count": c} for n, c in sorted(record["goods"].items())]
    assert (dataset / row["video"]).read_bytes() == (model_run / "video.mp4").read_bytes()
    assert (series["score"], series["change"], series["episodes"]) == (row["net_worth"], 0, 1)
    assert rows(bundle, "timeline")[-1]["sample_source"] == "final_reading"


def test_what_is_not_known_is_null(dataset, bundle):
    [row], [series] = rows(bundle, "episode"), rows(bundle, "series")
    assert row["cost_usd"] is row["net_worth_growth"] is row["playbook"] is None
    assert series["cost_usd"] is rows(bundle, "score")[0]["score"] is None
    [idle] = dataset.glob("*/town-oasis-by-the-sea/script--idle/*")
    assert rows(idle, "episode")[0]["video"] is None
    assert (rows(idle, "series")[0]["score"], rows(idle, "score")[0]["player"]) == (1220, "script")


def test_screenshots_become_webp_and_every_reference_leads_to_one(bundle):
    episode = bundle / "episode-1"
    journal = (episode / "events.jsonl").read_text(encoding="utf-8")
    named = {piece.split('"')[0] for piece in journal.split('"path":"images/')[1:]}
    assert named == {path.name for path in (episode / "images").iterdir()}
    assert sum(name.endswith(".jpg") for name in named) == 1  # the overview
    sizes = {
        Image.open(io.BytesIO(path.read_bytes())).size for path in episode.glob("images/*.webp")
    }
    assert (1280, 720) in sizes
    assert (episode / "final-overview.jpg").exists()


def test_verify_passes_on_a_bundle_until_a_file_is_altered(bundle, tmp_path):
    copy = shutil.copytree(bundle, tmp_path / "bundle")
    (copy / "episode-1/video.mp4").unlink()
    assert json.loads(arena("verify", copy, "--json").stdout)["verified"]
    shutil.copy(copy / "episode-1/score.parquet", copy / "series.parquet")
    verified = arena("verify", copy)
    assert (verified.returncode, "series.parquet" in verified.stdout) == (1, True)


def test_the_manifest_lists_every_file(bundle):
    manifest = read_json(bundle / "manifest.json")
    files = {path.relative_to(bundle).as_posix() for path in bundle.rglob("*") if path.is_file()}
    assert {file["path"] for file in manifest["files"]} == files - {"manifest.json"}
    assert bundle.as_posix().endswith(manifest["path"])
    assert manifest["publishable"]
    assert manifest["scrub"]["replaced"] > 0


def test_publishing_again_replaces_the_bundle_and_keeps_the_owner_s_card(model_run, tmp_path):
    run, out = as_version(model_run, tmp_path, "1.0.0"), tmp_path / "out"
    publish(tmp_path, out)
    (out / "README.md").write_text("Ours.")
    code, printed, _ = publish(tmp_path, out, "--submitted-by", "Ada")
    assert (code, len(printed["bundles"]), rows(out, "series")[0]["submitted_by"]) == (0, 1, "Ada")
    [listed] = read_json(out / "evaluation.json")["series"]
    assert listed["id"].endswith(run.name[-8:])
    assert (out / "README.md").read_text() == "Ours."


@pytest.mark.parametrize(
    "change",
    [
        lambda started: started["benchmark"].update(version=None),
        lambda started: started.update(forkedFrom={"run": "another", "turn": 3}),
    ],
)
def test_a_trial_or_a_fork_is_packed_but_not_ranked(model_run, tmp_path, change):
    run = edited(as_version(model_run, tmp_path / "a", "1.0.0"), tmp_path / "b", change)
    assert publish(run, tmp_path / "out")[0] == 0
    assert read_json(tmp_path / "out/evaluation.json")["series"] == []


def test_a_model_s_failure_is_published_as_one(tmp_path):
    run = play_model(tmp_path, [Answer("Hm", cut_off=True)], exit_code=1)
    assert publish(run, tmp_path / "out")[0] == 0
    [row] = rows(tmp_path / "out", "episode")
    assert (row["outcome"], row["valid"], row["ended"]) == ("model_failure", False, "error")


def test_of_many_runs_an_unfinished_or_damaged_one_is_named_and_the_rest_are_packed(
    model_run, tmp_path
):
    lines = (model_run / "events.jsonl").read_bytes().splitlines(keepends=True)
    for name, journal in {"good": lines, "open": lines[:9], "bad": [b"{\n", *lines]}.items():
        run = shutil.copytree(model_run, tmp_path / "runs" / name)
        (run / "events.jsonl").write_bytes(b"".join(journal))
    code, printed, words = publish(tmp_path / "runs", tmp_path / "out")
    assert (code, len(printed["bundles"]), len(printed["refused"])) == (1, 1, 2)
    assert "damaged at line 1" in words
    assert "arena resume" in words


def test_bad_input_gets_one_message_and_loses_nothing(model_run, tmp_path):
    (tmp_path / "README.md").write_text("Mine.")
    run = shutil.copytree(model_run, tmp_path / "run")
    next((run / "images").iterdir()).unlink()
    for folder, out, message in [
        (model_run, tmp_path, "neither empty nor a dataset"),
        (model_run, tmp_path / "README.md" / "out", "Cannot publish"),
        (tmp_path / "nowhere", tmp_path / "out", "is not a folder"),
        (run / "images", tmp_path / "out", "holds no run"),
        (run, tmp_path / "out", "is missing or damaged"),
    ]:
        code, _, words = publish(folder, out)
        assert (code, message in words) == (2, True), words
    assert (tmp_path / "README.md").read_text() == "Mine."
    assert not list((tmp_path / "out").iterdir())


def test_a_series_is_one_bundle_and_an_unfinished_one_is_not_ranked(tmp_path):
    settings = 'game.seconds = 30\nmodel.id = "idle"\nrun.video = false\nseries.episodes = 2'
    series = as_version(play(tmp_path, settings, "series"), tmp_path / "copy", "1.0.0")
    out, name = tmp_path / "out", read_json(series / "series.json")["id"]
    assert publish(series, out)[0] == 0
    [bundle], [row] = out.glob(f"v1.0/*/*/{name}"), rows(out, "series")
    assert (row["series_id"], row["valid_by_episode"], row["game_seconds"]) == (
        name,
        [True] * 2,
        60,
    )
    results = read_json(bundle / "series.json")["results"]
    assert [result["folder"] for result in results] == ["episode-1", "episode-2"]
    assert (bundle / "playbook-after-episode-2.md").exists()
    assert not (bundle / "runner.log").exists()
    assert [listed["id"] for listed in read_json(out / "evaluation.json")["series"]] == [name]
    assert arena("verify", out).returncode == 0

    shutil.rmtree(series / read_json(series / "series.json")["results"][1]["folder"])
    _, printed, words = publish(series, tmp_path / "part")
    assert (printed["bundles"][0]["ranked"], "Only 1 of its 2" in words) == (False, True)
    assert not rows(tmp_path / "part", "series")[0]["valid"]


def test_a_sweep_is_a_bundle_for_each_run(tmp_path):
    settings = """
        game.seconds = 30
        run.video = false
        sweep = {maps = ["oasis", "desert"], seeds = [0], models = [{id = "idle"}]}
    """
    code, printed, _ = publish(play(tmp_path, settings, "sweep"), tmp_path / "out")
    shelves = sorted(bundle["path"].split("/")[1] for bundle in printed["bundles"])
    assert (code, shelves) == (0, ["town-large-barren-desert", "town-oasis-by-the-sea"])


@pytest.mark.parametrize("command", ["series", "sweep"])
def test_an_attempt_that_gave_way_to_another_is_left_out_quietly(tmp_path, command):
    settings = 'game.seconds = 30\nmodel.id = "idle"\nrun.video = false\nseries.episodes = 1'
    folder = play(tmp_path, settings, command)
    [journal] = folder.rglob("events.jsonl")
    abandoned = shutil.copytree(journal.parent, journal.parent.with_name("abandoned"))
    (abandoned / journal.name).write_bytes(b"".join(journal.read_bytes().splitlines(True)[:2]))
    code, printed, _ = publish(folder, tmp_path / "out")
    assert (code, printed["refused"], [b["episodes"] for b in printed["bundles"]]) == (0, [], [1])

    shutil.rmtree(journal.parent)  # now it is the attempt that a resume would go on with
    code, _, words = publish(folder, tmp_path / "out")
    assert (code, "arena resume" in words) == (1, True)


def test_an_analysis_is_packed_scrubbed_and_a_run_s_working_files_are_not(model_run, tmp_path):
    run = shutil.copytree(model_run, tmp_path / "run")
    working = {"crusader.json", "game.state", "trace.json", "stalls.log", ".lock"}
    for name in (*working, "analysis.md", "analysis.json"):
        (run / name).write_text('{"model": "/home/grace/tiny.gguf", "tokens": 7}')
    assert publish(run, tmp_path / "out")[0] == 0
    packed = {path.name: path for path in (tmp_path / "out").rglob("*")}
    assert not working & packed.keys()
    assert read_json(packed["analysis.json"])["tokens"] == 7
    for name in ("analysis.md", "analysis.json"):
        assert b"grace" not in packed[name].read_bytes()
