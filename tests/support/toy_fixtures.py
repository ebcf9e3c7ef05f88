"""Fixtures for `toy_games`. A folder's conftest imports them."""

import pytest

from tests.support import toy_games
from tests.support.provider import Provider, serving


@pytest.fixture(autouse=True)
def installed(tmp_path_factory, monkeypatch):
    toy_games.install(tmp_path_factory.mktemp("site"), monkeypatch)


@pytest.fixture
def provider():
    return Provider(toy_games.brain)


@pytest.fixture
def server(provider):
    with serving(provider) as server:
        yield server
