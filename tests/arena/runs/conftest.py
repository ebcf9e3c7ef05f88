import shutil
from pathlib import Path

import pytest

from tests.support.commands import CONFIG, invoke, settings


@pytest.fixture(scope="session")
def short_game(tmp_path_factory):
    """What --json printed for two minutes of `reference`. Leave its folder as it is."""
    short = settings(game__seconds=120, run__video="false")
    done = invoke("episode", CONFIG, "--json", "--out", tmp_path_factory.mktemp("runs"), *short)
    assert done.returncode == 0, done.stderr
    return done.json


@pytest.fixture
def run(short_game, tmp_path):
    """A copy of that run, to change."""
    return Path(shutil.copytree(short_game["run_dir"], tmp_path / "copy"))
