import pytest

from tests.support.hands import Hands


@pytest.fixture
def hands():
    """On the Sinkhole, whose starting goods are already paid in."""
    return Hands()
