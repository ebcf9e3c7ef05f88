import json
import sys

import pytest

from tests.support.commands import arena
from tests.support.publishing import as_version, hub, publish

UPLOAD = ("--upload", "lab/runs", "--submitted-by", "Ada")


@pytest.fixture
def offer(model_run, tmp_path):
    def run(server, *options, version="1.0.0"):
        folder = as_version(model_run, tmp_path, version)
        environment = {"HF_ENDPOINT": server.address, "HF_HOME": str(tmp_path / "hub")}
        arguments = (folder, "--out", tmp_path / "out", *options)
        return arena("publish", *arguments, HF_TOKEN="made-up-for-the-test", **environment)

    return run


def test_an_upload_is_a_pull_request_of_the_whole_dataset(offer, tmp_path):
    with hub({}) as server:
        done = offer(server, *UPLOAD)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "/discussions/7" in done.stdout
    [(address, files)], out = server.commits, tmp_path / "out"
    assert address == "/api/datasets/lab/runs/commit/main?create_pr=1"
    assert files == {
        path.relative_to(out).as_posix(): path.read_bytes()
        for path in out.rglob("*")
        if path.is_file()
    }


def test_an_upload_keeps_the_repository_s_card_and_adds_to_its_list(offer):
    listed = b'{"about": "Theirs.", "series": [{"id": "first"}]}'
    with hub({"README.md": b"Theirs.", "evaluation.json": listed}) as server:
        offer(server, *UPLOAD)
    [(_, files)] = server.commits
    assert "README.md" not in files
    first, ours = json.loads(files["evaluation.json"])["series"]
    assert (first, ours["model"]) == ({"id": "first"}, "Lab/Model_1.5")


@pytest.mark.parametrize(("options", "version", "code"), [((), "1.0.0", 0), (UPLOAD, None, 1)])
def test_nothing_is_sent_unasked_or_from_a_trial(offer, options, version, code):
    with hub({}) as server:
        assert offer(server, *options, version=version).returncode == code
    assert server.commits == []


def test_a_failed_upload_gives_the_hub_s_words_and_keeps_the_bundle(offer, tmp_path):
    with hub({}) as server:
        server.refusing = True
        done = offer(server, *UPLOAD)
    assert (done.returncode, "Traceback" in done.stderr) == (3, False)
    assert "may not write" in done.stdout
    assert list(tmp_path.rglob("manifest.json"))


def test_an_upload_that_cannot_work_is_refused_before_anything_is_packed(
    model_run, tmp_path, monkeypatch
):
    def refusal(*options):
        code, _, words = publish(model_run, tmp_path / "out", *options)
        assert (code, (tmp_path / "out").exists()) == (2, False)
        return words

    monkeypatch.setattr("huggingface_hub.get_token", lambda: None)
    assert "--submitted-by" in refusal("--upload", "lab/runs")
    assert "owner/name" in refusal("--upload", "runs", "--submitted-by", "Ada")
    assert "HF_TOKEN" in refusal(*UPLOAD)
    monkeypatch.setitem(sys.modules, "huggingface_hub", None)
    assert "arena-harness[hub]" in refusal(*UPLOAD)
