import pytest

from tests.support.retro import build_mock_core

COUNTERS = """
[memory.values]
held = { label = "Frames held", at = 2 }
written = { label = "Bytes saved", at = 3 }
poked = { label = "Pokes", at = 4 }

[memory.milestones]
twice = { value = "poked", at_least = 2 }
"""


@pytest.fixture(scope="session")
def mock_core(tmp_path_factory):
    return build_mock_core(tmp_path_factory.mktemp("core"))


@pytest.fixture
def mock(mock_core, tmp_path):
    """A [game] table for the mock core, with a profile that reads its counters."""
    (tmp_path / "game").mkdir()
    content, profile = tmp_path / "game" / "mock.ram", tmp_path / "mock.toml"
    content.write_bytes(b"\x04".ljust(4096, b"\0"))
    profile.write_text(COUNTERS, encoding="utf-8")
    return {"core": mock_core, "content": content, "profile": profile}
