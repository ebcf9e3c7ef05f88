import contextlib

import pytest

from arena.games.crusader import life
from tests.standin.desktop import Desktop
from tests.standin.installation import install


@pytest.fixture
def installed(tmp_path):
    return install(tmp_path / "steam")


@pytest.fixture
def desktop(installed, monkeypatch, tmp_path):
    """The stand-in in this process. Take `mock_time` too."""
    desktop = Desktop(installed)

    @contextlib.contextmanager
    def awake():
        desktop.kept_awake = True
        try:
            yield
        finally:
            desktop.kept_awake = False

    monkeypatch.setattr(life, "awake", awake)
    monkeypatch.setenv("ARENA_CACHE_DIR", str(tmp_path / "cache"))
    yield desktop
    assert desktop.trespasses == []
