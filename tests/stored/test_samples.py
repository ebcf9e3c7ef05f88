"""What a released Arena stored opens in today's. `making.py` made each archive."""

import json
import tarfile
from pathlib import Path

import pytest
from pyarrow import parquet

from arena.versions import current_version
from tests.stored.making import EXPECTED, GO_ON, brain, results_of
from tests.support.commands import CONFIG, invoke, settings
from tests.support.provider import Provider, serving
from tests.support.serving import serving as serving_a_game

ARCHIVES = sorted(Path(__file__).parent.glob("*.tar.xz"))


@pytest.fixture(params=ARCHIVES, ids=lambda archive: archive.name)
def samples(request, tmp_path):
    with tarfile.open(request.param) as archive:
        archive.extractall(tmp_path / "samples", filter="data")
    return tmp_path / "samples"


@pytest.fixture
def expected(samples):
    return read(samples / EXPECTED)


@pytest.fixture
def same_rules(samples):
    (run,) = samples.glob("finished/*")
    return read(run / "run.json")["benchmark"]["version"] == current_version("arena.games.town")


def read(path):
    return json.loads(path.read_bytes())


def holds(now, then):
    """Whether all that was there still is. A later Arena may add to it."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def results(samples):
    """The episode.json of each run that has ended, by its id. A bundle's run is there twice."""
    ended = (read(file.with_name("episode.json")) for file in samples.rglob("results.json"))
    return {episode["run"]["id"]: episode for episode in ended}


def town_in(status):
    return json.loads(status[0]["text"]) | {"run_clock": "the server's own"}


def test_score_and_timing_print_what_they_did(samples, expected):
    assert len(expected["runs"]) == 8
    for run, commands in expected["runs"].items():
        for command, then in commands.items():
            assert holds(invoke(command, samples / run, "--json").json, then), (command, run)


def test_the_derived_files_are_made_again_as_they_were(samples):
    for run in (*samples.glob("finished/*"), *samples.glob("agent/*")):
        names = ("run", "inputs", "episode", "results", "timeline", "memory")
        files = {run / f"{name}.json": read(run / f"{name}.json") for name in names}
        for file in files:
            file.unlink()
        assert invoke("resume", run).returncode == 0
        assert [file.name for file, then in files.items() if not holds(read(file), then)] == []


def test_compare_counts_every_game(samples):
    done = invoke("compare", samples, "--json").json
    (players,) = (comparison["players"] for comparison in done["comparisons"])
    assert sum(player["scored"] for player in players) == 3
    assert sum(player["unfinished"] for player in players) == 3
    (note,) = done["notes"]
    assert "an outside agent, the only player" in note


def test_the_site_has_a_whole_page_for_every_game(samples, tmp_path):
    done = invoke("site", samples, "--out", tmp_path / "site", "--json").json
    assert (done["games"], done["skipped"]) == (7, [])
    pages = [page.read_text(encoding="utf-8") for page in tmp_path.glob("site/games/*/index.html")]
    (finished,) = (page for page in pages if 'id="interview"' in page)
    for part in ('id="analysis"', 'id="turn-4"', "The town needs room.", "木材", 'src="images/'):
        assert part in finished


@pytest.mark.parametrize("name", ["finished", "agent", "series", "sweep", "bundle"])
def test_publish_packs_every_result(samples, tmp_path, name):
    done = invoke("publish", samples / name, "--out", tmp_path / "dataset", "--json")
    assert done.json["bundles"]
    assert all("No episode has ended" in refused["reason"] for refused in done.json["refused"])
    rows = [
        parquet.read_table(file).to_pylist()[0]
        for file in tmp_path.glob("dataset/**/episode.parquet")
    ]
    assert {row["run_id"]: (row["net_worth"], row["cost_usd"]) for row in rows} == {
        run_id: (episode["net_worth"], episode["run"]["cost"])
        for run_id, episode in results(samples / name).items()
    }


def test_under_the_same_rules_every_run_verifies(samples, same_rules):
    done = invoke("verify", samples, "--json").json
    assert len(done["runs"]) == 8
    assert done["verified"] or (done["status"], same_rules) == ("other_version", False), done


@pytest.mark.parametrize("name", GO_ON)
def test_under_the_same_rules_what_was_stopped_ends_as_it_would_have(
    samples, expected, same_rules, name
):
    (folder,) = (samples / name).iterdir()
    with serving(Provider(brain)) as server:
        then, now = expected["address"], server.base_url("anthropic")
        for file in folder.rglob("*.json*"):  # the stand-in has another port each time
            file.write_bytes(file.read_bytes().replace(then.encode(), now.encode()))
        address = settings(model__base_url=server.base_url())
        done = invoke("resume", folder, *address, *GO_ON[name], "--json")
    if same_rules:
        assert done.returncode == 0, done.stderr
        for ours, theirs in zip(results_of(done.json), expected["resumed"][name], strict=True):
            # The stand-in counts its own ids, and the real time that the model is told, as tokens.
            near = {key: pytest.approx(theirs[key], rel=0.001) for key in ("tokens", "cost_usd")}
            assert holds(ours, theirs | near)
    else:
        assert (done.returncode, "other rules" in done.stderr) == (2, True)


def test_under_the_same_rules_a_save_from_free_play_loads(samples, expected, same_rules):
    with serving_a_game("serve", CONFIG, "--out", samples / "saves") as server:
        assert [slot["name"] for slot in server.get("slots").json()["slots"]] == ["hovel"]
        if same_rules:
            server.post("load", {"name": "hovel"}).raise_for_status()
            assert town_in(server.call("status")["content"]) == town_in(expected["saved"])
