import os

import pytest
import trio
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_configure(config):
    config.addinivalue_line("markers", "optional: may be skipped even in CI")
    config.addinivalue_line("markers", "realtime: plays against the real clock")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """A skip names what is missing. In CI everything is installed, so there it is a failure."""
    report = yield
    # pytest-trio skips anew, and leaves the reason in the group that it caught.
    skip = call.excinfo and call.excinfo.value.__context__
    if report.skipped and isinstance(skip, BaseExceptionGroup):
        while isinstance(skip, BaseExceptionGroup):
            skip = skip.exceptions[0]
        report.longrepr = (*report.longrepr[:2], f"Skipped: {skip}")
    if report.skipped and os.environ.get("CI") and not item.get_closest_marker("optional"):
        report.outcome, report.longrepr = "failed", f"skipped in CI: {report.longrepr[-1]}"
    return report


@pytest.fixture(autouse=True, scope="session")
def private_cache(tmp_path_factory):
    """Tests neither read nor fill the user's own cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ARENA_CACHE_DIR", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture
def no_threads(monkeypatch):
    """The mock clock jumps whenever every task waits, even on a thread. So run their work here."""

    async def run_here(function, *args, **_):
        await trio.lowlevel.checkpoint()
        return function(*args)

    monkeypatch.setattr(trio.to_thread, "run_sync", run_here)


@pytest.fixture
def mock_time(autojump_clock, no_threads):
    """Take this as an argument, and the test spends no real time."""
    return autojump_clock
