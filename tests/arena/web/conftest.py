import pytest

from tests.support.serving import chromium, config_file, serving


@pytest.fixture(scope="session")
def town(tmp_path_factory):
    """Free play, shared: a test that needs a fresh town resets it."""
    folder = tmp_path_factory.mktemp("town")
    with serving("serve", config_file(folder), "--out", folder) as server:
        yield server


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser
