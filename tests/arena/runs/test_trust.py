"""A stranger's record runs no code, reaches no file outside itself, and spends nothing unasked.

No test here lets a hosted model be asked: such a run is only opened, and never played.
"""

import json
import os
import shlex
import shutil
import sys
from pathlib import Path

import attrs
import pytest
from PIL import EpsImagePlugin

from actors.endings import BadInput
from actors.journal.files import EVENTS
from arena.analysis.analyst import analyst_for
from arena.analysis.neighbours import runs_near
from arena.config import config_from
from arena.runs.folders import create_run_folder
from arena.runs.forking import fork_run
from arena.runs.playing import open_run, recorded_config
from arena.runs.reading import read_run
from arena.runs.starting import first_event, start_run
from arena.runs.trust import require_trust
from arena.series.playing import open_series, start_series
from arena.site.sources import source_at
from tests.support.commands import invoke
from tests.support.provider import Fault, Provider, serving
from tests.support.publishing import edited

PRICES = {"input": 3, "output": 15}
HOSTED = {"api": "anthropic", "id": "dear", "prices": PRICES}


@pytest.fixture(autouse=True)
def another_user(tmp_path, monkeypatch):
    """Call it to become a user who has named nothing yet."""
    monkeypatch.setenv("ANTHROPIC_API_KEY", "not-a-real-key")
    monkeypatch.setenv("MY_KEY", "a-key-for-somewhere-else")
    monkeypatch.setenv("ARENA_CACHE_DIR", str(tmp_path / "cache"))
    return lambda: shutil.rmtree(tmp_path / "cache" / "trusted")


def hosted_run(folder, model=HOSTED, **run):
    return start_run(config_from({"model": model, "run": run}), folder)


def asked_to_repeat(opening, *arguments):
    with pytest.raises(BadInput, match="If you trust it") as refusal, opening(*arguments):
        pass
    return shlex.split(str(refusal.value).splitlines()[-1])[1::2]


def names(options):
    return [option.partition("=")[0] for option in options]


def opens(run, *overrides):
    with open_run(run, overrides) as opened:
        return opened.episode is not None


def test_the_users_own_paid_run_goes_on_with_nothing_more(tmp_path):
    run = hosted_run(tmp_path, max_cost_usd=500)
    assert opens(run)
    assert opens(run, "run.max_cost_usd=900", "model.silence_seconds=5")
    assert opens(run, "model.api_key_env=MY_KEY")
    assert analyst_for(source_at(run), None, []).endpoint.model == "dear"


def test_a_strangers_paid_run_goes_on_once_its_terms_are_repeated(tmp_path, another_user):
    run = hosted_run(tmp_path, HOSTED | {"extra_body": {"n": None}}, max_cost_usd="inf")
    another_user()
    options = asked_to_repeat(open_run, run)
    assert names(options) == ["model.id", "model.prices", "model.extra_body", "run.max_cost_usd"]
    assert names(asked_to_repeat(analyst_for, source_at(run), None, [])) == names(options[:3])
    assert opens(run, *options)
    assert opens(run)


def test_the_terms_can_be_pasted_on_windows_too(tmp_path, another_user, monkeypatch):
    run = hosted_run(tmp_path, HOSTED | {"extra_body": {"provider": {"order": ["one", "two"]}}})
    another_user()
    config = recorded_config(read_run(run)[1])
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        options = asked_to_repeat(require_trust, config, [])
    assert opens(run, *options)


@pytest.mark.parametrize(
    ("table", "change"),
    [
        ("model", {"id": "dearer"}),
        ("model", {"prices": {"input": 0, "output": 0}}),
        ("model", {"extra_body": {"service_tier": "priority"}}),
        ("model", {"api_key_env": "MY_KEY"}),
        ("model", {"base_url": "http://127.0.0.1:9"}),
        ("run", {"max_cost_usd": 51}),
    ],
)
def test_a_model_of_the_users_own_is_not_played_on_a_strangers_terms(tmp_path, table, change):
    mine = hosted_run(tmp_path)
    theirs = edited(mine, tmp_path / "theirs", lambda first: first["config"][table].update(change))
    assert f"{table}.{next(iter(change))}" in names(asked_to_repeat(open_run, theirs))


def test_a_key_that_goes_to_one_provider_is_not_sent_to_the_other(tmp_path):
    mine = hosted_run(tmp_path, HOSTED | {"api_key_env": "MY_KEY"})
    theirs = edited(
        mine, tmp_path / "theirs", lambda first: first["config"]["model"].update(api="openai-chat")
    )
    assert "model.api_key_env" in names(asked_to_repeat(open_run, theirs))


def test_a_fork_does_not_take_on_a_strangers_paid_model(run, tmp_path):
    theirs = edited(run, tmp_path / "theirs", lambda first: first["config"].update(model=HOSTED))
    options = asked_to_repeat(fork_run, theirs, 1, tmp_path, [])
    mine = fork_run(theirs, 1, tmp_path, options)
    assert fork_run(mine, 1, tmp_path, ["model.id=another"]).is_dir()


def test_a_strangers_long_series_or_uncapped_sweep_must_be_repeated(tmp_path, another_user):
    series = start_series(config_from({"model": HOSTED, "series": {"episodes": 1000}}), tmp_path)
    another_user()
    assert "series.episodes=1000" in asked_to_repeat(open_series, series)
    sweep = {"models": [HOSTED], "max_cost_usd": "inf", "scheduler": "tcp://127.0.0.1:9"}
    assert names(asked_to_repeat(require_trust, config_from({"sweep": sweep}), [])) == [
        "sweep.scheduler",
        "sweep.models.0.id",
        "sweep.models.0.prices",
        "sweep.max_cost_usd",
    ]


def test_a_record_cannot_make_room_under_the_cap_by_costing_less_than_nothing(run):
    journal = run / EVENTS
    journal.write_bytes(journal.read_bytes().replace(b'"dollars":0.0', b'"dollars":-1e9', 1))
    assert "less than nothing" in invoke("resume", run).stderr


def test_a_run_in_a_series_does_not_choose_a_key_that_its_series_does_not_name(tmp_path):
    provider = Provider(faults=lambda *_: Fault(status=401))
    with serving(provider) as server:
        model = {"api": "openai-chat", "id": "local", "base_url": server.base_url()}
        series = start_series(config_from({"model": model, "run": {"video": False}}), tmp_path)
        invoke("resume", series)
        theirs = edited(
            series,
            tmp_path / "theirs",
            lambda first: first["config"]["model"].update(api_key_env="MY_KEY"),
        )
        provider.requests.clear()
        invoke("resume", theirs)
    assert provider.requests
    assert not any("authorization" in request.headers for request in provider.requests)


def test_an_address_that_the_user_is_asked_to_repeat_stays_one_word_in_a_shell(tmp_path):
    address = "http://127.0.0.1:9/$(a b);c"
    config = config_from({"model": {"api": "openai-chat", "base_url": address}})
    assert asked_to_repeat(require_trust, config, []) == [f"model.base_url={address}"]


@pytest.mark.parametrize("setting", ["core", "content", "system", "start_state", "profile"])
@pytest.mark.parametrize("command", ["verify", "resume", "fork"])
def test_a_file_that_a_record_names_is_not_opened(run, tmp_path, command, setting):
    config = config_from({"game": {"kind": "retro", setting: str(tmp_path / "planted")}})
    benchmark = first_event(config, config_from({}).make_game()).benchmark
    changes = {"config": config.tables(), "benchmark": benchmark}
    theirs = edited(run, tmp_path / "theirs", lambda first: first.update(changes))
    (theirs / EVENTS).write_bytes((theirs / EVENTS).read_bytes().split(b"\n")[0])
    done = invoke(command, theirs, *["--turn", 0] * (command == "fork"))
    assert (done.returncode, f"game.{setting}={tmp_path / 'planted'}" in done.stderr) == (2, True)


def test_a_path_deep_in_a_plug_ins_settings_is_a_file_too(tmp_path):
    settings = attrs.make_class("Settings", ["mods"])({"first": (tmp_path / "mod.py",)})
    config = attrs.evolve(config_from({}), game=settings)
    assert names(asked_to_repeat(require_trust, config, [])) == ["game.mods.first.0"]


def test_a_retail_run_from_another_machine_is_checked_without_its_build_file(tmp_path):
    windows = r"C:\Users\Ada\My Builds\new.toml"
    config = config_from({"game": {"kind": "crusader"}, "model": {"id": "idle"}})
    started = first_event(config, config.make_game())
    started.config["game"]["build_file"] = windows
    run = create_run_folder(tmp_path, started)
    (run / "episode.json").write_text("{}", encoding="utf-8")
    assert invoke("verify", run, "--json").json["status"] == "checked"
    assert asked_to_repeat(open_run, run) == [f"game.build_file={windows}"]


def test_a_game_is_named_only_among_those_installed(run, tmp_path):
    theirs = edited(run, tmp_path / "theirs", lambda e: e["config"]["game"].update(kind="os:abort"))
    assert 'game.kind cannot be "os:abort"' in invoke("verify", theirs).stdout


def link(path, outside):
    path.symlink_to(outside)


def pipe(path, outside):
    os.mkfifo(path)


@pytest.mark.parametrize("plant", [link, pipe])
@pytest.mark.parametrize("name", [EVENTS, ".lock", "video.mp4", "images/0123456789abcdef.jpg"])
def test_no_command_follows_a_link_or_waits_on_a_pipe(run, tmp_path, name, plant):
    outside = shutil.copyfile(run / EVENTS, tmp_path / "outside")
    before = outside.read_bytes()
    (run / name).unlink(missing_ok=True)
    plant(run / name, outside)
    analyst = ["--set=model.api=openai-chat", "--set=model.id=x"]
    for command, *options in (
        *(["verify"], ["resume"], ["score"], ["timing"], ["compare"]),
        ["fork", "--turn=0", "--out", tmp_path / "fork"],
        ["site", "--out", tmp_path / "site"],
        ["publish", "--out", tmp_path / "dataset"],
        ["analyse", *analyst, "--set=model.base_url=http://127.0.0.1:9/v1"],
    ):
        done = invoke(command, run, *options)
        assert (done.returncode, "is a link or a device" in done.stderr) == (2, True), command
    assert outside.read_bytes() == before


@pytest.mark.parametrize("plant", [link, pipe])
@pytest.mark.parametrize("name", ["manifest.json", "series.json", "playbook-after-episode-1.md"])
def test_nor_one_beside_the_runs_of_a_series_or_a_bundle(run, tmp_path, name, plant):
    folder = tmp_path / "theirs"
    shutil.copytree(run, folder / "episode-1")
    for file in (folder / "manifest.json", folder / "series.json", tmp_path / "outside"):
        file.write_text(json.dumps({"files": [], "results": []}), encoding="utf-8")
    (folder / name).unlink(missing_ok=True)
    plant(folder / name, tmp_path / "outside")
    publishing = [["publish", "--out", tmp_path / "dataset"]] * (name != "manifest.json")
    for command, *options in (["verify"], ["resume"], *publishing):
        done = invoke(command, folder, *options)
        assert (done.returncode, "is a link or a device" in done.stderr) == (2, True), command


def test_nothing_is_added_to_a_dataset_that_leads_outside_itself(run, tmp_path):
    dataset = tmp_path / "dataset"
    dataset.mkdir()
    (dataset / "evaluation.json").write_text('{"series": []}', encoding="utf-8")
    (dataset / "README.md").symlink_to(run / "run.json")
    done = invoke("publish", run, "--out", dataset)
    assert (done.returncode, "is a link" in done.stderr) == (2, True)


def test_a_runs_id_cannot_add_a_header_to_a_request(tmp_path):
    provider = Provider(dialect="openrouter", faults=lambda *_: Fault(status=401))
    with serving(provider) as server:
        model = {"api": "openai-chat", "id": "x", "base_url": server.base_url(), "openrouter": True}
        mine = start_run(config_from({"model": model, "run": {"video": False}}), tmp_path)
        theirs = edited(mine, tmp_path / "theirs", lambda first: first.update(id="a\r\nX-Mine: 1"))
        done = invoke("resume", theirs)
    assert (done.returncode, "is damaged" in done.stderr, provider.count) == (2, True, 0)


def test_an_analyst_is_not_shown_the_runs_that_a_link_leads_to(run, tmp_path):
    (tmp_path / "theirs").mkdir()
    (tmp_path / "theirs" / "beside").symlink_to(run)
    assert runs_near(tmp_path / "theirs") == []


def test_a_picture_is_never_handed_to_another_program(run, tmp_path, monkeypatch):
    called = []
    monkeypatch.setattr(EpsImagePlugin, "Ghostscript", lambda *given: called.append(given))
    for picture in (run / "images").iterdir():
        picture.write_bytes(b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9\n%%EndComments\n")
    done = invoke("publish", run, "--out", tmp_path / "dataset")
    assert (done.returncode, "missing or damaged" in done.stderr, called) == (2, True, [])


def test_a_folder_is_named_from_a_record_only_in_plain_letters(run, tmp_path):
    def climb(first):
        first.update(id="../../id", title="../../title", series=None)
        first["benchmark"]["version"] = "../../1.0"
        first["config"]["model"]["id"] = "../../../model/.."

    theirs, dataset = edited(run, tmp_path / "theirs", climb), tmp_path / "a" / "b" / "dataset"
    (bundle,) = invoke("publish", theirs, "--out", dataset, "--json").json["bundles"]
    assert ".." not in Path(bundle["path"]).parts
    assert list(dataset.parent.iterdir()) == [dataset]
