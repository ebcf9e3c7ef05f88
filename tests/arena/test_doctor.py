"""`arena doctor`, as far as it is the same for every game."""

from pathlib import Path

import pytest

from tests.support.commands import CONFIG, invoke, settings
from tests.support.provider import Answer, Provider
from tests.support.provider_server import serving

KEY = "correct-horse-battery-staple"


def failed(done):
    return {
        check["subject"]: check["detail"] for check in done.json["checks"] if not check["passed"]
    }


def sees_green(request):
    return Answer("", [("report_colour", {"colour": "green"})])


@pytest.fixture
def against(monkeypatch, tmp_path):
    def run(provider, *options):
        monkeypatch.setenv("MY_PASS", KEY)
        with serving(provider) as server:
            model = settings(
                model__api="openai-chat",
                model__id="seer",
                model__base_url=server.base_url(),
                model__api_key_env="MY_PASS",
            )
            return invoke("doctor", CONFIG, *model, "--out", tmp_path, "--json", *options)

    return run


def test_the_default_config_passes_and_nothing_is_written(tmp_path):
    done = invoke("doctor", CONFIG, "--out", tmp_path / "runs")
    assert done.returncode == 0 and list(tmp_path.iterdir()) == []
    assert "ok    game: Oasis by the Sea opens" in done.stdout


def test_a_sound_endpoint_passes_on_one_request(against):
    provider = Provider(sees_green, key=KEY)
    done = against(provider)
    subjects = {check["subject"] for check in done.json["checks"]}
    assert done.returncode == 0 and subjects >= {"endpoint", "tools", "vision", "usage"}
    assert len(provider.requests) == 1


def test_a_failed_check_gives_exit_1_and_does_not_hide_the_rest(against):
    done = against(Provider(lambda request: Answer("It is green.")))
    assert done.returncode == 1 and list(failed(done)) == ["tools"]
    assert done.json["checks"][-1]["subject"] == "game"


def test_a_missing_key_is_a_failed_check(tmp_path):
    model = settings(model__api="anthropic", model__id="x", model__api_key_env="NO_SUCH_VARIABLE")
    model += settings(model__base_url="http://127.0.0.1:9")
    done = invoke("doctor", CONFIG, *model, "--out", tmp_path, "--json")
    assert "NO_SUCH_VARIABLE" in failed(done)["model"]


def test_an_output_folder_that_cannot_be_made_is_named(tmp_path):
    (tmp_path / "file").touch()
    done = invoke("doctor", CONFIG, "--out", tmp_path / "file/runs", "--json")
    assert "--out" in failed(done)["output folder"]


def test_the_report_holds_the_fault_but_nothing_private(against, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    against(Provider(sees_green, key="another"), "--report", tmp_path / "report.txt")
    report = (tmp_path / "report.txt").read_text(encoding="utf-8")
    assert "FAIL  endpoint" in report and "game.kind = town" in report
    assert KEY not in report and str(Path.home()) not in report


def test_a_report_never_replaces_a_file(tmp_path):
    (tmp_path / "notes.txt").write_bytes(b"mine")
    assert invoke("doctor", CONFIG, "--report", tmp_path / "notes.txt").returncode == 2
    assert (tmp_path / "notes.txt").read_bytes() == b"mine"
