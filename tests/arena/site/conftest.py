import pytest

from tests.support.provider import Answer
from tests.support.publishing import play_model

MARKUP = "<script>document.title='taken'</script><img src=x onerror=alert(1)> **![a](http://127.0.0.1:9/a)**"


@pytest.fixture(scope="session")
def markup():
    return MARKUP


@pytest.fixture(scope="session")
def filmed(tmp_path_factory):
    """Forty seconds of Town, with a video, by a stand-in that writes markup everywhere."""
    calls = ((MARKUP, {"note": MARKUP}), ("wait_and_observe", {"seconds": 15, "screenshot": True}))
    return play_model(tmp_path_factory.mktemp("filmed"), [Answer(MARKUP, calls, thinking=MARKUP)])
